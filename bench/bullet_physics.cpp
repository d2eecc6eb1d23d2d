// Bullet's box tree and GJK, called directly. A btCollisionWorld would also keep every pair of
// overlapping fighters, which this job does not need.
#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btSubSimplexConvexCast.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include "physics.h"

namespace riposte::bench {
namespace {

btVector3 toBullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btDbvtVolume toBullet(const Box& box) {
    return btDbvtVolume::FromMM(toBullet(box.lo), toBullet(box.hi));
}

class Collector final : public btDbvt::ICollide {
public:
    explicit Collector(std::vector<int>& found) : found_(&found) {}
    void Process(const btDbvtNode* leaf) override { found_->push_back(leaf->dataAsInt); }

private:
    std::vector<int>* found_;
};

struct PlacedCapsule {
    explicit PlacedCapsule(const MovingCapsule& capsule)
        : shape(capsule.radius, length(capsule.b - capsule.a)) {
        const btVector3 y = toBullet(unitOr(capsule.b - capsule.a, {0, 1, 0}));
        btVector3 x;
        btVector3 z;
        btPlaneSpace1(y, z, x);
        from = btTransform(btMatrix3x3(x, y, z).transpose(),
                           toBullet(lerp(capsule.a, capsule.b, 0.5F)));
        to = btTransform(from.getBasis(), from.getOrigin() + toBullet(capsule.travel));
    }

    btCapsuleShape shape;
    btTransform from;
    btTransform to;
};

class BulletPhysics final : public Physics {
public:
    explicit BulletPhysics(std::span<const Box> bodies) {
        for (const Box& box : bodies) {
            btDbvtNode* leaf = tree_.insert(toBullet(box), nullptr);
            leaf->dataAsInt = static_cast<int>(leaves_.size());
            leaves_.push_back(leaf);
        }
        tree_.optimizeTopDown();
    }

    void moveBodies(std::span<const Box> bodies, std::span<const int> moved) override {
        for (const int index : moved) {
            btDbvtVolume volume = toBullet(bodies[index]);
            tree_.update(leaves_[index], volume);
        }
    }

    void findBodies(const Box& box, std::vector<int>& found) override {
        Collector collector(found);
        tree_.collideTVNoStackAlloc(tree_.m_root, toBullet(box), stack_, collector);
    }

    bool cast(const MovingCapsule& blade, const MovingCapsule& limb, CastHit& hit) override {
        const PlacedCapsule a(blade);
        const PlacedCapsule b(limb);
        btConvexCast::CastResult result;
        result.m_fraction = hit.fraction;
        // Or it drops a touch that is not closing, as one that is there from the start is not.
        result.m_allowedPenetration = -BT_LARGE_FLOAT;
        btSubsimplexConvexCast caster(&a.shape, &b.shape, &simplex_);
        if (!caster.calcTimeOfImpact(a.from, a.to, b.from, b.to, result) ||
            result.m_fraction >= hit.fraction) {
            return false;
        }
        hit = {result.m_fraction, fromBullet(result.m_hitPoint), fromBullet(result.m_normal)};
        return true;
    }

private:
    btDbvt tree_;
    std::vector<btDbvtNode*> leaves_;
    btNodeStack stack_;
    btVoronoiSimplexSolver simplex_;
};

}  // namespace

std::unique_ptr<Physics> makeBullet(std::span<const Box> bodies) {
    return std::make_unique<BulletPhysics>(bodies);
}

}  // namespace riposte::bench
