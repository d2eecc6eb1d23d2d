// An hour of the brawl, while a pair far from it fight blows whose times are known on paper.
#include <iostream>

#include "snapshot/brawl.h"
#include "support/arena.h"
#include "support/meter.h"

namespace riposte::brawl {
namespace {

using support::must;

constexpr int kHour = 3600;

/// A rotor that runs at 5 m/s, with a post 1.2 m ahead of it, so they end 18 km away.
ActorId spawnRunners(World& world) {
    const auto spawn = [&](const char* key, const char* rig, double z) {
        return must(world.spawn({.key = key,
                                 .rig = rig,
                                 .at = {100, 0, z},
                                 .movement = Movement::kinematic,
                                 .velocity = {5, 0, 0},
                                 .weapons = {{"right", "sword"}}}));
    };
    spawn("running post", "post", 1.2);
    return spawn("running rotor", "rotor", 0);
}

TEST(Hour, MemoryStaysFlatAndHitsStayOnTime) {
    CombatDef data = kit();
    data.weapons["sword"].damage["probe"].amount = 1;
    data.actions["probe"] = {.clip = "sweep",
                             .windows = {{.to = 0.2, .hitboxes = "slash", .damage = "probe"}}};
    support::Meter meter;
    World world = must(World::create(must(Library::build(data)), {.allocator = &meter}));
    const ActorId runner = spawnRunners(world);

    Dice dice(1);
    double started = 0;
    int asked = 0, landed = 0, brawlersHits = 0;
    std::vector<std::size_t> heldByMinute, stateByMinute;
    for (Brawl brawl({.fighters = 16, .seconds = kHour, .hz = 30}); !brawl.done();) {
        if (world.now() >= asked) {
            started = asked++ + dice.between(0.05, 0.4);
            must(world.start(runner, "probe", started));
        }
        brawl.step(world);
        for (const Event& event : world.events()) {
            if (event.kind != EventKind::hit) continue;
            ++(event.actor == runner ? landed : brawlersHits);
            if (event.actor != runner) continue;
            ASSERT_NEAR(event.t, started + support::sweepTouchesPostAt(0), support::kSweepBand);
            const Position post{100 + 5 * event.t, event.point.y, 1.2};
            ASSERT_NEAR(std::hypot(event.point.x - post.x, event.point.z - post.z), kBodyRadius,
                        0.002);
        }
        if (world.now() >= 60.0 * static_cast<double>(heldByMinute.size())) {
            heldByMinute.push_back(meter.held);
            stateByMinute.push_back(world.snapshotSize());
        }
    }
    EXPECT_EQ(landed, kHour);
    EXPECT_GT(brawlersHits, kHour);
    std::cout << brawlersHits << " hits. Bytes after 10, 30 and 60 minutes: " << heldByMinute[10]
              << ", " << heldByMinute[30] << ", " << heldByMinute.at(60) << "\n";
    // The outline of a rig, a clip and a row is made when first needed, and some are rare.
    EXPECT_LT(heldByMinute[60], heldByMinute[30] * 21 / 20);
    const std::span state(stateByMinute);
    EXPECT_LT(std::ranges::max(state.last(20)), std::ranges::max(state.first(20)) * 5 / 4);
}

}  // namespace
}  // namespace riposte::brawl
