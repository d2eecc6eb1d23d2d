// A restored world has a whole fight and no scratch space, so its first beats allocate everywhere.
#include <gtest/gtest.h>

#include "snapshot/brawl.h"
#include "support/flaky_allocator.h"
#include "support/must.h"

namespace riposte::brawl {
namespace {

using support::FlakyAllocator;
using support::must;

void refuseEachAllocationAfter(const std::vector<std::byte>& snapshot) {
    constexpr double kSeconds = 0.1;
    FlakyAllocator plenty;
    World unhurt = newWorld({.allocator = &plenty});
    must(unhurt.restore(snapshot));
    const int first = plenty.calls();
    must(unhurt.step(kSeconds));
    ASSERT_GT(plenty.calls(), first + 20);

    for (int refused = first; refused < plenty.calls(); ++refused) {
        SCOPED_TRACE(refused - first);
        FlakyAllocator allocator(refused, refused);
        World world = newWorld({.allocator = &allocator});
        must(world.restore(snapshot));
        const Status status = world.step(kSeconds);
        ASSERT_EQ(status.code, ErrorCode::outOfMemory);
        must(world.step(0));
        if (status.message.ends_with("may have been lost")) {
            must(world.step(0.5));
            must(newWorld().restore(snapshotOf(world)));
        } else {
            ASSERT_EQ(world.hash(), unhurt.hash());
        }
    }
}

TEST(RestoredBrawl, GoesOnWhicheverAllocationFails) {
    World world = newWorld();
    Brawl brawl({.fighters = 12, .seconds = 6, .hz = 10});
    for (int step = 1; !brawl.done() && !HasFailure(); ++step) {
        brawl.step(world);
        if (step % 7 != 0) continue;
        SCOPED_TRACE(world.now());
        // With an empty slot, in beats that look back.
        World copy = newWorld();
        must(copy.restore(snapshotOf(world)));
        const std::vector<ActorId> actors = copy.actors();
        for (const ActorId actor : actors) must(copy.setViewDelay(actor, 0.1));
        must(copy.remove(actors.front()));
        must(copy.step(0.1));
        refuseEachAllocationAfter(snapshotOf(copy));
    }
}

}  // namespace
}  // namespace riposte::brawl
