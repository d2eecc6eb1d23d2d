#include "definitions.h"

#include "objects.h"

namespace riposte::c {
namespace {

std::string textOr(const char* text, std::string fallback = {}) {
    return text ? text : std::move(fallback);
}

std::vector<std::string> textsOf(const char* const* texts, std::size_t count, const char* name) {
    std::vector<std::string> all;
    for (const char* text : listOf(texts, count, name)) {
        if (!text) refuse(std::string(name) + "[" + std::to_string(all.size()) + "] is null");
        all.emplace_back(text);
    }
    return all;
}

template <class T>
std::optional<T> maybe(rp_bool has, T value) {
    return has != 0 ? std::optional(value) : std::nullopt;
}

template <class Value>
void addOnce(std::map<std::string, Value>& map, std::string_view key, Value value,
             const char* name) {
    if (!map.emplace(key, std::move(value)).second)
        refuse(std::string(name) + " has " + inQuotes(key) + " twice");
}

std::optional<ActionTime> timeOf(rp_action_time time, const char* name) {
    if (time.unit == RP_UNIT_SECONDS) return time.value;
    if (time.unit == RP_UNIT_FRAMES) return ActionTime::frames(time.value);
    if (time.unit != RP_UNIT_NONE || time.value != 0)
        refuse(std::string(name) + " needs a unit of seconds or frames");
    return std::nullopt;
}

Data dataOf(const rp_data_entry* entries, std::size_t count) {
    Data data;
    for (const rp_data_entry& entry : listOf(entries, count, "data")) {
        Data::mapped_type value = entry.number;
        const rp_data_kind kind = inRange(entry.kind, RP_DATA_TEXT, "a data entry's kind");
        if (kind == RP_DATA_FLAG) value = entry.flag != 0;
        if (kind == RP_DATA_TEXT) value = textOr(entry.text);
        addOnce(data, textOf(entry.key, "a data entry's key"), std::move(value), "data");
    }
    return data;
}

CapsuleDef capsuleOf(const rp_capsule& c) {
    constexpr std::array kAxes{Axis::y, Axis::x, Axis::z, Axis::minusY, Axis::minusX, Axis::minusZ};
    return {.bone = textOr(c.bone),
            .offset = twin(c.offset),
            .axis = kAxes[inRange(c.axis, RP_AXIS_MINUS_Z, "axis")],
            .length = c.length,
            .toBone = textOr(c.to_bone),
            .extra = c.extra,
            .radius = c.radius};
}

std::vector<CapsuleDef> capsulesOf(const rp_capsule* capsules, std::size_t count,
                                   const char* name) {
    std::vector<CapsuleDef> all;
    for (const rp_capsule& capsule : listOf(capsules, count, name))
        all.push_back(capsuleOf(capsule));
    return all;
}

ShapeDef shapeOf(const rp_shape& c) {
    const Quat rotation = twin(c.rotation);
    return {.kind = enumOf(c.kind, ShapeKind::box, "a shape's kind"),
            .radius = c.radius,
            .halfHeight = c.half_height,
            .halfSize = twin(c.half_size),
            .rotation = rotation == Quat{0, 0, 0, 0} ? Quat() : rotation};
}

template <class Def, class Converted>
std::vector<Converted> each(Converted (*read)(const Def&), const Def* defs, std::size_t count,
                            const char* name) {
    std::vector<Converted> all;
    forEachDef(defs, count, name, [&](const Def& def) { all.push_back(read(def)); });
    return all;
}

template <class Def, class Converted>
std::map<std::string, Converted> byName(Converted (*read)(const Def&), const Def* defs,
                                        std::size_t count, const char* name) {
    std::map<std::string, Converted> all;
    forEachDef(defs, count, name, [&](const Def& def) {
        const std::string place = std::string(name) + "[" + std::to_string(all.size()) + "]";
        if (!def.name) refuse(place + " has no name");
        try {
            addOnce(all, def.name, read(def), name);
        } catch (Refusal& refusal) {
            refusal.message = place + ": " + refusal.message;
            throw;
        }
    });
    return all;
}

Bone boneOf(const rp_bone_def& c) { return {textOr(c.name), c.parent, twin(c.rest)}; }

Channel channelOf(const rp_channel_def& c) {
    const auto times = listOf(c.times, c.time_count, "times");
    const auto values = listOf(c.values, c.value_count, "values");
    return {.bone = c.bone,
            .property = enumOf(c.property, Property::scale, "property"),
            .interpolation = enumOf(c.interpolation, Interpolation::cubic, "interpolation"),
            .times = {times.begin(), times.end()},
            .values = {values.begin(), values.end()}};
}

Clip clipOf(const rp_clip_def& c) {
    return {textOr(c.name), each(channelOf, c.channels, c.channel_count, "channels")};
}

HurtboxDef hurtboxOf(const rp_hurtbox_def& c) {
    return {.name = textOr(c.name),
            .capsule = capsuleOf(c.capsule),
            .box = maybe(c.has_box, twin(c.box)),
            .multiplier = c.multiplier,
            .rank = c.rank,
            .data = dataOf(c.data, c.data_count)};
}

SocketDef socketOf(const rp_socket_def& c) {
    return {textOr(c.name), textOr(c.bone), twin(c.at), twin(c.rotation)};
}

RigDef rigOf(const rp_rig_def& c) {
    return {.model = c.model ? modelOf(c.model) : nullptr,
            .scale = c.scale,
            .idle = textOr(c.idle),
            .body = {c.body_radius, c.body_height},
            .eye = c.eye,
            .turnRate = maybe(c.has_turn_rate, c.turn_rate),
            .aimBone = textOr(c.aim_bone),
            .lockPoints = textsOf(c.lock_points, c.lock_point_count, "lock_points"),
            .unarmed = textOr(c.unarmed),
            .slots = each(socketOf, c.slots, c.slot_count, "slots"),
            .sockets = each(socketOf, c.sockets, c.socket_count, "sockets"),
            .hurtboxes = each(hurtboxOf, c.hurtboxes, c.hurtbox_count, "hurtboxes")};
}

HitboxDef hitboxOf(const rp_hitbox_def& c) {
    return {capsuleOf(c.capsule), maybe(c.has_view, c.view), c.through_walls != 0};
}

HitboxRowDef hitboxRowOf(const rp_hitbox_row_def& c) {
    return {.strike = each(hitboxOf, c.strike, c.strike_count, "strike"),
            .rebound = capsulesOf(c.rebound, c.rebound_count, "rebound"),
            .spark = capsulesOf(c.spark, c.spark_count, "spark"),
            .policy = enumOf(c.policy, Policy::unlimited, "policy"),
            .rehit = timeOf(c.rehit, "rehit").value_or(HitboxRowDef().rehit),
            .layers = maybe(c.layers != nullptr, textsOf(c.layers, c.layer_count, "layers")),
            .teammates = enumOf(c.teammates, Teammates::hurt, "teammates"),
            .clash = c.clash != 0};
}

DamageRowDef damageRowOf(const rp_damage_row_def& c) {
    return {.amount = c.amount,
            .knockback = c.knockback,
            .knockbackAlong = enumOf(c.knockback_along, KnockbackAlong::blade, "knockback_along"),
            .lift = c.lift,
            .hitStop = c.hit_stop,
            .backstab = c.backstab,
            .cleave = c.cleave,
            .blockable = c.blockable != 0,
            .parryable = c.parryable != 0,
            .data = dataOf(c.data, c.data_count)};
}

LungeDef lungeOf(const rp_lunge_def& c) {
    return {c.speed, c.target_speed, c.range, c.radius, c.ledge_guard != 0, c.wait != 0};
}

WeaponDef weaponOf(const rp_weapon_def& c) {
    WeaponDef def{.base = textOr(c.base),
                  .sockets = each(socketOf, c.sockets, c.socket_count, "sockets"),
                  .hitboxes = byName(hitboxRowOf, c.hitboxes, c.hitbox_count, "hitboxes"),
                  .damage = byName(damageRowOf, c.damage, c.damage_count, "damage")};
    if (c.lunge) def.lunge = lungeOf(complete(c.lunge));
    for (const rp_move& move : listOf(c.moveset, c.move_count, "moveset")) {
        addOnce(def.moveset[textOr(move.stance, ActorDef().stance)],
                textOf(move.input, "a move's input"),
                std::string(textOf(move.action, "a move's action")), "moveset");
    }
    return def;
}

std::optional<LoopDef> loopOf(const rp_action_def& c) {
    const std::optional<ActionTime> from = timeOf(c.loop_from, "loop_from");
    const std::optional<ActionTime> to = timeOf(c.loop_to, "loop_to");
    if (!from && !to && !c.loop_while) return std::nullopt;
    return LoopDef{from.value_or(0), to.value_or(0), textOr(c.loop_while)};
}

ActionDef actionOf(const rp_action_def& c) {
    const ActionDef usual;
    return {
        .clip = textOr(c.clip),
        .duration = timeOf(c.duration, "duration"),
        .rate = c.rate,
        .fps = c.fps,
        .blendIn = timeOf(c.blend_in, "blend_in").value_or(usual.blendIn),
        .blendOut = timeOf(c.blend_out, "blend_out").value_or(usual.blendOut),
        .rootMotion = textOr(c.root_motion),
        .followAim = c.follow_aim != 0,
        .loop = loopOf(c),
        .onHit = textOr(c.on_hit),
        .cost = c.cost,
        .cooldown = timeOf(c.cooldown, "cooldown").value_or(usual.cooldown),
        .tags = textsOf(c.tags, c.tag_count, "tags"),
        .blockedBy = textsOf(c.blocked_by, c.blocked_by_count, "blocked_by"),
        .tie = timeOf(c.tie, "tie").value_or(usual.tie),
        .lunge = c.lunge != 0,
        .shakes = {textOr(c.start_shake), textOr(c.hit_shake), textOr(c.wall_shake)},
        .windows = each<rp_window_def, WindowDef>(convert, c.windows, c.window_count, "windows"),
        .data = dataOf(c.data, c.data_count)};
}

ShakeDef shakeOf(const rp_shake_def& c) {
    return {.duration = c.duration,
            .blendIn = c.blend_in,
            .blendOut = c.blend_out,
            .rotationScale = c.rotation_scale,
            .locationScale = c.location_scale,
            .wave = enumOf(c.wave, Wave::noise, "wave"),
            .pitch = twin(c.pitch),
            .yaw = twin(c.yaw),
            .roll = twin(c.roll),
            .fov = twin(c.fov),
            .forward = twin(c.forward),
            .side = twin(c.side),
            .up = twin(c.up)};
}

MeshDef meshOf(const rp_mesh_def& c) {
    const auto indices = listOf(c.indices, c.index_count, "indices");
    if (indices.size() % 3 != 0) refuse("index_count must be a multiple of 3");
    MeshDef mesh;
    for (const rp_vec3& vertex : listOf(c.vertices, c.vertex_count, "vertices"))
        mesh.vertices.push_back(twin(vertex));
    for (std::size_t i = 0; i < indices.size(); i += 3)
        mesh.triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
    return mesh;
}

template <class Def>
void overlay(std::map<std::string, Def>& below, std::map<std::string, Def> above) {
    above.merge(below);
    below = std::move(above);
}

}  // namespace

Model convert(const rp_model_def& def) {
    return {each(boneOf, def.bones, def.bone_count, "bones"),
            each(clipOf, def.clips, def.clip_count, "clips")};
}

WorldSettings convert(const rp_world_settings& def) {
    return {.beat = def.beat,
            .gravity = def.gravity,
            .braking = def.braking,
            .maxRewind = def.max_rewind,
            .favor = enumOf(def.favor, Favor::attacker, "favor"),
            .apply = {def.apply_health != 0, def.apply_interrupt != 0, def.apply_hit_stop != 0,
                      def.apply_launch != 0},
            .reboundAngle = def.rebound_angle,
            .reboundHeight = def.rebound_height,
            .parryGrace = def.parry_grace};
}

WindowDef convert(const rp_window_def& def) {
    WindowDef window{
        .kind = enumOf(def.kind, WindowKind::cancel, "a window's kind"),
        .from = timeOf(def.from, "from"),
        .to = timeOf(def.to, "to"),
        .at = timeOf(def.at, "at"),
        .hitboxes = textOr(def.hitboxes),
        .profile = textOr(def.profile),
        .damage = textOr(def.damage),
        .group = def.group,
        .rank = def.rank,
        .multiplier = def.multiplier,
        .final = def.final != 0,
        .policy = maybe(def.has_policy, enumOf(def.policy, Policy::unlimited, "policy")),
        .rehit = timeOf(def.rehit, "rehit"),
        .data = dataOf(def.data, def.data_count),
        .arc = def.arc,
        .absorb = def.absorb,
        .tags = textsOf(def.tags, def.tag_count, "tags"),
        .into = textsOf(def.into, def.into_count, "into"),
        .onMove = def.on_move != 0};
    if (def.slot) window.slot = def.slot;
    for (const rp_follow_up& next : listOf(def.next, def.next_count, "next")) {
        addOnce(window.next, textOf(next.input, "a follow-up's input"),
                std::string(textOf(next.action, "a follow-up's action")), "next");
    }
    return window;
}

ProfileDef convert(const rp_profile_def& def) {
    return {.on = textOr(def.on, ProfileDef().on),
            .sockets = textsOf(def.sockets, def.socket_count, "sockets"),
            .include = textOr(def.include),
            .skip = textOr(def.skip),
            .method = enumOf(def.method, TraceMethod::acrossSockets, "method"),
            .shape = shapeOf(def.shape),
            .exact = def.exact != 0,
            .minSpeed = def.min_speed,
            .complex = def.complex_collision != 0,
            .ignoreSelf = def.ignore_self != 0};
}

TargetingDef convert(const rp_targeting_def& def) {
    TargetingDef targeting{.shape = shapeOf(def.shape),
                           .range = def.range,
                           .tag = textOr(def.tag),
                           .sight = def.sight != 0,
                           .angleWeight = def.angle_weight,
                           .loseRange = maybe(def.has_lose_range, def.lose_range),
                           .loseHidden = def.lose_hidden};
    if (def.layers || def.layer_count > 0)
        targeting.layers = textsOf(def.layers, def.layer_count, "layers");
    if (def.draw) {
        const rp_draw_def draw = complete(def.draw);
        targeting.draw = {draw.color, draw.hit_color, draw.seconds};
    }
    return targeting;
}

ActorDef convert(const rp_actor_def& def) {
    ActorDef actor{.key = textOr(def.key),
                   .rig = textOr(def.rig),
                   .at = twin(def.at),
                   .yaw = def.yaw,
                   .pitch = def.pitch,
                   .scale = def.scale,
                   .movement = enumOf(def.movement, Movement::walking, "movement"),
                   .velocity = twin(def.velocity),
                   .health = maybe(def.has_health, def.health),
                   .shield = def.shield,
                   .stamina = maybe(def.has_stamina, def.stamina),
                   .team = maybe(def.has_team, def.team),
                   .prop = def.prop != 0,
                   .tags = textsOf(def.tags, def.tag_count, "tags"),
                   .viewDelay = def.view_delay,
                   .idlePhase = def.idle_phase,
                   .userData = def.user_data};
    if (def.stance) actor.stance = def.stance;
    if (def.layer) actor.layer = def.layer;
    for (const rp_equipment& held : listOf(def.weapons, def.weapon_count, "weapons"))
        addOnce(actor.weapons, textOf(held.slot, "a weapon's slot"), textOr(held.weapon),
                "weapons");
    return actor;
}

PieceDef convert(const rp_piece_def& def) {
    return {.at = twin(def.at),
            .yaw = def.yaw,
            .size = twin(def.size),
            .mesh = textOr(def.mesh),
            .scale = def.scale,
            .surface = textOr(def.surface)};
}

PlayerDef convert(const rp_player_def& def) {
    return {convert(requiredDef(def.actor, "actor")), def.max_speed, def.max_jump,
            textsOf(def.actions, def.action_count, "actions")};
}

StartOptions convert(const rp_start_options& def) {
    return {def.host_clock != 0, maybe(def.has_lunge_target, twin(def.lunge_target)),
            twins(def.ignore, def.ignore_count, "ignore")};
}

QueryOptions convert(const rp_query_options& def) {
    return {maybe(def.has_start, twin(def.start)), maybe(def.has_end, twin(def.end)),
            twins(def.ignore, def.ignore_count, "ignore")};
}

void addDefinitions(const rp_library_def& def, CombatDef& combat) {
    if (def.world) combat.world = convert(complete(def.world));
    if (def.limits) {
        const rp_limits limits = complete(def.limits);
        combat.limits = {limits.max_distance, limits.min_size, limits.max_size, limits.max_origin};
    }
    overlay(combat.rigs, byName(rigOf, def.rigs, def.rig_count, "rigs"));
    overlay(combat.weapons, byName(weaponOf, def.weapons, def.weapon_count, "weapons"));
    overlay(combat.actions, byName(actionOf, def.actions, def.action_count, "actions"));
    overlay(combat.profiles, byName<rp_profile_def, ProfileDef>(convert, def.profiles,
                                                                def.profile_count, "profiles"));
    overlay(combat.targeting, byName<rp_targeting_def, TargetingDef>(
                                  convert, def.targeting, def.targeting_count, "targeting"));
    overlay(combat.shakes, byName(shakeOf, def.shakes, def.shake_count, "shakes"));
    overlay(combat.meshes, byName(meshOf, def.meshes, def.mesh_count, "meshes"));
}

}  // namespace riposte::c
