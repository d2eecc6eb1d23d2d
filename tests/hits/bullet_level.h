// Bullet as the host's physics: boxes behind a ray cast and a convex sweep.
#pragma once

#include <btBulletCollisionCommon.h>

#include <deque>
#include <string>

#include "riposte/actor.h"
#include "riposte/host.h"

namespace riposte::hits {

class BulletLevel : public HostLevel {
public:
    void addBox(const PieceDef& piece) {
        Box& box = boxes_.emplace_back(piece);
        box.object.setCollisionShape(&box.shape);
        box.object.setWorldTransform(
            btTransform(btQuaternion({0, 1, 0}, btRadians(static_cast<btScalar>(piece.yaw))),
                        toBullet(piece.at)));
        box.object.setUserPointer(&box.surface);
        world_.addCollisionObject(&box.object);
    }

    std::optional<LevelHit> castRay(Position from, Position to) override {
        btCollisionWorld::ClosestRayResultCallback hit(toBullet(from), toBullet(to));
        world_.rayTest(toBullet(from), toBullet(to), hit);
        if (!hit.hasHit()) return std::nullopt;
        return hitOf(hit, *hit.m_collisionObject);
    }

    std::optional<LevelHit> castCapsule(Position a, Position b, float radius,
                                        Vec3 travel) override {
        const btVector3 axis = toBullet(b) - toBullet(a);
        const btCapsuleShape capsule(radius, axis.length());
        const btQuaternion turn = axis.fuzzyZero() ? btQuaternion::getIdentity()
                                                   : shortestArcQuat({0, 1, 0}, axis.normalized());
        const btVector3 from = toBullet(a) + axis / 2;
        const btVector3 to = from + toBullet(travel);
        btCollisionWorld::ClosestConvexResultCallback hit(from, to);
        world_.convexSweepTest(&capsule, btTransform(turn, from), btTransform(turn, to), hit);
        if (!hit.hasHit()) return std::nullopt;
        return hitOf(hit, *hit.m_hitCollisionObject);
    }

private:
    struct Box {
        explicit Box(const PieceDef& piece)
            : shape(toBullet(piece.size) / 2), surface(piece.surface) {}
        btBoxShape shape;
        btCollisionObject object;
        std::string surface;
    };

    template <class Point>
    static btVector3 toBullet(Point p) {
        return {static_cast<btScalar>(p.x), static_cast<btScalar>(p.y), static_cast<btScalar>(p.z)};
    }

    template <class Callback>
    static LevelHit hitOf(const Callback& hit, const btCollisionObject& object) {
        const btVector3& point = hit.m_hitPointWorld;
        const btVector3& normal = hit.m_hitNormalWorld;
        return {hit.m_closestHitFraction,
                {point.x(), point.y(), point.z()},
                {normal.x(), normal.y(), normal.z()},
                *static_cast<const std::string*>(object.getUserPointer())};
    }

    std::deque<Box> boxes_;  // Before the world, which reads them as it is destroyed.
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace riposte::hits
