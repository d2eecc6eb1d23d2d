// A program for the kernels: the bones to pose, and the points on them whose paths are wanted.
#pragma once

#include "math/array.h"
#include "math/names.h"
#include "motion/skeleton.h"
#include "motion/span.h"

namespace riposte::detail {

/// Bones on the way from the root that have further children still to come. A humanoid needs 3.
inline constexpr int kMatrixSlots = 32;

/// A point that rides a bone.
struct Anchor {
    int bone = kNone;  ///< A kept bone, or kNone for the actor's own frame.
    Vec3 offset;       ///< Metres along the bone's axes, whatever the bone's scale.
    friend bool operator==(const Anchor&, const Anchor&) = default;
};

class Chain {
public:
    struct Link {
        int bone;
        int parentSlot;  ///< Where its parent's matrices are, or kNone.
        int slot;        ///< Where its own go.
        int pointsEnd;   ///< Its anchors end here in pointOrder.
        bool turns;      ///< Whether anything depends on its rotation.
        bool aims;       ///< Whether the pitch turns it.
        float pad;       ///< How far its points and their padding reach from its origin, or < 0.
    };
    /// An anchor, or the point `extra` past point `to` on the line from point `from`.
    struct Point {
        Anchor anchor;
        int from = kNone;
        int to = kNone;
        float extra = 0;
        float pad = 0;  ///< The largest of its groups'.
        friend bool operator==(const Point&, const Point&) = default;
    };
    /// Points that are bounded together.
    struct Group {
        int first;  ///< In groupPoints.
        int count;
        float pad;  ///< Metres around them.
        friend bool operator==(const Group&, const Group&) = default;
    };

    explicit Chain(Memory& memory);

    /// These return the point's index. Equal anchors are one point.
    int addAnchor(const Anchor& anchor);
    int addExtension(int from, int to, float extra);
    void addGroup(std::span<const int> members, float pad);
    /// Comes last. False if the skeleton branches too deeply for kMatrixSlots.
    bool finish(const Skeleton& skeleton, int aimBone);

    /// No padded point is ever further than this from the actor's position, in metres at an actor
    /// scale of 1. Loose, but needs no posing.
    [[nodiscard]] float reach(const Span& span, float boneScale) const;

    /// How far into a pose it reads.
    [[nodiscard]] std::size_t poseBytes(Layout layout) const {
        return links.empty() ? 0 : bytesOf(layout) * (links.back().bone + std::size_t{1});
    }

    Array<Link> links;
    Array<Point> points;
    Array<int> pointOrder;  ///< The actor frame's anchors, then each link's, then extensions.
    Array<Group> groups;
    Array<int> groupPoints;
    int framePointsEnd = 0;
    Cylinder frameBounds;  ///< Of the padded points in the actor's frame.

private:
    float collectAnchors(int bone, bool& anyOffset);
};

}  // namespace riposte::detail
