#include "motion/chain.h"

namespace riposte::detail {

Chain::Chain(Memory& memory)
    : links(memory), points(memory), pointOrder(memory), groups(memory), groupPoints(memory) {}

int Chain::addAnchor(const Anchor& anchor) {
    for (int i = 0; i < points.size(); ++i) {
        if (points[i].to == kNone && points[i].anchor == anchor) return i;
    }
    return points.push({anchor}) ? points.size() - 1 : kNone;
}

int Chain::addExtension(int from, int to, float extra) {
    if (from == kNone || to == kNone) return kNone;
    return points.push({{}, from, to, extra}) ? points.size() - 1 : kNone;
}

void Chain::addGroup(std::span<const int> members, float pad) {
    groups.push({groupPoints.size(), static_cast<int>(members.size()), pad});
    for (const int member : members) {
        if (member == kNone) continue;  // Memory ran out, and the caller will drop the chain.
        groupPoints.push(member);
        const bool extends = points[member].to != kNone;
        Point& carrier = points[extends ? points[member].to : member];
        carrier.pad = std::max(carrier.pad, pad + std::fabs(points[member].extra));
    }
}

float Chain::collectAnchors(int bone, bool& anyOffset) {
    float pad = -1;
    for (int i = 0; i < points.size(); ++i) {
        const Point& point = points[i];
        if (point.to != kNone || point.anchor.bone != bone) continue;
        pointOrder.push(i);
        const Vec3 offset = point.anchor.offset;
        if (bone == kNone) frameBounds.add(offset, point.pad);
        anyOffset |= offset != Vec3{};
        // The sum of the parts, since a sheared bone's axes are not at right angles.
        pad = std::max(pad,
                       point.pad + std::fabs(offset.x) + std::fabs(offset.y) + std::fabs(offset.z));
    }
    return pad;
}

bool Chain::finish(const Skeleton& skeleton, int aimBone) {
    bool anyOffset = false;
    collectAnchors(kNone, anyOffset);
    framePointsEnd = pointOrder.size();

    // A bone's ancestors have lower indices than it has.
    const auto carries = [&](int bone) {
        return std::ranges::any_of(points, [&](const Point& point) {
            int above = point.anchor.bone;
            while (above > bone) above = skeleton.parent[above];
            return above == bone;
        });
    };
    for (int bone = 0; bone < skeleton.size(); ++bone) {
        if (!carries(bone)) continue;
        anyOffset = false;
        const float pad = collectAnchors(bone, anyOffset);
        links.push({bone, kNone, 0, pointOrder.size(), anyOffset, bone == aimBone, pad});
    }
    for (Link& link : links) {
        const int parentBone = skeleton.parent[link.bone];
        Link* parent = findIf(links, [&](const Link& other) { return other.bone == parentBone; });
        if (!parent) continue;
        parent->turns = true;
        // The last child may overwrite its parent.
        const bool siblingFollows = std::any_of(&link + 1, links.end(), [&](const Link& other) {
            return skeleton.parent[other.bone] == parentBone;
        });
        link.parentSlot = parent->slot;
        link.slot = parent->slot + (siblingFollows ? 1 : 0);
        if (link.slot >= kMatrixSlots) return false;
    }
    for (int i = 0; i < points.size(); ++i) {
        if (points[i].to != kNone) pointOrder.push(i);
    }
    return true;
}

float Chain::reach(const Span& span, float boneScale) const {
    std::array<float, kMatrixSlots> distance{};
    std::array<float, kMatrixSlots> growth{};
    float furthest = 0;
    if (framePointsEnd > 0) {
        furthest = frameBounds.radius + std::max(frameBounds.top, -frameBounds.bottom);
    }
    for (const Link& link : links) {
        float squared = 0;
        float scale = 0;
        const auto include = [&](const Transform& bone) {
            squared = std::max(squared, riposte::dot(bone.translation, bone.translation));
            scale = std::max(scale, span.scaled ? largestMagnitude(bone.scale) : 1);
        };
        for (const PoseInterval* poses : {&span.pose, &span.blendTo}) {
            if (!poses->from) continue;
            include(boneAt(poses->from, poses->layout, link.bone));
            include(boneAt(poses->to, poses->layout, link.bone));
            if (!poses->cubic) continue;
            include(poses->cubic[link.bone].leaving);
            include(poses->cubic[link.bone].arriving);
        }
        const bool isRoot = link.parentSlot == kNone;
        const float parentGrowth = isRoot ? boneScale : growth[link.parentSlot];
        distance[link.slot] =
            (isRoot ? 0 : distance[link.parentSlot]) + parentGrowth * std::sqrt(squared);
        growth[link.slot] = parentGrowth * scale;
        if (link.pad >= 0) furthest = std::max(furthest, distance[link.slot] + link.pad);
    }
    return furthest;
}

}  // namespace riposte::detail
