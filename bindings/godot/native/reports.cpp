#include "reports.h"

#include <algorithm>
#include <cmath>

namespace riposte::godot {
namespace {

/// Metres. Lines are drawn as thin capsules, which unlike a renderer's lines have a width.
constexpr float kLineRadius = 0.005F;
/// A query's cast is metres wide, and would hide the fight.
constexpr float kCastOpacity = 0.12F;

Value optional(const std::optional<double>& number) { return number ? Value(*number) : Value(); }

template <class Map>
Value namesOf(const Map& defs) {
    Value names = Value::array();
    for (const auto& entry : defs) names.append(entry.first);
    return names;
}

Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

float length(Vec3 v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }

Vec3 unit(Vec3 v) {
    const float size = length(v);
    return size > 1e-6F ? Vec3{v.x / size, v.y / size, v.z / size} : Vec3{0, 1, 0};
}

/// Three rows of a transform, a colour, and the custom data: radius, half length, solidity.
void addInstance(std::vector<float>& buffer, const DebugShape& shape, double now) {
    const auto narrow = [](double wide) { return static_cast<float>(wide); };
    const Vec3 span{narrow(shape.b.x - shape.a.x), narrow(shape.b.y - shape.a.y),
                    narrow(shape.b.z - shape.a.z)};
    const Vec3 y = unit(span);
    const Vec3 x = unit(cross(y, std::abs(y.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const Vec3 z = cross(x, y);
    const auto channel = [&](int shift) { return narrow((shape.color >> shift & 0xffU) / 255.0); };
    const double age = shape.seconds > 0 ? (now - shape.t) / shape.seconds : 0;
    const float opacity = narrow(std::clamp(1 - age * age, 0.0, 1.0)) *
                          (shape.role == DebugRole::cast ? kCastOpacity : 1);
    const bool solid =
        shape.radius == 0 || shape.role == DebugRole::contact || shape.role == DebugRole::hitbox;
    buffer.insert(buffer.end(), {x.x, y.x, z.x, narrow(shape.a.x) + span.x / 2});
    buffer.insert(buffer.end(), {x.y, y.y, z.y, narrow(shape.a.y) + span.y / 2});
    buffer.insert(buffer.end(), {x.z, y.z, z.z, narrow(shape.a.z) + span.z / 2});
    buffer.insert(buffer.end(), {channel(16), channel(8), channel(0), opacity});
    buffer.insert(buffer.end(),
                  {std::max(shape.radius, kLineRadius), length(span) / 2, solid ? 1.0F : 0, 0});
}

}  // namespace

Value report(const Event& event, double epoch) {
    Value data = Value::dictionary();
    for (const DataEntry& entry : event.data) {
        data.set(entry.key, std::visit([](auto value) { return Value(value); }, entry.value));
    }
    return Value::dictionary({
        {"kind", nameOf(event.kind)},
        {"reason", event.reason == Reason::none ? "" : nameOf(event.reason)},
        {"time", epoch + event.t},
        {"actor_key", event.actorKey},
        {"target_key", event.targetKey},
        {"action", event.action},
        {"swing", static_cast<int>(event.swing)},
        {"final", event.final},
        {"backstab", event.backstab},
        {"weapon", event.weapon},
        {"slot", event.slot},
        {"hitboxes", event.hitboxes},
        {"damage_row", event.damageRow},
        {"hurtbox", event.hurtbox},
        {"bone", event.bone},
        {"surface", event.surface},
        {"point", event.point},
        {"normal", event.normal},
        {"velocity", event.velocity},
        {"damage", event.damage},
        {"launch", event.launch},
        {"hit_stop", event.hitStop},
        {"held", event.held},
        {"data", data},
        {"speed", static_cast<double>(event.speed)},
        {"direction", event.direction},
        {"shake", event.shake},
        {"message", event.message},
    });
}

Value report(const World& world, const ActorState& state) {
    const Result<ActorState> target = world.state(state.lockTarget);
    return Value::dictionary({
        {"health", optional(state.health)},
        {"shield", state.shield},
        {"stamina", optional(state.stamina)},
        {"dead", state.dead},
        {"frozen", state.frozen},
        {"action", state.action},
        {"action_time", state.actionTime},
        {"lock_target", target ? target->key : ""},
    });
}

Value report(const ActionDef& action) {
    const auto seconds = [&](ActionTime time) {
        return time.inFrames ? time.value / action.fps : time.value;
    };
    return Value::dictionary(
        {{"clip", action.clip}, {"rate", action.rate}, {"blend_in", seconds(action.blendIn)}});
}

Value report(const ShakeOffset& offset) {
    return Value::dictionary({{"degrees", Vec3{offset.pitch, offset.yaw, offset.roll}},
                              {"position", Vec3{offset.side, offset.up, -offset.forward}}});
}

Value report(const CombatDef& combat) {
    return Value::dictionary({{"rigs", namesOf(combat.rigs)},
                              {"weapons", namesOf(combat.weapons)},
                              {"actions", namesOf(combat.actions)}});
}

Value drawing(const World& world) {
    std::vector<float> buffer;
    for (const DebugShape& shape : world.debugShapes()) addInstance(buffer, shape, world.now());
    return Value::packed(buffer);
}

}  // namespace riposte::godot
