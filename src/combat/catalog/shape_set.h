// Hurtboxes, hitboxes, guards and traces differ only in how they are built. Here each becomes a
// group of points on bones, with a radius; from here on they are all one kind of thing.
#pragma once

#include "combat/catalog/window.h"
#include "motion/chain.h"

namespace riposte::detail {

struct Rig;
struct Weapon;

enum class Role : std::uint8_t { hurt, strike, rebound, spark, view };

struct Shape {
    Role role;
    int index;  ///< In its list in the file.
    bool throughWalls = false;
    /// Of a trace that is not exact: how many of its first points are taken at their last position.
    int lastPoints = 0;
};

struct ShapeSet {
    explicit ShapeSet(Memory& memory) : chain(memory), shapes(memory) {}

    Chain chain;
    Array<Shape> shapes;   ///< One for each of the chain's groups.
    bool fromEye = false;  ///< It rides the aim and not the bones.
    bool perFrame = false;
    bool meetsActors = false;
    bool meetsLevel = false;
    /// A bone or socket that was left out because this rig and weapon lack it.
    std::string_view missing;
};

/// What names are looked up in.
struct Holder {
    const Rig& rig;
    const Weapon* weapon = nullptr;
    std::string_view slot;  ///< Empty: the actor's own frame stands for the grip.
};

/// A place on a kept bone, or in the actor's frame.
struct Frame {
    int bone = kNone;
    Vec3 at;
    Quat rotation;

    [[nodiscard]] Anchor anchor(Vec3 offset = {}) const {
        return {bone, at + rotate(rotation, offset)};
    }
};

/// Among the weapon's sockets, then the rig's sockets and bones. An empty name is the grip.
std::optional<Frame> findFrame(const Holder& holder, std::string_view name);

void buildHurtboxes(const Rig& rig, std::span<const HurtboxDef> hurtboxes, ShapeSet& set);
/// The row's capsules, or else its view hitboxes.
void buildHitboxes(const Holder& holder, const HitboxRowDef& row, bool fromEye, ShapeSet& set);
/// A null weapon in `holder` means the body.
void buildTrace(const Holder& holder, const Profile& profile, const NameTable& names,
                ShapeSet& set);

}  // namespace riposte::detail
