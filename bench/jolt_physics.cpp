// Jolt's broad phase and GJK cast, called directly. Going through PhysicsSystem would add locks,
// shape dispatch and a simulation step that this job does not need.
#include <Jolt/Jolt.h>

#include <Jolt/Geometry/GJKClosestPoint.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyManager.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuadTree.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <stdexcept>

#include "physics.h"

namespace riposte::bench {
namespace {

/// Moving a body only widens the nodes above it, so queries slow down until the next rebuild.
constexpr int kStepsBetweenRebuilds = 4;

constexpr float kCastTolerance = 0.001F;  // Metres. Half of what counts as an error.

JPH::Vec3 toJolt(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 fromJolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

/// A capsule without its radius, as GJK wants it.
struct Segment {
    JPH::Vec3 a;
    JPH::Vec3 b;

    // NOLINTNEXTLINE(readability-identifier-naming): Jolt calls it by this name.
    [[nodiscard]] JPH::Vec3 GetSupport(JPH::Vec3Arg direction) const {
        return direction.Dot(b - a) > 0 ? b : a;
    }
};

class Collector final : public JPH::CollideShapeBodyCollector {
public:
    explicit Collector(std::vector<int>& found) : found_(&found) {}
    void AddHit(const JPH::BodyID& body) override {
        found_->push_back(static_cast<int>(body.GetIndex()));
    }

private:
    std::vector<int>* found_;
};

class JoltPhysics final : public Physics {
public:
    explicit JoltPhysics(std::span<const Box> bodies) {
        layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        manager_.Init(static_cast<JPH::uint>(bodies.size()), 0, layers_);
        tree_.Init(&manager_, layers_);
        for (const Box& box : bodies) {
            const JPH::BodyCreationSettings settings(
                new JPH::BoxShape(toJolt((box.hi - box.lo) * 0.5F), 0), toJolt(box.centre()),
                JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, 0);
            JPH::Body* body = manager_.AllocateBody(settings);
            manager_.AddBody(body);  // Its index is the next one.
            bodies_.push_back(body);
            batch_.push_back(body->GetID());
        }
        const int count = static_cast<int>(batch_.size());
        tree_.AddBodiesFinalize(batch_.data(), count, tree_.AddBodiesPrepare(batch_.data(), count));
        tree_.Optimize();
    }

    void moveBodies(std::span<const Box> bodies, std::span<const int> moved) override {
        batch_.clear();
        for (const int index : moved) {
            bodies_[index]->SetPositionAndRotationInternal(toJolt(bodies[index].centre()),
                                                           JPH::Quat::sIdentity(), false);
            batch_.push_back(bodies_[index]->GetID());
        }
        tree_.NotifyBodiesAABBChanged(batch_.data(), static_cast<int>(batch_.size()), false);
        if (++steps_ % kStepsBetweenRebuilds != 0) return;
        // As PhysicsSystem::Update does it: only the nodes that changed are rebuilt.
        tree_.FrameSync();
        tree_.LockModifications();
        tree_.UpdateFinalize(tree_.UpdatePrepare());
        tree_.UnlockModifications();
    }

    void findBodies(const Box& box, std::vector<int>& found) override {
        Collector collector(found);
        tree_.CollideAABox({toJolt(box.lo), toJolt(box.hi)}, collector, {}, {});
    }

    bool cast(const MovingCapsule& blade, const MovingCapsule& limb, CastHit& hit) override {
        JPH::Vec3 onBlade = JPH::Vec3::sZero();
        JPH::Vec3 onLimb = JPH::Vec3::sZero();
        JPH::Vec3 axis = JPH::Vec3::sZero();
        if (!JPH::GJKClosestPoint().CastShape(
                JPH::Mat44::sIdentity(), toJolt(blade.travel - limb.travel), kCastTolerance,
                Segment{toJolt(blade.a), toJolt(blade.b)}, Segment{toJolt(limb.a), toJolt(limb.b)},
                blade.radius, limb.radius, hit.fraction, onBlade, onLimb, axis)) {
            return false;
        }
        hit.point = fromJolt(onLimb) + limb.travel * hit.fraction;
        hit.normal = fromJolt(-axis.NormalizedOr(JPH::Vec3::sAxisY()));
        return true;
    }

private:
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::BodyManager manager_;
    JPH::BroadPhaseQuadTree tree_;
    std::vector<JPH::Body*> bodies_;
    std::vector<JPH::BodyID> batch_;
    int steps_ = 0;
};

}  // namespace

std::unique_ptr<Physics> makeJolt(std::span<const Box> bodies) {
    if (!JPH::VerifyJoltVersionID()) {
        throw std::runtime_error("Jolt's library was built with other options than its headers");
    }
    JPH::RegisterDefaultAllocator();
    return std::make_unique<JoltPhysics>(bodies);
}

}  // namespace riposte::bench
