#include "combat/catalog/shape_set.h"

#include "collide/hull.h"
#include "combat/catalog/catalog.h"

namespace riposte::detail {
namespace {

using Points = SmallList<int, kMostHullPoints>;

std::optional<Frame> frameOfBone(const Rig& rig, int modelBone) {
    if (modelBone == kNone || rig.skeleton.keptBone[modelBone] == kNone) return std::nullopt;
    return Frame{rig.skeleton.keptBone[modelBone]};
}

Frame frameOfSocket(const Rig& rig, const SocketDef& socket) {
    const int bone = socket.bone.empty() ? kNone : findName(rig.model->bones, socket.bone);
    return {frameOfBone(rig, bone).value_or(Frame{}).bone, socket.at, normalized(socket.rotation)};
}

Frame gripOf(const Holder& holder) {
    const int slot = holder.slot.empty() ? kNone : findName(holder.rig.def->slots, holder.slot);
    return slot == kNone ? Frame{} : frameOfSocket(holder.rig, holder.rig.def->slots[slot]);
}

Vec3 directionOf(Axis axis) {
    constexpr std::array<Vec3, 6> kAxes{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    return kAxes[static_cast<std::size_t>(axis)];
}

/// One point, a segment along Y, or a box's eight corners, as `half` has no, one or more sizes.
void addCorners(Chain& chain, const Frame& frame, Vec3 centre, Vec3 half, Points& points) {
    for (int corner = 0; corner < 8; ++corner) {
        const bool repeats = (corner & 1 && half.x == 0) || (corner & 2 && half.y == 0) ||
                             (corner & 4 && half.z == 0);
        if (repeats) continue;
        points.push(chain.addAnchor(frame.anchor(centre + boxCorner(corner, half))));
    }
}

void addShape(ShapeSet& set, const Points& points, float radius, Shape shape) {
    set.chain.addGroup({points.begin(), points.end()}, radius);
    set.shapes.push(shape);
    set.meetsActors |= shape.role == Role::strike || shape.role == Role::view;
    set.meetsLevel |= shape.role != Role::strike && shape.role != Role::hurt;
}

void addCapsule(const Holder& holder, const CapsuleDef& capsule, Shape shape, ShapeSet& set) {
    const auto frame = findFrame(holder, capsule.bone);
    const auto target = capsule.toBone.empty() ? frame : findFrame(holder, capsule.toBone);
    if (!frame || !target) {
        set.missing = frame ? capsule.toBone : capsule.bone;
        return;
    }
    Chain& chain = set.chain;
    const int start = chain.addAnchor(frame->anchor(capsule.offset));
    int end = chain.addAnchor(
        capsule.toBone.empty()
            ? frame->anchor(capsule.offset + directionOf(capsule.axis) * capsule.length)
            : target->anchor());
    if (!capsule.toBone.empty() && capsule.extra != 0)
        end = chain.addExtension(start, end, capsule.extra);
    Points points;
    points.push(start);
    points.push(end);
    addShape(set, points, capsule.radius, shape);
}

SmallList<Frame, kMostProfileSockets> tracedFrames(const Holder& holder, const Profile& profile,
                                                   const NameTable& names, ShapeSet& set) {
    SmallList<Frame, kMostProfileSockets> frames;
    const auto consider = [&](std::string_view name) {
        if (!containsIgnoringCase(name, names[profile.include]) ||
            (profile.skip != kNone && containsIgnoringCase(name, names[profile.skip]))) {
            return;
        }
        const auto frame = findFrame(holder, name);
        if (!frame || !frames.push(*frame)) set.missing = name;
    };
    for (const NameId socket : profile.sockets) consider(names[socket]);
    if (profile.sockets.empty()) {
        for (const SocketDef& socket :
             holder.weapon ? holder.weapon->sockets : holder.rig.def->sockets) {
            consider(socket.name);
        }
    }
    return frames;
}

}  // namespace

std::optional<Frame> findFrame(const Holder& holder, std::string_view name) {
    if (name.empty()) return gripOf(holder);
    const Rig& rig = holder.rig;
    for (const bool exactly : {true, false}) {
        const auto find = [&](const auto& items) {
            const int index = findName(items, name);
            return index != kNone && exactly && items[index].name != name ? kNone : index;
        };
        if (const int socket = holder.weapon ? find(holder.weapon->sockets) : kNone;
            socket != kNone) {
            const SocketDef& def = holder.weapon->sockets[socket];
            const Frame grip = gripOf(holder);
            return Frame{grip.bone, grip.anchor(def.at).offset,
                         multiply(grip.rotation, normalized(def.rotation))};
        }
        if (const int socket = find(rig.def->sockets); socket != kNone) {
            return frameOfSocket(rig, rig.def->sockets[socket]);
        }
        if (const int bone = find(rig.model->bones); bone != kNone) return frameOfBone(rig, bone);
    }
    return std::nullopt;
}

void buildHurtboxes(const Rig& rig, std::span<const HurtboxDef> hurtboxes, ShapeSet& set) {
    const Holder holder{rig};
    for (const HurtboxDef& hurtbox : hurtboxes) {
        const Shape shape{Role::hurt, set.shapes.size()};
        if (!hurtbox.box) {
            addCapsule(holder, hurtbox.capsule, shape, set);
        } else if (const auto frame = findFrame(holder, hurtbox.capsule.bone)) {
            Points points;
            addCorners(set.chain, *frame, hurtbox.capsule.offset, *hurtbox.box, points);
            addShape(set, points, 0, shape);
        }
    }
    set.chain.finish(rig.skeleton, rig.aimBone);
}

void buildHitboxes(const Holder& holder, const HitboxRowDef& row, bool fromEye, ShapeSet& set) {
    set.fromEye = fromEye;
    int index = 0;
    for (const HitboxDef& hitbox : row.strike) {
        const Shape shape{hitbox.view ? Role::view : Role::strike, index++, hitbox.throughWalls};
        if (hitbox.view && fromEye) {
            Points points;
            points.push(set.chain.addAnchor({0, {}}));
            points.push(set.chain.addAnchor({0, {0, 0, *hitbox.view}}));
            addShape(set, points, hitbox.capsule.radius, shape);
        } else if (!hitbox.view && !fromEye) {
            addCapsule(holder, hitbox.capsule, shape, set);
        }
    }
    if (fromEye) {
        set.chain.finish(*holder.rig.eyeSkeleton, 0);
        return;
    }
    index = 0;
    for (const CapsuleDef& capsule : row.rebound)
        addCapsule(holder, capsule, {Role::rebound, index++}, set);
    index = 0;
    for (const CapsuleDef& capsule : row.spark)
        addCapsule(holder, capsule, {Role::spark, index++}, set);
    set.chain.finish(holder.rig.skeleton, holder.rig.aimBone);
}

void buildTrace(const Holder& holder, const Profile& profile, const NameTable& names,
                ShapeSet& set) {
    set.perFrame = !profile.exact;
    const auto frames = tracedFrames(holder, profile, names, set);
    const auto draw = [&](int from, int to, bool fromLastPosition) {
        Points points;
        addCorners(set.chain, frames[from], {}, profile.halfSize, points);
        const int lastPoints = fromLastPosition ? points.size() : 0;
        if (from != to || fromLastPosition)
            addCorners(set.chain, frames[to], {}, profile.halfSize, points);
        addShape(set, points, profile.radius, {Role::strike, set.shapes.size(), false, lastPoints});
    };
    for (int i = 0; i < frames.size(); ++i) {
        if (profile.method == TraceMethod::sameSocket) {
            draw(i, i, set.perFrame);
        } else if (profile.method == TraceMethod::betweenSockets) {
            if (i > 0) draw(i - 1, i, false);
        } else {
            for (int j = set.perFrame ? 0 : i; j < frames.size(); ++j) {
                if (j != i) draw(i, j, set.perFrame);
            }
        }
    }
    set.chain.finish(holder.rig.skeleton, holder.rig.aimBone);
}

}  // namespace riposte::detail
