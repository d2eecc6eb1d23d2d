#include "net/vetting.h"

namespace riposte::net {

using namespace detail;

namespace {

/// A unit vector in floats may be a little long.
constexpr float kRoundingAllowance = 1.001F;

Fault over(Cause cause, std::string_view what, float value, std::string_view limit, float most) {
    if (value <= most * kRoundingAllowance) return {};
    return {cause, std::string(what) + " is " + numberText(value) + ", over " + std::string(limit) +
                       " " + numberText(most)};
}

/// Names stay in a world for good, so a client may use only those that are there, or their stems.
Fault vetNames(const Simulation& sim, const TargetingDef& query) {
    for (const std::string& layer : query.layers) {
        if (sim.names.find(NameKind::layer, layer) == kNone)
            return {Cause::badValue, sim.names.unknown(NameKind::layer, "layer", layer)};
    }
    for (NameId id = 0; id < sim.names.size(); ++id) {
        if (sim.names.kindOf(id) == NameKind::tag && tagMatches(sim.names[id], query.tag))
            return {};
    }
    return {Cause::badValue, "nobody has ever held the tag " + inQuotes(query.tag)};
}

Fault vetShape(const Limits& limits, const ShapeDef& shape) {
    const Vec3 half = shape.kind == ShapeKind::box ? shape.halfSize
                      : shape.kind == ShapeKind::capsule
                          ? Vec3{shape.radius, shape.halfHeight, shape.radius}
                          : Vec3{shape.radius, shape.radius, shape.radius};
    if (const float least = std::min({half.x, half.y, half.z}); least < limits.minSize) {
        return {Cause::limits, "the query's size is " + numberText(least) + ", under min_size " +
                                   numberText(limits.minSize)};
    }
    return over(Cause::limits, "the query's size", largestMagnitude(half), "max_size",
                limits.maxSize);
}

Fault vetLock(const Simulation& sim, const Actor& actor, const Command& command) {
    const Limits& limits = sim.catalog->def.limits;
    const Position eye = actor.eyeAt(std::max(sim.time, actor.spawnedAt));
    const Position start = command.start.value_or(eye);
    // A switch of target casts `range` again, so it counts even where there is an end.
    const float distance = std::max(command.end ? length(*command.end - start) : 0,
                                    command.query ? command.query->range : 0);
    Fault fault = over(Cause::limits, "the distance from the eye to the query's start",
                       length(start - eye), "max_origin", limits.maxOrigin);
    if (!fault)
        fault =
            over(Cause::limits, "the query's length", distance, "max_distance", limits.maxDistance);
    if (!fault && command.query) fault = vetShape(limits, command.query->shape);
    if (!fault && command.query && !command.query->sight)
        fault = {Cause::notAllowed,
                 "a client's own query needs sight; name a targeting of the library's"};
    if (!fault && command.query) fault = vetNames(sim, *command.query);
    return fault;
}

}  // namespace

Fault vet(const Simulation& sim, const PlayerDef& player, const Actor& actor,
          const Command& command) {
    if (Status status = validate(sim, command); !status)
        return {Cause::badValue, std::move(status.message)};
    switch (command.kind) {
        case Command::Kind::velocity:
            return over(Cause::tooFast, "the speed", length(level(command.velocity)),
                        "the player's", player.maxSpeed);
        case Command::Kind::jump:
            return over(Cause::tooFast, "the jump's speed", command.amount, "the player's",
                        player.maxJump);
        case Command::Kind::start: {
            const auto& actions = sim.catalog->actions;
            const auto isWanted = [&](const std::string& name) {
                return findName(actions, name) == findName(actions, command.name);
            };
            if (std::ranges::any_of(player.actions, isWanted)) return {};
            return {Cause::notAllowed, "the player may not start " + inQuotes(command.name)};
        }
        case Command::Kind::lock: return vetLock(sim, actor, command);
        default: return {};
    }
}

}  // namespace riposte::net
