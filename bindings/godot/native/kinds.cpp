#include "kinds.h"

#include <algorithm>
#include <memory>

#include "riposte/scene.h"

namespace riposte::godot {
namespace {

/// Godot's importer replaces the characters that a node path gives a meaning to.
std::string asImported(std::string name) {
    std::ranges::replace(name, ':', '_');
    std::ranges::replace(name, '/', '_');
    return name;
}

Result<RigDef> rigOfFile(const CombatDef& combat, const std::string& name) {
    if (name.empty()) return RigDef{};
    std::vector<std::string_view> names;
    for (const auto& entry : combat.rigs) names.emplace_back(entry.first);
    const Result<std::string> found = resolveName("rig", name, names);
    if (!found) return found.status();
    return combat.rigs.at(*found);
}

/// The file's bones keep their places and names, so its shapes and clips still mean them. Those
/// that the skeleton has too take their parents from it.
Kind addBones(Model& model, const Value& description) {
    const auto ofFile = std::ssize(model.bones);
    const std::vector<Value> bones = description["bones"].items();
    std::vector<int> places;
    Kind kind;
    for (const Value& bone : bones) {
        const std::string name = bone["name"].text();
        const std::string source = bone["source"].text();
        int place = source == "skeleton" ? 0 : static_cast<int>(ofFile);
        while (place < ofFile && asImported(model.bones[place].name) != name) ++place;
        if (place == ofFile) {
            place = static_cast<int>(model.bones.size());
            model.bones.push_back({.name = name});
        }
        places.push_back(place);
        if (source == "skeleton") kind.skeletonBones.push_back(place);
        if (source == "node") kind.mounts.push_back(place);
        if (source == "fixed") model.bones[place].rest = bone["rest"].transform();
    }
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const auto parent = static_cast<std::size_t>(bones[i]["parent"].integer());
        model.bones[places[i]].parent = parent < places.size() ? places[parent] : -1;
    }
    return kind;
}

/// Centred on its bone and along Y, as a CapsuleShape3D is.
CapsuleDef capsuleOf(const Value& shape) {
    const float radius = shape["radius"].real();
    const float length = std::max(0.0F, shape["height"].real() - 2 * radius);
    return {.bone = shape["bone"].text(),
            .offset = {0, -length / 2, 0},
            .length = length,
            .radius = radius};
}

HurtboxDef hurtboxOf(const Value& shape) {
    HurtboxDef hurtbox{.name = shape["name"].text(),
                       .multiplier = shape["multiplier"].number(),
                       .rank = shape["rank"].integer()};
    if (const Value halfSize = shape["half_size"]; halfSize.isNull()) {
        hurtbox.capsule = capsuleOf(shape);
    } else {
        hurtbox.capsule.bone = shape["bone"].text();
        hurtbox.box = halfSize.vector();
    }
    return hurtbox;
}

void addRows(WeaponDef& weapon, const Value& shape) {
    const std::string name = shape["name"].text();
    const CapsuleDef capsule = capsuleOf(shape);
    HitboxRowDef row{
        .strike = {{.capsule = capsule, .throughWalls = shape["through_walls"].flag()}},
        .policy = static_cast<Policy>(std::clamp(shape["policy"].integer(), 0, 3)),
        .rehit = shape["rehit"].number(),
        .clash = shape["clashes"].flag()};
    if (shape["rebounds"].flag()) row.rebound = {capsule};
    if (shape["sparks"].flag()) row.spark = {capsule};
    weapon.hitboxes[name] = std::move(row);
    weapon.damage[name] = {.amount = shape["damage"].number(),
                           .knockback = shape["knockback"].real(),
                           .lift = shape["lift"].real(),
                           .hitStop = shape["hit_stop"].number(),
                           .blockable = shape["blockable"].flag(),
                           .parryable = shape["parryable"].flag()};
}

/// Whether a shape on this bone of the file would follow the skeleton.
bool follows(const Model& model, const Kind& kind, const std::string& name) {
    const auto named = std::ranges::find(model.bones, name, &Bone::name);
    if (named == model.bones.end()) return true;  // A socket, or the actor's own frame.
    int bone = static_cast<int>(named - model.bones.begin());
    for (std::size_t depth = 0; bone >= 0 && depth < model.bones.size(); ++depth) {
        if (std::ranges::count(kind.skeletonBones, bone) != 0) return true;
        bone = model.bones[bone].parent;
    }
    return false;
}

Status checkSkeleton(const RigDef& rig, const Model& model, const Kind& kind) {
    std::vector<std::string> used;
    for (const HurtboxDef& hurtbox : rig.hurtboxes) used.push_back(hurtbox.capsule.bone);
    for (const SocketDef& slot : rig.slots) used.push_back(slot.bone);
    for (const std::string& bone : used) {
        if (kind.skeletonBones.empty() || follows(model, kind, bone)) continue;
        return {ErrorCode::unknownName,
                "the rig uses the bone \"" + bone + "\", which the Skeleton3D does not have"};
    }
    return {};
}

}  // namespace

Result<Kind> addKind(CombatDef& combat, const std::string& name, const Value& description) {
    Result<RigDef> base = rigOfFile(combat, description["rig"].text());
    if (!base) return base.status();
    RigDef rig = std::move(*base);
    Model model = rig.model ? *rig.model : Model{};
    const Kind kind = addBones(model, description);
    if (Status matches = checkSkeleton(rig, model, kind); !matches) return matches;
    if (kind.mounts.empty()) return Status{ErrorCode::invalidArgument, "the kind has no root"};
    if (rig.scale != 1) {  // What Godot moves is in metres already; the file's own roots are not.
        for (int i = 0; i < std::ssize(model.bones); ++i) {
            if (model.bones[i].parent >= 0 || std::ranges::count(kind.mounts, i) != 0) continue;
            for (Vec3* v : {&model.bones[i].rest.translation, &model.bones[i].rest.scale}) {
                *v = {v->x * rig.scale, v->y * rig.scale, v->z * rig.scale};
            }
        }
        rig.scale = 1;
    }

    if (const Value body = description["body"]; !body.isNull()) {
        rig.body = {body["radius"].real(), body["height"].real()};
        rig.eye = body["eye"].real();
    }
    for (const Value& shape : description["hurtboxes"].items()) {
        rig.hurtboxes.push_back(hurtboxOf(shape));
    }
    // The rig's `unarmed` supplies rows whatever is held, which is what a hitbox node should do.
    if (const std::vector<Value> hitboxes = description["hitboxes"].items(); !hitboxes.empty()) {
        WeaponDef weapon{.base = rig.unarmed};
        for (const Value& shape : hitboxes) addRows(weapon, shape);
        combat.weapons[name] = std::move(weapon);
        rig.unarmed = name;
    }
    if (std::ranges::count(rig.slots, "right", &SocketDef::name) == 0) {
        rig.slots.push_back({.name = "right", .bone = model.bones[kind.mounts.front()].name});
    }
    rig.model = std::make_shared<const Model>(std::move(model));
    combat.rigs[name] = std::move(rig);
    return kind;
}

}  // namespace riposte::godot
