// What must hold in any fight. RIPOSTE_BRAWL_SEEDS=N tries N brawls in place of one.
#include "snapshot/brawl.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

namespace riposte::brawl {
namespace {

template <class... Triples>
bool finite(const Triples&... triples) {
    return (std::isfinite(triples.x + triples.y + triples.z) && ...);
}

/// Follows the events, and holds the world's state against them and against what was asked for.
class Referee {
public:
    explicit Referee(const World& world) : world_(world) {}

    void afterStep() {
        std::erase_if(promises, [&](const Promise& p) { return p.to < previous_ - 1; });
        for (const Event& event : world_.events()) {
            SCOPED_TRACE(std::string(nameOf(event.kind)) + " of " + std::string(event.actorKey) +
                         " at " + std::to_string(event.t));
            hear(event);
        }
        for (const ActorId id : world_.actors()) fighters_[keyOf(id)].id = id;
        for (auto& [key, fighter] : fighters_) {
            if (!fighter.gone) inspect(fighter);
        }
        previous_ = world_.simulated();
    }

    std::vector<Promise> promises;
    std::map<std::string, int> seen;  ///< "hit", "ended parried", "started backhand", ...

private:
    struct Fighter {
        ActorId id;
        std::string action;
        ActorId lock;
        int side = 0;  ///< Of the middle wall, or 0 where it has been free to cross.
        bool gone = false;
    };

    static std::uint64_t keyOf(ActorId id) { return std::uint64_t{id.index} << 32 | id.generation; }

    /// However short a window is, it lasts a tick.
    [[nodiscard]] int promised(Promise::Kind kind, ActorId id, double from, double to) const {
        constexpr double kTick = 2 / kTicksPerSecond;
        return static_cast<int>(std::ranges::count_if(promises, [&](const Promise& p) {
            return p.kind == kind && p.actor == id && p.from <= to + kTick && p.to >= from - kTick;
        }));
    }

    void hear(const Event& e) {
        const std::string kind(nameOf(e.kind));
        ++seen[kind];
        ++seen[kind + " " + std::string(nameOf(e.reason))];
        ++seen[kind + " " + std::string(e.profile.empty() ? e.action : e.profile)];
        seen["loop"] += e.held > 0;
        seen["backstab"] += e.backstab;
        seen["hit-stop"] += e.hitStop > 0;
        ASSERT_TRUE(finite(e.point, e.normal, e.velocity, e.launch, e.direction) &&
                    std::isfinite(e.t + e.damage + e.hitStop + e.held + e.speed));
        Fighter& fighter = fighters_[keyOf(e.actor)];
        fighter.id = e.actor;
        ASSERT_FALSE(fighter.gone);
        ASSERT_FALSE(e.kind != EventKind::died && e.target && fighters_[keyOf(e.target)].gone);
        if (e.kind == EventKind::started) {
            ASSERT_EQ(std::exchange(fighter.action, e.action), "");
        } else if (e.kind == EventKind::ended) {
            ASSERT_EQ(std::exchange(fighter.action, ""), e.action);
        } else if (e.kind == EventKind::targetStarted) {
            ASSERT_FALSE(std::exchange(fighter.lock, e.target));
        } else if (e.kind == EventKind::targetStopped) {
            ASSERT_TRUE(e.target && std::exchange(fighter.lock, {}) == e.target);
        } else if (e.swing != 0 && !e.action.empty()) {
            ASSERT_EQ(fighter.action, e.action) << "a hitbox outlived its action";
        } else if (e.swing != 0) {
            ASSERT_GT(promised(Promise::Kind::strike, e.actor, e.t, e.t), 0)
                << "a hitbox outlived its window";
        }
    }

