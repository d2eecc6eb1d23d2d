#include "fuzz/invariants.h"

#include <cstdio>
#include <cstdlib>

#include "net/kept_event.h"
#include "snapshot/brawl.h"

namespace riposte::fuzz {

void require(bool holds, std::string_view invariant, std::string_view detail) {
    if (holds) return;
    std::fprintf(stderr, "Broken invariant: %s. %s\n", std::string(invariant).c_str(),
                 std::string(detail).c_str());
    std::abort();
}

bool accepted(const Status& status) {
    require(status.ok() || !status.message.empty(), "a refusal has a message");
    return status.ok();
}

void checkEvent(const Event& event) {
    // The copy reads all the text, so AddressSanitizer sees any that is gone.
    checkNumbers(net::KeptEvent(event));
}

void checkWorld(const World& world) {
    for (const Event& event : world.events()) checkEvent(event);
    for (const Explanation& why : world.explanations()) {
        require(allFinite(why.point, why.hitboxPoint) && std::isfinite(why.t + why.gap),
                "an explanation's numbers are finite");
    }
    for (const ActorId actor : world.actors()) {
        const ActorState state = must(world.state(actor));
        require(allFinite(state.at, state.velocity) &&
                    std::isfinite(state.yaw + state.pitch + state.actionTime + state.shield +
                                  state.health.value_or(0) + state.stamina.value_or(0)),
                "an actor's numbers are finite");
        must(world.tags(actor));
    }
}

World checkedCopy(const World& world, const Library& library) {
    World copy = must(World::create(library));
    const Status restored = copy.restore(brawl::snapshotOf(world));
    require(restored.ok(), "what was saved can be restored", restored.message);
    require(copy.hash() == world.hash(), "a restored world has the saved one's hash");
    return copy;
}

}  // namespace riposte::fuzz
