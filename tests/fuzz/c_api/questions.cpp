#include <cstring>

#include "fuzz/c_api/host.h"

namespace riposte::fuzz::c_api {

void askQuestion(Host& host) {
    Choices& choose = host.choose;
    rp_world* const world = host.world();
    const rp_actor_id actor = host.actor();
    std::size_t count = 0;
    switch (choose.below(10)) {
        case 0: {
            // As an older or a newer header would have it.
            std::vector<char> state(choose.below(2 * sizeof(rp_actor_state)));
            Call{rp_world_state, world, actor, reinterpret_cast<rp_actor_state*>(state.data()),
                 state.size()};
            return;
        }
        case 1: {
            const rp_actor_id* actors = nullptr;
            Call{rp_world_actors_needing_poses, world, choose.number(0, 0.2), &actors, &count};
            return;
        }
        case 2: {
            std::vector<rp_transform> bones(choose.among({5, 4, 0}));
            Call{rp_world_read_pose, world,       actor, host.now() - choose.number(0, 0.5),
                 bones.data(),       bones.size()};
            return;
        }
        case 3: {
            const double* times = nullptr;
            Call{rp_world_jumps,
                 world,
                 actor,
                 host.now() - choose.number(0, 0.5),
                 host.now() - choose.number(0, 0.1),
                 &times,
                 &count};
            return;
        }
        case 4: {
            const char* const* tags = nullptr;
            Call{rp_world_tags, world, actor, &tags, &count};
            for (const char* tag : std::span(tags, count))
                require(std::strlen(tag) > 0, "a tag has a name");
            return;
        }
        case 5: {
            const rp_targeting_def def = targetingDef(host);
            std::vector<rp_target_match> matches(choose.below(3));
            std::int32_t found = 0;
            Call{rp_world_query, world,          actor,   &def,
                 matches.data(), matches.size(), nullptr, &found};
            for (const rp_target_match& match : matches)
                require(std::isfinite(match.score), "a score is finite");
            return;
        }
        case 6: {
            rp_position point{};
            rp_lunge lunge{};
            Call{rp_world_lock_point, world, actor, &point};
            Call{rp_world_find_lunge, world, actor, &lunge};
            return require(allFinite(point, lunge.direction), "a lock and a lunge are finite");
        }
        case 7: Call{rp_world_set_debug_draw, world, host.flag()}; return;
        case 8: Call{rp_world_set_explain, world, host.flag()}; return;
        default: return readResults(host, world);
    }
}

void readResults(Host& host, rp_world* world) {
    const rp_event* events = nullptr;
    std::size_t count = 0;
    Call{rp_world_events, world, &events, &count, sizeof *events};
    for (const rp_event& event : std::span(events, count)) {
        checkNumbers(event);
        host.hits += event.kind == RP_EVENT_HIT ? 1 : 0;
        require(event.kind != RP_EVENT_WARNING || std::strlen(event.message) > 0,
                "a warning has a message");
    }
    const rp_explanation* explanations = nullptr;
    count = 0;
    Call{rp_world_explanations, world, &explanations, &count, sizeof *explanations};
    for (const rp_explanation& why : std::span(explanations, count))
        require(allFinite(why.point, why.hitbox_point), "an explanation's numbers are finite");
    const rp_debug_shape* shapes = nullptr;
    Call{rp_world_debug_shapes, world, &shapes, &count, sizeof *shapes};
}

}  // namespace riposte::fuzz::c_api
