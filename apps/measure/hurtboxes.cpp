#include "measure/hurtboxes.h"

#include <algorithm>
#include <map>

namespace riposte::measure {
namespace {

// Shares of the character's height.
constexpr double kSmallestPart = 0.06;  ///< Across. Anything less counts with its parent.
constexpr double kThinnest = 0.015;
// The radii of a bare skeleton.
constexpr double kHeadRadius = 0.06, kTorsoRadius = 0.08, kLegRadius = 0.04, kArmRadius = 0.028;

constexpr std::size_t kMostHurtboxes = 32;

Vec3 narrow(Vector v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

class Fitter {
public:
    Fitter(const Character& character, const Anatomy& anatomy)
        : character_(character), anatomy_(anatomy), height_(character.height()) {
        for (const Bone& bone : character.model.bones) ++namesakes_[bone.name];
        if (anatomy.head >= 0) ends_.push_back(anatomy.head);
        for (const auto& limbs : {anatomy.arms, anatomy.legs}) {
            for (const std::optional<Limb>& limb : limbs) {
                if (limb) ends_.push_back(limb->end);
            }
        }
    }

    [[nodiscard]] std::map<int, CapsuleDef> aroundFlesh() const {
        std::vector<std::vector<Vector>> flesh = anatomy_.flesh;
        std::map<int, CapsuleDef> capsules;
        for (const int bone : leavesFirst()) {
            if (flesh[bone].empty()) continue;
            Bounds bounds;
            for (const Vector vertex : flesh[bone]) {
                bounds.add(character_.rest[bone].toLocal(vertex));
            }
            const int parent = character_.parentOf(bone), end = endAbove(bone);
            const bool small = end != bone && glm::length(bounds.size()) < kSmallestPart * height_;
            // The bones above the hips only carry the character about.
            if (small && character_.isUnder(anatomy_.hips, bone)) continue;
            if (parent >= 0 && (small || (end >= 0 && end != bone) || !canBeNamed(bone))) {
                flesh[parent].insert(flesh[parent].end(), flesh[bone].begin(), flesh[bone].end());
                continue;
            }
            const std::optional<CapsuleDef> limb =
                end < 0 ? alongBone(bone, flesh[bone]) : std::nullopt;
            capsules[bone] = limb.value_or(inBounds(bounds));
        }
        return capsules;
    }

    [[nodiscard]] std::map<int, CapsuleDef> aroundBones() const {
        std::map<int, CapsuleDef> capsules;
        std::map<int, Bounds> extremities;
        for (const int bone : leavesFirst()) {
            if (const int end = endAbove(bone); end >= 0) {
                extremities[end].add(character_.rest[end].toLocal(at(bone)));
                continue;
            }
            const int child = nextAfter(bone);
            if (child < 0 || !canBeNamed(bone) ||
                glm::distance(at(bone), at(child)) < 0.02 * height_) {
                continue;
            }
            if (bone != anatomy_.hips && character_.isUnder(anatomy_.hips, bone)) continue;
            capsules[bone].toBone = character_.nameOf(child);
            capsules[bone].radius = static_cast<float>(radiusOf(bone));
        }
        for (auto& [end, bounds] : extremities) {
            const Vector margin(end == anatomy_.head ? kHeadRadius : kArmRadius);
            const Vector centre = bounds.centre();
            bounds.add(centre - margin * height_);
            bounds.add(centre + margin * height_);
            if (canBeNamed(end)) capsules[end] = inBounds(bounds);
        }
        return capsules;
    }

private:
    [[nodiscard]] Vector at(int bone) const { return character_.rest[bone].at; }
    [[nodiscard]] bool canBeNamed(int bone) const {
        return namesakes_.at(character_.nameOf(bone)) == 1;
    }

    /// The head, hand or foot that the bone is part of, or -1.
    [[nodiscard]] int endAbove(int bone) const {
        for (const int end : ends_) {
            if (character_.isUnder(bone, end)) return end;
        }
        return -1;
    }

    [[nodiscard]] std::vector<int> leavesFirst() const {
        std::vector<int> bones, depths(character_.rest.size());
        for (int bone = 0; bone < std::ssize(depths); ++bone) {
            if (!anatomy_.isBody[bone]) continue;
            bones.push_back(bone);
            for (int up = bone; up >= 0; up = character_.parentOf(up)) ++depths[bone];
        }
        std::stable_sort(bones.begin(), bones.end(),
                         [&](int a, int b) { return depths[a] > depths[b]; });
        return bones;
    }

    /// The child that leads to the head, is a hand or a foot, or is the only one. Otherwise -1.
    [[nodiscard]] int nextAfter(int bone) const {
        int only = -1, count = 0;
        for (int child = 0; child < std::ssize(character_.rest); ++child) {
            if (character_.parentOf(child) != bone || !anatomy_.isBody[child]) continue;
            if (!canBeNamed(child)) continue;
            if (character_.isUnder(anatomy_.head, child) || endAbove(child) == child) return child;
            only = child;
            ++count;
        }
        return count == 1 ? only : -1;
    }

    [[nodiscard]] double radiusOf(int bone) const {
        if (character_.isUnder(anatomy_.head, bone)) {
            const bool isNeck = std::none_of(ends_.begin(), ends_.end(), [&](int end) {
                return end != anatomy_.head && character_.isUnder(end, bone);
            });
            return (isNeck ? kLegRadius : kTorsoRadius) * height_;
        }
        const bool inLeg =
            std::any_of(anatomy_.legs.begin(), anatomy_.legs.end(),
                        [&](const auto& leg) { return leg && character_.isUnder(leg->end, bone); });
        return (inLeg ? kLegRadius : kArmRadius) * height_;
    }

    /// From joint to joint, which leaves no gap as a limb bends. None for flesh of another shape.
    [[nodiscard]] std::optional<CapsuleDef> alongBone(int bone,
                                                      const std::vector<Vector>& flesh) const {
        const int child = nextAfter(bone);
        if (child < 0) return {};
        const Vector along = at(child) - at(bone);
        const double length = glm::length(along);
        if (!(length > 0)) return {};
        std::vector<double> distances;
        for (const Vector vertex : flesh) {
            const double share = glm::dot(vertex - at(bone), along) / (length * length);
            distances.push_back(
                glm::distance(vertex, at(bone) + along * std::clamp(share, 0.0, 1.0)));
        }
        // A buckle or a spike should not fatten the whole limb.
        const auto most = distances.begin() + std::ssize(distances) * 4 / 5;
        std::nth_element(distances.begin(), most, distances.end());
        if (*most > length) return {};
        CapsuleDef capsule;
        capsule.toBone = character_.nameOf(child);
        capsule.radius = static_cast<float>(std::max(*most, kThinnest * height_));
        return capsule;
    }

    /// Along the longest side of the box, and as thick as the mean of the other two.
    [[nodiscard]] CapsuleDef inBounds(const Bounds& bounds) const {
        const Vector size = bounds.size();
        const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
        const double radius =
            std::max((size.x + size.y + size.z - size[axis]) / 4, kThinnest * height_);
        const double length = std::max(size[axis] - 2 * radius, 0.0);
        Vector start = bounds.centre();
        start[axis] -= length / 2;
        CapsuleDef capsule;
        capsule.offset = narrow(start);
        capsule.axis = std::array{Axis::x, Axis::y, Axis::z}[axis];
        capsule.length = static_cast<float>(length);
        capsule.radius = static_cast<float>(radius);
        return capsule;
    }

    const Character& character_;
    const Anatomy& anatomy_;
    double height_;
    std::vector<int> ends_;
    std::map<std::string, int> namesakes_;
};

}  // namespace

std::vector<HurtboxDef> fitHurtboxes(const Character& character, const Anatomy& anatomy) {
    const Fitter fitter(character, anatomy);
    const std::map<int, CapsuleDef> capsules =
        character.figure.parts.empty() ? fitter.aroundBones() : fitter.aroundFlesh();

    // Each costs time in every sweep, so a rig with hundreds of bones keeps its thickest.
    std::vector<int> bones;
    bones.reserve(capsules.size());
    for (const auto& entry : capsules) bones.push_back(entry.first);
    std::stable_sort(bones.begin(), bones.end(),
                     [&](int a, int b) { return capsules.at(a).radius > capsules.at(b).radius; });
    bones.resize(std::min(bones.size(), kMostHurtboxes));
    const auto order = [&](int bone) {
        const bool onSpine = character.isUnder(anatomy.head, bone);
        return std::tuple(!onSpine, bone != anatomy.head, character.nameOf(bone));
    };
    std::sort(bones.begin(), bones.end(), [&](int a, int b) { return order(a) < order(b); });

    std::vector<HurtboxDef> hurtboxes;
    for (const int bone : bones) {
        HurtboxDef& hurtbox = hurtboxes.emplace_back();
        hurtbox.capsule = capsules.at(bone);
        hurtbox.capsule.bone = character.nameOf(bone);
        if (bone == anatomy.head && bones.size() > 1) hurtbox.multiplier = 2;
    }
    return hurtboxes;
}

}  // namespace riposte::measure