    void inspect(Fighter& fighter) {
        const Result<ActorState> state = world_.state(fighter.id);
        if (!state) {
            fighter.gone = true;
            ++seen["removal"];
            ASSERT_EQ(fighter.action, "") << "an action outlived its actor";
            ASSERT_FALSE(fighter.lock) << "a lock outlived its holder";
            return;
        }
        const double now = world_.simulated();
        const auto who = [&] { return std::string(state->key) + " at " + std::to_string(now); };
        seen["flight"] += state->airborne;
        ASSERT_TRUE(finite(state->at, state->velocity) &&
                    std::isfinite(state->yaw + state->aimYaw + state->pitch + state->shield +
                                  state->health.value_or(0) + state->stamina.value_or(0) +
                                  state->actionTime))
            << who();
        ASSERT_EQ(state->action, fighter.action) << who();
        ASSERT_TRUE(state->lockTarget == fighter.lock) << who();
        if (fighter.lock) {
            const Result<ActorState> target = world_.state(fighter.lock);
            ASSERT_TRUE(target && !target->dead && !state->dead) << "a lock lives on: " << who();
        }
        const auto& actions = library().def().actions;
        const auto ofAction =
            fighter.action.empty() ? 0 : actions.at(fighter.action).windows.size();
        ASSERT_LE(state->openWindows, static_cast<int>(ofAction) +
                                          promised(Promise::Kind::window, fighter.id, now, now))
            << who();
        for (const std::string& tag : *world_.tags(fighter.id))
            ASSERT_TRUE(hasOwner(tag, fighter, *state)) << tag << " lives on: " << who();
        if (!walks(state->key)) return;
        ASSERT_TRUE(respectsWalls(fighter, state->at)) << who();
    }

    [[nodiscard]] bool hasOwner(const std::string& tag, const Fighter& fighter,
                                const ActorState& state) const {
        if (tag.starts_with("Doing.")) return tag == "Doing." + fighter.action;
        const bool locked = (fighter.action == "slash" && state.actionTime <= 0.2) ||
                            (fighter.action == "grab" && state.actionTime <= 0.6);
        const double now = world_.simulated();
        return tag == "Target.Fighter" || (tag.starts_with("Lock.") && locked) ||
               (tag == "State.Dead" && state.health == 0) ||
               promised(Promise::Kind::tag, fighter.id, now, now) > 0;
    }

    testing::AssertionResult respectsWalls(Fighter& fighter, Position at) {
        constexpr double kSlack = 0.003;
        const double x = std::fabs(at.x);
        const double z = std::fabs(at.z);
        const double toMiddle =
            std::hypot(std::max(x - kHalfThickness, 0.0), std::max(kHalfDoor - z, 0.0));
        const double gap = std::min({kYard - x, kYard - z, toMiddle}) - kBodyRadius;
        seen["wall"] += gap < kSlack;
        if (gap < -kSlack || at.y < -kSlack) {
            return testing::AssertionFailure()
                   << "in a wall or the floor at " << at.x << ", " << at.y << ", " << at.z;
        }
        const double now = world_.simulated();
        const int side = x < kHalfThickness ? 0 : at.x < 0 ? -1 : 1;
        const bool crossed = std::exchange(fighter.side, side) * side < 0 &&
                             promised(Promise::Kind::teleport, fighter.id, previous_, now) == 0;
        seen["crossing"] += crossed;
        if (crossed && doorIsShut((previous_ + now) / 2))
            return testing::AssertionFailure() << "through the shut door, or the wall beside it";
        return testing::AssertionSuccess();
    }

