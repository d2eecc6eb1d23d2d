#include "kit.h"

#include <algorithm>
#include <cmath>

#include "math/vector.h"
#include "require.h"
#include "riposte/load.h"

namespace riposte::bench {
namespace {

int slicesOf(double seconds) { return static_cast<int>(std::lround(seconds * kSlicesPerSecond)); }

int slicesOf(ActionTime time, const ActionDef& action) {
    return slicesOf(time.inFrames ? time.value / action.fps : time.value);
}

template <class Item>
int indexOf(const std::vector<Item>& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) throw std::runtime_error("the fighter has no \"" + name + '"');
    return static_cast<int>(found - items.begin());
}

Vec3 directionOf(Axis axis) {
    constexpr std::array<Vec3, 6> kDirections{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    return kDirections.at(static_cast<std::size_t>(axis));
}

/// The fighter's limbs keep their length, so a capsule that runs to the next bone is fixed in the
/// frame of the bone before that one.
Capsule resolve(const CapsuleDef& def, const RigDef& rig) {
    const std::vector<Bone>& bones = rig.model->bones;
    const std::string& grip = rig.slots[indexOf(rig.slots, "right")].bone;
    const Anchor start{indexOf(bones, def.bone.empty() ? grip : def.bone), def.offset};
    if (def.toBone.empty()) {
        return {start, {start.bone, def.offset + directionOf(def.axis) * def.length}, def.radius};
    }
    const int end = indexOf(bones, def.toBone);
    if (def.extra == 0) return {start, {end, {}}, def.radius};
    if (bones[end].parent != start.bone) {
        throw std::runtime_error("the benchmark needs `extra` to follow one bone, unlike " +
                                 def.bone);
    }
    const Vec3 joint = bones[end].rest.translation;
    return {start, {start.bone, joint + unitOr(joint - def.offset, {}) * def.extra}, def.radius};
}

Move moveOf(const Model& model, const std::string& clip) {
    Move move{.clip = &model.clips[indexOf(model.clips, clip)]};
    move.length = slicesOf(clipLength(*move.clip));
    return move;
}

Move attackOf(const CombatDef& def, const std::string& name) {
    const RigDef& rig = def.rigs.at(Kit::kRig);
    const ActionDef& action = def.actions.at(name);
    const WindowDef& window = action.windows.at(0);
    const std::string& row = window.hitboxes.empty() ? name : window.hitboxes;
    const auto& held = def.weapons.at(Kit::kWeapon).hitboxes;
    const auto& rows = held.contains(row) ? held : def.weapons.at(rig.unarmed).hitboxes;

    Move move = moveOf(*rig.model, action.clip);
    move.action = name;
    move.opens = slicesOf(window.from.value(), action);
    move.closes = slicesOf(window.to.value(), action);
    move.window = {.hitboxes = row, .damage = window.damage};
    move.strike = resolve(rows.at(row).strike.at(0).capsule, rig);
    return move;
}

}  // namespace

Kit::Kit(const std::string& path) : library_(require(loadCombat(path))) {
    const RigDef& rig = library_.def().rigs.at(kRig);
    for (const HurtboxDef& hurtbox : rig.hurtboxes) {
        hurtboxes_.push_back(resolve(hurtbox.capsule, rig));
    }
    moves_.push_back(moveOf(model(), rig.idle));
    for (const char* name : {"slash", "thrust", "spin", "kick"}) {
        moves_.push_back(attackOf(library_.def(), name));
    }
    for (const Move& move : moves_) {
        auto& poses =
            poses_.emplace_back(move.length + 1, std::vector<Transform>(model().bones.size()));
        for (int slice = 0; slice <= move.length; ++slice) {
            require(sampleClip(model(), *move.clip, secondsOf(slice), poses[slice]));
        }
    }
}

}  // namespace riposte::bench
