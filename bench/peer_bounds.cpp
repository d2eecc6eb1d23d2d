#include "peer_bounds.h"

#include <cmath>
#include <numbers>

#include "require.h"

namespace riposte::bench {
namespace {

/// Metres, for what lies between two slices, two host poses or two whole degrees.
constexpr float kMargin = 0.02F;

Vec3 pointOf(const Anchor& anchor, std::span<const Transform> modelPose) {
    const Transform& bone = modelPose[anchor.bone];
    const Vec3 axis{bone.rotation.x, bone.rotation.y, bone.rotation.z};
    const Vec3 v = anchor.offset;
    return bone.translation + v + cross(axis, cross(axis, v) + v * bone.rotation.w) * 2;
}

}  // namespace

Facing Facing::ofYaw(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return {static_cast<float>(std::sin(radians)), static_cast<float>(std::cos(radians))};
}

PeerBounds::PeerBounds(const Kit& kit) : reach_(360) {
    std::vector<Vec3> headings(reach_.size());
    for (int degrees = 0; degrees < 360; ++degrees)
        headings[degrees] = Facing::ofYaw(degrees).toWorld({0, 0, 1});

    for (int move = 0; move < std::ssize(kit.moves()); ++move) {
        const int slices = kit.moves()[move].length;
        std::vector<Box>& boxes = forStep_.emplace_back(slices);
        for (int slice = 0; slice <= slices; ++slice) {
            const auto local = kit.pose({move, slice});
            std::vector<Transform> pose(local.begin(), local.end());
            require(toModelSpace(kit.model(), pose));
            Box box;
            for (const Capsule& limb : kit.hurtboxes()) {
                const float pad = limb.radius + kMargin;
                for (const Vec3 end : {pointOf(limb.a, pose), pointOf(limb.b, pose)}) {
                    box.add(Box{end, end}.grown(pad));
                    for (int h = 0; h < 360; ++h)
                        reach_[h] = std::max(reach_[h], dot(end, headings[h]) + pad);
                }
            }
            always_.add(box);
            // Each step that passes this slice, round the end of a loop too.
            for (int ago = 0; ago <= kSubSteps; ++ago)
                boxes[(slice - ago + slices) % slices].add(box);
        }
    }
}

Box PeerBounds::facing(Facing facing) const {
    const auto reach = [&](Vec3 direction) {
        const Vec3 local = facing.toActor(direction);
        return reach_[(std::lround(std::atan2(local.x, local.z) * 180 / std::numbers::pi) + 360) %
                      360];
    };
    return {{-reach({-1, 0, 0}), always_.lo.y, -reach({0, 0, -1})},
            {reach({1, 0, 0}), always_.hi.y, reach({0, 0, 1})}};
}

}  // namespace riposte::bench