    const World& world_;
    std::map<std::uint64_t, Fighter> fighters_;
    double previous_ = 0;
};

class AnyBrawl : public testing::TestWithParam<int> {
protected:
    [[nodiscard]] static Plan plan(int hz = 60) {
        return {.seed = static_cast<std::uint64_t>(GetParam()), .hz = hz};
    }
};

int seedCount() {
    const char* count = std::getenv("RIPOSTE_BRAWL_SEEDS");
    return count ? std::max(std::atoi(count), 1) : 1;
}

INSTANTIATE_TEST_SUITE_P(Seed, AnyBrawl, testing::Range(1, 1 + seedCount()),
                         testing::PrintToStringParamName());

TEST_P(AnyBrawl, KeepsTheRules) {
    World world = newWorld();
    Referee referee(world);
    for (Brawl brawl(plan(), &referee.promises); !brawl.done() && !HasFailure();) {
        brawl.step(world);
        referee.afterStep();
    }
    if (HasFailure()) return;
    // Whatever is still running ends with its actor.
    for (const ActorId actor : world.actors()) ASSERT_TRUE(world.remove(actor));
    ASSERT_TRUE(world.step(1.0 / 60));
    referee.afterStep();
    std::map<std::string, int>& seen = referee.seen;
    EXPECT_EQ(seen["started"], seen["ended"]);
    EXPECT_EQ(seen["target_started"], seen["target_stopped"]);

    for (int kind = 0; kind <= static_cast<int>(EventKind::warning); ++kind) {
        const std::string name(nameOf(static_cast<EventKind>(kind)));
        EXPECT_GT(seen[name], 0) << name;
    }
    for (const auto& [name, action] : library().def().actions)
        EXPECT_GT(seen["started " + name], 0) << name;
    for (const char* name : {"ended finished",
                             "ended cancelled",
                             "ended interrupted",
                             "ended hit",
                             "ended rebound",
                             "ended parried",
                             "ended clash",
                             "ended died",
                             "refused dead",
                             "refused cooldown",
                             "refused busy",
                             "refused stamina",
                             "target_stopped died",
                             "target_stopped removed",
                             "target_stopped range",
                             "target_stopped switched",
                             "target_failed invalid",
                             "hit ",
                             "hit punch",
                             "hit Trace.Own",
                             "hit Trace.Frames",
                             "backstab",
                             "hit-stop",
                             "removal",
                             "flight",
                             "wall",
                             "crossing"}) {
        EXPECT_GT(seen[name], 0) << name;
    }
}

TEST_P(AnyBrawl, TheOrderOfCreationChangesNothing) {
    Plan shuffled = plan();
    shuffled.shuffle = shuffled.seed;
    EXPECT_EQ(play(shuffled), play(plan()));
}

TEST_P(AnyBrawl, TheStepChangesNothing) {
    const std::uint64_t at60 = play(plan());
    for (const int hz : {10, 144, 0}) EXPECT_EQ(play(plan(hz)), at60) << hz << " Hz";
}

TEST_P(AnyBrawl, TheSimdPathChangesNothing) {
    const std::uint64_t scalar = play(plan(), {.simd = "scalar"});
    for (const std::string_view path : simdPaths()) {
        if (path == "scalar") continue;
        EXPECT_EQ(play(plan(), {.simd = std::string(path)}), scalar) << path;
    }
}

// Whatever a snapshot left out would be lost at the step where it mattered.
TEST_P(AnyBrawl, GoesOnInAFreshWorldAfterEveryStep) {
    const Plan chosen = plan(GetParam() % 2 == 1 ? 60 : 0);
    World original = newWorld();
    World copy = newWorld();
    Brawl copied(chosen);
    for (Brawl brawl(chosen); !brawl.done();) {
        brawl.step(original);
        copied.step(copy);
        ASSERT_EQ(copy.hash(), original.hash()) << "at " << original.now();
        const std::vector<std::byte> snapshot = snapshotOf(copy);
        copy = newWorld();
        const Status restored = copy.restore(snapshot);
        ASSERT_TRUE(restored) << restored.message << " at " << original.now();
    }
    EXPECT_EQ(copy.hash(), original.hash());
    EXPECT_TRUE(copy.actors() == original.actors());
}

TEST_P(AnyBrawl, RollsBackAndPlaysAgainToTheSameHash) {
    World world = newWorld();
    Dice dice(plan().seed);
    for (Brawl brawl(plan(0)); !brawl.done();) {
        const std::vector<std::byte> snapshot = snapshotOf(world);
        const std::size_t steps = 1 + dice.below(12);
        Brawl ahead = brawl;
        for (std::size_t i = 0; i < steps && !ahead.done(); ++i) ahead.step(world);
        const std::uint64_t first = world.hash();
        ASSERT_TRUE(world.restore(snapshot));
        ASSERT_TRUE(snapshotOf(world) == snapshot) << "at " << world.now();
        for (std::size_t i = 0; i < steps && !brawl.done(); ++i) brawl.step(world);
        ASSERT_EQ(world.hash(), first) << "at " << world.now();
    }
    EXPECT_EQ(world.hash(), play(plan()));
}

TEST_P(AnyBrawl, WithParryGraceNeitherTheStepNorASnapshotChangesAnything) {
    WorldDef def{.settings = library().def().world};
    def.settings->parryGrace = 0.2;
    const std::uint64_t at60 = play(plan(), def);
    EXPECT_NE(at60, play(plan()));
    World world = newWorld(def);
    for (Brawl brawl(plan(0)); !brawl.done();) {
        brawl.step(world);
        const Status restored = world.restore(snapshotOf(world));
        ASSERT_TRUE(restored) << restored.message << " at " << world.now();
    }
    EXPECT_EQ(world.hash(), at60);
}

TEST(Brawls, DifferBySeed) {
    EXPECT_NE(play({.seed = 1, .seconds = 2}), play({.seed = 2, .seconds = 2}));
}

}  // namespace
}  // namespace riposte::brawl
