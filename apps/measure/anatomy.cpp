#include "measure/anatomy.h"

#include <algorithm>
#include <cmath>

#include "measure/grips.h"
#include "measure/words.h"

namespace riposte::measure {
namespace {

constexpr Vector kUp{0, 1, 0};

// Shares of the character's height.
constexpr double kMidline = 0.03;  ///< How far to one side the spine may lie.
constexpr double kHighestAnkle = 0.1;

class Anatomist {
public:
    explicit Anatomist(const Character& character)
        : character_(character), height_(character.height()) {}

    Anatomy study() {
        findBody();
        if (body_.empty()) return anatomy_;
        findForward();
        findHead();
        for (const int side : {kRight, kLeft}) anatomy_.legs[side] = findLeg(side);
        findHips();
        for (const int side : {kRight, kLeft}) anatomy_.arms[side] = findArm(side);
        return anatomy_;
    }

private:
    [[nodiscard]] Vector at(int bone) const { return character_.rest[bone].at; }
    [[nodiscard]] double altitude(int bone) const { return at(bone).y - character_.bounds.low.y; }
    [[nodiscard]] double lengthTo(int bone) const {
        const int parent = character_.parentOf(bone);
        return parent < 0 ? 0 : glm::distance(at(bone), at(parent));
    }
    /// Metres from the midline towards that side.
    [[nodiscard]] double outwards(int bone, int side) const {
        const Vector left = glm::cross(kUp, anatomy_.forward);
        return glm::dot(at(bone) - character_.bounds.centre(), side == kLeft ? left : -left);
    }

    /// The body's bone with the highest score above 0, or -1. The first wins a tie.
    template <class Score>
    [[nodiscard]] int best(Score score) const {
        int winner = -1;
        double most = 0;
        for (const int bone : body_) {
            if (const double one = score(bone); one > most) {
                most = one;
                winner = bone;
            }
        }
        return winner;
    }

    /// A rig control moves no vertex. In a bare skeleton only its name gives it away.
    void findBody() {
        const import::Figure& figure = character_.figure;
        const int count = static_cast<int>(character_.rest.size());
        const bool hasSkin = std::any_of(figure.parts.begin(), figure.parts.end(),
                                         [](const auto& part) { return part.skinned; });
        anatomy_.flesh.resize(count);
        anatomy_.isBody.resize(count);
        for (const import::Figure::Part& part : figure.parts) {
            if (part.skinned != hasSkin) continue;
            for (std::size_t i = 0; i < part.vertices.size(); ++i) {
                const int bone = part.skinned ? part.bones[i] : part.node;
                if (bone >= 0) anatomy_.flesh[bone].push_back(character_.metres(part.vertices[i]));
            }
        }
        for (int bone = 0; bone < count; ++bone) {
            const bool counts =
                figure.parts.empty() ? !isControl(bone) : !anatomy_.flesh[bone].empty();
            if (!counts || isNamedAsSocket(character_, bone)) continue;
            for (int up = bone; up >= 0 && !anatomy_.isBody[up]; up = character_.parentOf(up)) {
                anatomy_.isBody[up] = true;
            }
        }
        for (int bone = 0; bone < count; ++bone) {
            if (anatomy_.isBody[bone]) body_.push_back(bone);
        }
    }

    [[nodiscard]] bool isControl(int bone) const {
        for (; bone >= 0; bone = character_.parentOf(bone)) {
            const bool isRoot = character_.parentOf(bone) < 0;
            if (!isRoot &&
                mentions(character_.nameOf(bone), {"ik", "pole", "target", "control", "ctrl"})) {
                return true;
            }
        }
        return false;
    }

    /// By the bones named left and right; failing those, the toes point forward.
    void findForward() {
        Vector left(0), toes(0);
        for (const int bone : body_) {
            const Vector from = at(bone) - character_.bounds.centre();
            if (mentions(character_.nameOf(bone), {"l", "left"})) left += from;
            if (mentions(character_.nameOf(bone), {"r", "right"})) left -= from;
            const int parent = character_.parentOf(bone);
            if (parent < 0 || altitude(parent) > kHighestAnkle * height_) continue;
            // A root on the floor is no ankle: only an ankle hangs from something higher.
            const int shin = character_.parentOf(parent);
            if (shin >= 0 && at(shin).y > at(parent).y) toes += at(bone) - at(parent);
        }
        const Vector forward = glm::length(left) > 0.1 * height_ ? glm::cross(left, kUp) : toes;
        if (std::hypot(forward.x, forward.z) < 0.02 * height_) return;
        anatomy_.forward = std::abs(forward.x) > std::abs(forward.z)
                               ? Vector(std::copysign(1.0, forward.x), 0, 0)
                               : Vector(0, 0, std::copysign(1.0, forward.z));
    }

