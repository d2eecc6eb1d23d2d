// Checks rigs, chooses the bones that each keeps, and bakes its clips.
#include "combat/catalog/catalog.h"
#include "motion/path_builder.h"
#include "motion/sampling.h"

namespace riposte::detail {
namespace {

constexpr std::size_t kMostKeptBones = 1024;
/// Bone transforms in one baked clip: 40 bytes each.
constexpr double kMostBakedBones = 2e7;

/// A hurtbox or a lock point may name one of its own rig's sockets or bones.
void checkOwnFrame(Checker& check, const Rig& rig, std::string_view key, const std::string& name) {
    if (name.empty() || findName(rig.def->sockets, name) != kNone ||
        findName(rig.model->bones, name) != kNone)
        return;
    std::vector<std::string_view> valid;
    for (const SocketDef& socket : rig.def->sockets) valid.push_back(socket.name);
    for (const Bone& bone : rig.model->bones) valid.push_back(bone.name);
    check.fail(key, unknownName("bone", name, valid), ErrorCode::unknownName);
}

void checkRigSockets(Checker& check, const Rig& rig, std::string_view key,
                     const std::vector<SocketDef>& sockets) {
    checkSockets(check, key, sockets);
    const auto list = check.enter(key);
    for (const SocketDef& socket : sockets) {
        const auto scope = check.enter(socket.name);
        if (!socket.bone.empty()) check.lookUp("bone", "bone", rig.model->bones, socket.bone);
    }
}

void collectHurtboxes(Checker& check, Rig& rig) {
    const BodyDef& body = rig.def->body;
    rig.bodyHurtbox = {.name = "body",
                       .capsule = {.offset = {0, body.radius, 0},
                                   .length = body.height - 2 * body.radius,
                                   .radius = body.radius}};
    rig.hurtboxes = rig.def->hurtboxes;
    if (rig.hurtboxes.empty()) rig.hurtboxes.push_back(rig.bodyHurtbox);
    const auto list = check.enter("hurtboxes");
    if (rig.hurtboxes.size() > kMostHurtboxes) {
        check.fail({}, "a rig has at most " + std::to_string(kMostHurtboxes) + " hurtboxes",
                   ErrorCode::limit);
    }
    rig.lowestHurtboxRank = rig.hurtboxes[0].rank;
    for (std::size_t i = 0; i < rig.hurtboxes.size(); ++i) {
        const auto scope = check.enter(i);
        HurtboxDef& hurtbox = rig.hurtboxes[i];
        checkCapsule(check, hurtbox.capsule);
        checkOwnFrame(check, rig, "bone", hurtbox.capsule.bone);
        checkOwnFrame(check, rig, "to_bone", hurtbox.capsule.toBone);
        if (hurtbox.box) check.sizes("box", *hurtbox.box);
        check.amount("multiplier", hurtbox.multiplier);
        check.range("rank", hurtbox.rank, 0, 1e6);
        check.data(hurtbox.data);
        // Events spell a bone as its model does.
        const int bone = findName(rig.model->bones, hurtbox.capsule.bone);
        if (bone != kNone && !hurtbox.capsule.bone.empty() &&
            findName(rig.def->sockets, hurtbox.capsule.bone) == kNone) {
            hurtbox.capsule.bone = rig.model->bones[bone].name;
        }
        if (hurtbox.name.empty())
            hurtbox.name = hurtbox.capsule.bone.empty() ? "body" : hurtbox.capsule.bone;
        rig.lowestHurtboxRank = std::min(rig.lowestHurtboxRank, hurtbox.rank);
    }
}

void checkRig(Checker& check, Catalog& catalog, Rig& rig) {
    const RigDef& def = *rig.def;
    if (const Status model = validateModel(*rig.model); !model) check.fail("model", model.message);
    check.positive("scale", def.scale, 1e4);
    if (!def.idle.empty()) check.lookUp("idle", "clip", rig.model->clips, def.idle);
    {
        const auto scope = check.enter("body");
        if (check.size("radius", def.body.radius) && check.size("height", def.body.height)) {
            check.require(
                def.body.height >= 2 * def.body.radius, "height",
                "the body's height includes its caps, so it must be at least twice its radius");
        }
    }
    check.size("eye", def.eye);
    if (def.turnRate) check.range("turn_rate", *def.turnRate, 0.001, 1e6);
    if (!def.aimBone.empty()) check.lookUp("aim_bone", "bone", rig.model->bones, def.aimBone);
    for (const std::string& point : def.lockPoints) {
        if (check.name("lock_points", point)) checkOwnFrame(check, rig, "lock_points", point);
    }
    if (!def.unarmed.empty())
        rig.unarmed = check.lookUp("unarmed", "weapon", catalog.weapons, def.unarmed);
    checkRigSockets(check, rig, "slots", def.slots);
    checkRigSockets(check, rig, "sockets", def.sockets);
    for (const SocketDef& slot : def.slots) catalog.names.add(NameKind::slot, slot.name);
    collectHurtboxes(check, rig);
}

/// Every bone that anything in the library could ask this rig for.
std::vector<int> neededBones(const Catalog& catalog, const Rig& rig) {
    std::vector<int> bones;
    const auto need = [&](const std::string& name) {
        if (!name.empty()) bones.push_back(findName(rig.model->bones, name));
    };
    const auto needCapsule = [&](const CapsuleDef& capsule) {
        need(capsule.bone);
        need(capsule.toBone);
    };
    need(rig.def->aimBone);
    std::ranges::for_each(rig.def->lockPoints, need);
    for (const SocketDef& slot : rig.def->slots) need(slot.bone);
    for (const SocketDef& socket : rig.def->sockets) need(socket.bone);
    for (const HurtboxDef& hurtbox : rig.hurtboxes) needCapsule(hurtbox.capsule);
    for (const auto& [name, weapon] : catalog.def.weapons) {
        for (const auto& [rowName, row] : weapon.hitboxes) {
            for (const HitboxDef& hitbox : row.strike) needCapsule(hitbox.capsule);
            std::ranges::for_each(row.rebound, needCapsule);
            std::ranges::for_each(row.spark, needCapsule);
        }
    }
    for (const auto& [tag, profile] : catalog.def.profiles)
        std::ranges::for_each(profile.sockets, need);
    for (const auto& [name, action] : catalog.def.actions) need(action.rootMotion);
    return bones;
}

Cylinder boundsThrough(const Rig& rig, const BakedClip& clip, Memory& memory) {
    Cylinder bounds = rig.body.chain.frameBounds;
    const Chain& chain = rig.hurt.chain;
    PathBuilder builder(memory, bestSimd());
    constexpr int kSpansAtOnce = 64;
    for (Ticks time = 0; time != kNever;) {
        builder.clear();
        const int path = builder.begin(chain, rig.def->scale, 1);
        for (int i = 0; i < kSpansAtOnce && time != kNever; ++i) {
            const BakedClip::Stretch stretch = clip.stretchAt(time);
            builder.add({.begin = time,
                         .end = stretch.end == kNever ? time + 1 : stretch.end,
                         .pose = stretch.poses,
                         .scaled = clip.scaled()});
            time = stretch.end;
        }
        builder.build();
        if (memory.failed) break;
        for (const Piece* piece = builder.first(path); piece; piece = builder.after(*piece)) {
            for (const Chain::Group& group : chain.groups) {
                for (int i = 0; i < group.count; ++i) {
                    builder.curve(*piece, chain.groupPoints[group.first + i])
                        .controlPoints(
                            [&](Vec3 point) { bounds.add(point, group.pad + kPathError); });
                }
            }
        }
    }
    return bounds;
}

/// The index in rig.clips.
int bake(Checker& check, Catalog& catalog, Rig& rig, const Clip* clip, int rootMotionBone) {
    // The idle is not shared with an action, so that an index says whether it loops.
    for (std::size_t i = 1; i < rig.clips.size(); ++i) {
        if (rig.clips[i].source == clip && rig.clips[i].rootMotionBone == rootMotionBone)
            return static_cast<int>(i);
    }
    if (clip && static_cast<double>(keyTimes(clip, rig.skeleton).size()) * rig.skeleton.size() >
                    kMostBakedBones) {
        check.fail("model",
                   "clip " + inQuotes(clip->name) +
                       " is too large: its key times, times the bones that shapes need, come to "
                       "over 20 million",
                   ErrorCode::limit);
        return kNone;
    }
    BakedClip baked(*rig.model, clip, rig.skeleton, rootMotionBone);
    const Cylinder bounds = boundsThrough(rig, baked, catalog.memory);
    rig.clips.push_back({clip, rootMotionBone, std::move(baked), bounds});
    return static_cast<int>(rig.clips.size()) - 1;
}

const Clip* clipOf(const Rig& rig, const std::string& name) {
    const int index = name.empty() ? kNone : findName(rig.model->clips, name);
    return index == kNone ? nullptr : &rig.model->clips[index];
}

void bakeActions(Checker& check, Catalog& catalog, Rig& rig) {
    for (const Action& action : catalog.actions) {
        const ActionDef& def = *action.def;
        RigAction played{kNone, action.longestDuration};
        if (const Clip* clip = clipOf(rig, def.clip)) {
            const int root =
                def.rootMotion.empty() ? kNone : findName(rig.model->bones, def.rootMotion);
            if (root == kNone) played.missing = def.rootMotion;
            played.clip = bake(check, catalog, rig, clip,
                               root == kNone ? kNone : rig.skeleton.keptBone[root]);
            if (!def.duration && clipTicks(*clip) > 0) played.duration = clipTicks(*clip);
        } else {
            played.missing = def.clip;
        }
        rig.actions.push_back(played);
    }
}

float restReach(const Rig& rig) {
    std::vector<float> reach;
    std::vector<float> growth;
    float furthest = 0;
    for (int bone = 0; bone < rig.skeleton.size(); ++bone) {
        const Transform& rest = rig.model->bones[rig.skeleton.modelBone[bone]].rest;
        const int parent = rig.skeleton.parent[bone];
        const float above = parent == kNone ? rig.def->scale : growth[parent];
        reach.push_back((parent == kNone ? 0 : reach[parent]) + above * length(rest.translation));
        growth.push_back(above * largestMagnitude(rest.scale));
        furthest = std::max(furthest, reach.back());
    }
    return furthest;
}

/// A clip may hide or show a bone by its scale. One that nothing ever shows is a mistake.
void checkScales(Checker& check, const Rig& rig) {
    for (const int index : rig.skeleton.modelBone) {
        const Bone& bone = rig.model->bones[index];
        if (bone.rest.scale.x != 0 && bone.rest.scale.y != 0 && bone.rest.scale.z != 0) continue;
        const bool animated = std::ranges::any_of(rig.model->clips, [index](const Clip& clip) {
            return std::ranges::any_of(clip.channels, [index](const Channel& channel) {
                return channel.bone == index && channel.property == Property::scale;
            });
        });
        if (animated) continue;
        check.fail("model",
                   "the model's bone " + inQuotes(bone.name) +
                       " has a zero scale, which hides it and flattens the bones below it");
    }
}

}  // namespace

void checkRigs(Checker& check, Catalog& catalog) {
    const auto table = check.enter("rig");
    for (Rig& rig : catalog.rigs) {
        const auto scope = check.enter(rig.name);
        checkRig(check, catalog, rig);
    }
}

void bakeRigs(Checker& check, Catalog& catalog) {
    const auto table = check.enter("rig");
    for (Rig& rig : catalog.rigs) {
        const auto scope = check.enter(rig.name);
        rig.skeleton = Skeleton(*rig.model, neededBones(catalog, rig));
        if (rig.skeleton.parent.size() > kMostKeptBones) {
            check.fail(
                "model",
                "shapes need more than " + std::to_string(kMostKeptBones) + " of this rig's bones",
                ErrorCode::limit);
            return;
        }
        checkScales(check, rig);
        if (!check.ok()) return;
        if (!rig.def->aimBone.empty())
            rig.aimBone = rig.skeleton.keptBone[findName(rig.model->bones, rig.def->aimBone)];
        for (const int bone : rig.skeleton.modelBone) {
            const Transform& rest = rig.model->bones[bone].rest;
            rig.restPose.push_back({normalized(rest.rotation), rest.translation});
        }
        rig.isSoundPose = motionKernels(bestSimd()).isSoundPose;
        rig.eyeSkeleton = &catalog.eyeSkeleton;
        rig.eyePose.translation.y = rig.def->eye;
        rig.boneReach = restReach(rig);
        // If all the kept bones can be posed together, so can any few of them.
        Chain everyBone(catalog.memory);
        for (int bone = 0; bone < rig.skeleton.size(); ++bone) everyBone.addAnchor({bone, {}});
        if (!everyBone.finish(rig.skeleton, kNone)) {
            check.fail("model",
                       "the bones that shapes need branch more than " +
                           std::to_string(kMatrixSlots - 1) + " times on one way from the root",
                       ErrorCode::limit);
            return;
        }
        buildHurtboxes(rig, rig.hurtboxes, rig.hurt);
        buildHurtboxes(rig, {&rig.bodyHurtbox, 1}, rig.body);
        for (const std::string& name : rig.def->lockPoints) {
            rig.lockPoints.addGroup(std::array{rig.lockPoints.addAnchor(
                                        findFrame({rig}, name).value_or(Frame()).anchor())},
                                    0);
        }
        rig.lockPoints.finish(rig.skeleton, rig.aimBone);
        if (catalog.memory.failed) return;
        bake(check, catalog, rig, clipOf(rig, rig.def->idle), kNone);
        bakeActions(check, catalog, rig);
    }
}

}  // namespace riposte::detail
