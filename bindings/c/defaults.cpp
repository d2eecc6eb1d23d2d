// Each default is read from the C++ definition, so that the two cannot differ.
#include "defaults.h"

namespace riposte::c {
namespace {

template <class Enum>
std::int32_t numberOf(Enum value) {
    return static_cast<std::int32_t>(value);
}

rp_shape shapeOf(const ShapeDef& d) {
    return {numberOf(d.kind), d.radius, d.halfHeight, twin(d.halfSize), twin(d.rotation)};
}

/// For those whose defaults are all zeros.
template <class Def>
void fill(Def& /*def*/) {}

void fill(rp_bone_def& def) {
    const Bone d;
    def = {.parent = d.parent, .rest = twin(d.rest)};
}

void fill(rp_channel_def& def) {
    const Channel d;
    def = {.property = numberOf(d.property), .interpolation = numberOf(d.interpolation)};
}

void fill(rp_hurtbox_def& def) { def.multiplier = HurtboxDef().multiplier; }
void fill(rp_socket_def& def) { def.rotation = twin(SocketDef().rotation); }

void fill(rp_rig_def& def) {
    const RigDef d;
    def = {
        .scale = d.scale, .body_radius = d.body.radius, .body_height = d.body.height, .eye = d.eye};
}

void fill(rp_damage_row_def& def) {
    const DamageRowDef d;
    def = {.blockable = d.blockable,
           .parryable = d.parryable,
           .backstab = d.backstab,
           .cleave = d.cleave};
}

void fill(rp_lunge_def& def) {
    const LungeDef d;
    def = {0, d.speed, d.targetSpeed, d.range, d.radius, d.ledgeGuard, d.wait};
}

void fill(rp_window_def& def) {
    const WindowDef d;
    def = {.multiplier = d.multiplier, .arc = d.arc, .absorb = d.absorb};
}

void fill(rp_action_def& def) {
    const ActionDef d;
    def = {.rate = d.rate, .fps = d.fps};
}

void fill(rp_profile_def& def) {
    const ProfileDef d;
    def = {.shape = shapeOf(d.shape),
           .exact = d.exact,
           .complex_collision = d.complex,
           .ignore_self = d.ignoreSelf};
}

void fill(rp_draw_def& def) {
    const DrawDef d;
    def = {0, d.color, d.hitColor, d.seconds};
}

void fill(rp_targeting_def& def) {
    const TargetingDef d;
    def = {.shape = shapeOf(d.shape), .sight = d.sight, .lose_hidden = d.loseHidden};
}

void fill(rp_shake_def& def) {
    const ShakeDef d;
    def = {.rotation_scale = d.rotationScale, .location_scale = d.locationScale};
}

void fill(rp_world_settings& def) { def = settingsOf({}); }

void fill(rp_limits& def) {
    const Limits d;
    def = {0, d.maxDistance, d.minSize, d.maxSize, d.maxOrigin};
}

void fill(rp_actor_def& def) { def.scale = ActorDef().scale; }
void fill(rp_piece_def& def) { def.scale = PieceDef().scale; }

void fill(rp_server_def& def) {
    const ServerDef d;
    def = {0, d.snapshotRate, d.timeout, d.maxClients, d.rewind};
}

void fill(rp_player_def& def) {
    const PlayerDef d;
    def = {.max_speed = d.maxSpeed, .max_jump = d.maxJump};
}

void fill(rp_client_def& def) { def.timeout = ClientDef().timeout; }

template <class Def>
Described<Def> describe(const char* sizeName) {
    Def def{};
    fill(def);
    def.struct_size = sizeof(Def);
    return {sizeName, def};
}

template <class Def>
void writeDefaults(void* def, std::size_t size) {
    // A newer header's struct is filled too, so that the call that takes it can say what is wrong.
    constexpr std::size_t kLargest = 4096;
    if (size > sizeof(Def) && size <= kLargest) {
        std::memset(def, 0, size);
        std::memcpy(def, &size, sizeof size);
    }
    checkSize(size, sizeof(Def), alignof(Def), "size");
    std::memcpy(def, &described<Def>().defaults, size);
    std::memcpy(def, &size, sizeof size);
}

}  // namespace

// clang-format off
#define RP_DEFINITIONS(X) \
    X(rp_bone_def) X(rp_channel_def) X(rp_clip_def) X(rp_model_def) X(rp_hurtbox_def) \
    X(rp_socket_def) X(rp_rig_def) X(rp_hitbox_def) X(rp_hitbox_row_def) X(rp_damage_row_def) \
    X(rp_lunge_def) X(rp_weapon_def) X(rp_window_def) X(rp_action_def) X(rp_profile_def) \
    X(rp_draw_def) X(rp_targeting_def) X(rp_shake_def) X(rp_mesh_def) X(rp_world_settings) \
    X(rp_limits) X(rp_library_def) X(rp_world_def) X(rp_actor_def) X(rp_start_options) \
    X(rp_query_options) X(rp_piece_def) X(rp_server_def) X(rp_player_def) X(rp_client_def)
// clang-format on

template <class Def>
constexpr const char* kSizeName = nullptr;

template <class Def>
const Described<Def>& described() {
    static const Described<Def> description = describe<Def>(kSizeName<Def>);
    return description;
}

#define RP_DESCRIBE(Def)                                        \
    template <>                                                 \
    constexpr const char* kSizeName<Def> = #Def ".struct_size"; \
    template const Described<Def>& described<Def>();
RP_DEFINITIONS(RP_DESCRIBE)

rp_world_settings settingsOf(const WorldSettings& settings) {
    return {.struct_size = sizeof(rp_world_settings),
            .beat = settings.beat,
            .gravity = settings.gravity,
            .braking = settings.braking,
            .max_rewind = settings.maxRewind,
            .favor = numberOf(settings.favor),
            .apply_health = settings.apply.health,
            .apply_interrupt = settings.apply.interrupt,
            .apply_hit_stop = settings.apply.hitStop,
            .apply_launch = settings.apply.launch,
            .rebound_angle = settings.reboundAngle,
            .rebound_height = settings.reboundHeight,
            .parry_grace = settings.parryGrace};
}

}  // namespace riposte::c

rp_result rp_defaults(const char* type, void* def, size_t size) {
    using namespace riposte::c;
    struct Writer {
        std::string_view type;
        void (*write)(void* def, std::size_t size);
    };
#define RP_WRITER(Def) Writer{#Def, writeDefaults<Def>},
    static constexpr Writer kWriters[] = {RP_DEFINITIONS(RP_WRITER)};
    return guarded([&] {
        const std::string_view name = textOf(type, "type");
        if (!def) refuse("def is null");
        for (const Writer& writer : kWriters) {
            if (writer.type == name) return writer.write(def, size);
        }
        refuse("no type of definition is called " + inQuotes(name), RP_ERROR_UNKNOWN_NAME);
    });
}