    void findHead() {
        const auto isHead = [&](int bone) {
            return bone >= 0 && mentions(character_.nameOf(bone), {"head"});
        };
        int& head = anatomy_.head;
        head = best([&](int bone) { return isHead(bone) && !isHead(character_.parentOf(bone)); });
        if (head >= 0) return;
        head = best([&](int bone) {
            return std::abs(outwards(bone, kLeft)) < kMidline * height_ ? altitude(bone) : 0;
        });
        // The top of a bare skeleton marks the crown, and is no joint.
        if (head >= 0 && character_.figure.parts.empty() && altitude(head) > 0.99 * height_ &&
            character_.parentOf(head) >= 0) {
            head = character_.parentOf(head);
        }
    }

    /// Where the legs meet the spine. Feet may hang from the root, so it goes by the thighs.
    void findHips() {
        anatomy_.hips = anatomy_.head;
        for (int bone = anatomy_.head; bone >= 0; bone = character_.parentOf(bone)) {
            if (altitude(bone) > kHighestAnkle * height_) anatomy_.hips = bone;
        }
        if (anatomy_.hips < 0) return;
        for (std::optional<Limb>& leg : anatomy_.legs) {
            if (leg) leg->length = glm::distance(at(anatomy_.hips), at(leg->end));
        }
    }

    /// Of the flesh under `end`, or of the bones if there is none, in that bone's frame.
    [[nodiscard]] Bounds extentUnder(int end) const {
        Bounds flesh, bones;
        for (const int bone : body_) {
            if (!character_.isUnder(bone, end)) continue;
            bones.add(character_.rest[end].toLocal(at(bone)));
            for (const Vector vertex : anatomy_.flesh[bone]) {
                flesh.add(character_.rest[end].toLocal(vertex));
            }
        }
        return flesh.empty() ? bones : flesh;
    }

    [[nodiscard]] std::optional<Limb> findLeg(int side) const {
        const int ankle = best([&](int bone) {
            const bool fits =
                outwards(bone, side) > 0.01 * height_ && altitude(bone) < kHighestAnkle * height_;
            return fits ? height_ + altitude(bone) : 0;
        });
        if (ankle < 0) return {};
        Limb leg;
        leg.end = ankle;
        leg.striker = {ankle, extentUnder(ankle).centre() * 1.3};
        return leg;
    }

    /// The bones from the spine out to `bone`. None if they leave it at the hips or below.
    [[nodiscard]] std::vector<int> armTo(int bone) const {
        std::vector<int> chain;
        for (; bone >= 0 && !character_.isUnder(anatomy_.head, bone);
             bone = character_.parentOf(bone)) {
            chain.insert(chain.begin(), bone);
        }
        if (bone < 0 || bone == anatomy_.head || chain.size() < 2) return {};
        return altitude(chain.front()) > altitude(anatomy_.hips) + 0.08 * height_
                   ? chain
                   : std::vector<int>();
    }

    [[nodiscard]] std::optional<Limb> findArm(int side) const {
        if (anatomy_.head < 0) return {};
        const int fingertip = best([&](int bone) {
            double length = 0;
            if (outwards(bone, side) < kMidline * height_) return length;
            for (const int link : armTo(bone)) length += lengthTo(link);
            return length;
        });
        if (fingertip < 0) return {};

        // The wrist ends the last of the long bones. Those of the hand are much shorter.
        const std::vector<int> chain = armTo(fingertip);
        double longest = 0;
        for (std::size_t i = 1; i < chain.size(); ++i) {
            longest = std::max(longest, lengthTo(chain[i]));
        }
        std::size_t wrist = chain.size() - 1;
        while (wrist > 1 && lengthTo(chain[wrist]) < 0.55 * longest) --wrist;

        Limb arm;
        arm.end = chain[wrist];
        arm.length = lengthTo(chain[wrist]) + (wrist > 1 ? lengthTo(chain[wrist - 1]) : 0);
        arm.striker = {arm.end, extentUnder(arm.end).centre()};
        arm.grip = findGrip(character_, anatomy_, arm);
        if (!anatomy_.isBody[arm.grip.point.bone]) arm.striker = {arm.grip.point.bone, Vector(0)};
        return arm;
    }

    const Character& character_;
    double height_;
    Anatomy anatomy_;
    std::vector<int> body_;
};

}  // namespace

Anatomy findAnatomy(const Character& character) { return Anatomist(character).study(); }

}  // namespace riposte::measure
