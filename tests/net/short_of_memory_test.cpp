// A server whose allocator refuses.
#include "riposte/net.h"
#include "support/arena.h"
#include "support/flaky_allocator.h"

namespace riposte::support {
namespace {

TEST(ServerShortOfMemory, KeepsAnActorOnItsTrueCourse) {
    constexpr float kSpeed = 1.2345F;  // A snapshot rounds it.
    for (int granted = 0;; ++granted) {
        FlakyAllocator allocator;
        Arena arena(rotorKit(), {.allocator = &allocator});
        Server server = must(Server::create(*arena));
        const ActorId runner = arena.spawn({.key = "runner",
                                            .rig = "post",
                                            .movement = Movement::kinematic,
                                            .velocity = {kSpeed, 0, 0}});
        allocator.refuseAfter(granted);
        for (int frame = 0; frame < 30; ++frame) {
            const Status status = server.step(1 / 60.0);
            ASSERT_TRUE(status || status.code == ErrorCode::outOfMemory) << status.message;
        }
        if (!allocator.hasRefused()) break;
        must(server.step(0));
        ASSERT_NEAR(must(arena->state(runner)).at.x, kSpeed * 0.5, 1e-6) << granted;
    }
}

}  // namespace
}  // namespace riposte::support
