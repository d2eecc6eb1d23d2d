// A hash of every value in a CombatDef. Snapshots store it, so it may never change for data that
// an earlier release accepted. Each struct is unpacked whole, so a new field does not compile until
// it is here; add it, under a number of its own, only where it differs from its default.
#include "combat/catalog/catalog.h"
#include "math/hash.h"

namespace riposte::detail {
namespace {

class Fingerprinter {
public:
    template <class... Values>
    void addAll(const Values&... values) {
        (add(values), ...);
    }

    Hash hash;

private:
    template <class T>
    requires requires(Hash h, T value) { h.add(value); }
    void add(const T& value) { hash.add(value); }

    template <class T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }
    template <class Items>
    requires(std::ranges::range<Items> &&
             !std::is_same_v<Items, std::string>) void add(const Items& items) {
        add(items.size());
        for (const auto& item : items) add(item);
    }
    template <class T>
    void add(const std::pair<const std::string, T>& entry) {
        addAll(entry.first, entry.second);
    }
    void add(const Data::mapped_type& value) {
        add(value.index());
        std::visit([this](const auto& which) { this->add(which); }, value);
    }
    void add(const std::shared_ptr<const Model>& model) {
        add(model != nullptr);
        if (model) add(*model);
    }

    // NOLINTBEGIN(bugprone-macro-parentheses)
#define RIPOSTE_FIELDS(Type, ...)        \
    void add(const Type& def) {          \
        const auto& [__VA_ARGS__] = def; \
        addAll(__VA_ARGS__);             \
    }
    // NOLINTEND(bugprone-macro-parentheses)

    RIPOSTE_FIELDS(Transform, rotation, translation, scale)
    RIPOSTE_FIELDS(Bone, name, parent, rest)
    RIPOSTE_FIELDS(Channel, bone, property, interpolation, times, values)
    RIPOSTE_FIELDS(Clip, name, channels)
    RIPOSTE_FIELDS(Model, bones, clips)
    RIPOSTE_FIELDS(ActionTime, value, inFrames)
    RIPOSTE_FIELDS(CapsuleDef, bone, offset, axis, length, toBone, extra, radius)
    RIPOSTE_FIELDS(HurtboxDef, name, capsule, box, multiplier, rank, data)
    RIPOSTE_FIELDS(SocketDef, name, bone, at, rotation)
    RIPOSTE_FIELDS(BodyDef, radius, height)
    RIPOSTE_FIELDS(RigDef, model, scale, idle, body, eye, turnRate, aimBone, lockPoints, unarmed,
                   slots, sockets, hurtboxes)
    RIPOSTE_FIELDS(HitboxDef, capsule, view, throughWalls)
    RIPOSTE_FIELDS(HitboxRowDef, strike, rebound, spark, policy, rehit, layers, teammates, clash)
    RIPOSTE_FIELDS(DamageRowDef, amount, knockback, knockbackAlong, lift, hitStop, backstab, cleave,
                   blockable, parryable, data)
    RIPOSTE_FIELDS(LungeDef, speed, targetSpeed, range, radius, ledgeGuard, wait)
    RIPOSTE_FIELDS(WeaponDef, base, sockets, moveset, lunge, hitboxes, damage)
    RIPOSTE_FIELDS(WindowDef, kind, from, to, at, hitboxes, profile, damage, slot, group, rank,
                   multiplier, final, policy, rehit, data, arc, absorb, tags, into, next, onMove)
    RIPOSTE_FIELDS(LoopDef, from, to, input)
    RIPOSTE_FIELDS(ActionShakes, start, hit, wall)
    RIPOSTE_FIELDS(ActionDef, clip, duration, rate, fps, blendIn, blendOut, rootMotion, followAim,
                   loop, onHit, cost, cooldown, tags, blockedBy, tie, lunge, shakes, windows, data)
    RIPOSTE_FIELDS(ShapeDef, kind, radius, halfHeight, halfSize, rotation)
    RIPOSTE_FIELDS(ProfileDef, on, sockets, include, skip, method, shape, exact, minSpeed, complex,
                   ignoreSelf)
    RIPOSTE_FIELDS(DrawDef, color, hitColor, seconds)
    RIPOSTE_FIELDS(TargetingDef, shape, range, tag, layers, sight, angleWeight, loseRange,
                   loseHidden, draw)
    RIPOSTE_FIELDS(Limits, maxDistance, minSize, maxSize, maxOrigin)
    RIPOSTE_FIELDS(Oscillation, amplitude, hertz)
    RIPOSTE_FIELDS(ShakeDef, duration, blendIn, blendOut, rotationScale, locationScale, wave, pitch,
                   yaw, roll, fov, forward, side, up)
    RIPOSTE_FIELDS(MeshDef, vertices, triangles)
    RIPOSTE_FIELDS(Apply, health, interrupt, hitStop, launch)
    RIPOSTE_FIELDS(CombatDef, world, limits, rigs, weapons, actions, profiles, targeting, shakes,
                   meshes)
#undef RIPOSTE_FIELDS

    enum class LaterField : std::uint8_t { parryGrace = 1 };

    void add(const WorldSettings& def) {
        const auto& [beat, gravity, braking, maxRewind, favor, apply, reboundAngle, reboundHeight,
                     parryGrace] = def;
        addAll(beat, gravity, braking, maxRewind, favor, apply, reboundAngle, reboundHeight);
        if (parryGrace != 0) addAll(LaterField::parryGrace, parryGrace);
    }
};

}  // namespace

std::uint64_t fingerprintOf(const CombatDef& def) {
    Fingerprinter fingerprinter;
    fingerprinter.addAll(def);
    return fingerprinter.hash.value;
}

}  // namespace riposte::detail
