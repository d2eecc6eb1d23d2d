#include "brute_force.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace riposte::bench {
namespace {

using Vector = glm::dvec3;

constexpr double kBand = 0.002;  // Metres.

/// Samples are 1/96,000 s apart, in which the fastest blade moves 0.7 mm.
constexpr int kSamplesPerSlice = 200;

/// m/s. No blade and limb close faster than 100, so a wide gap rules out the next samples.
constexpr double kSpeedLimit = 150;

/// Metres between two fighters' feet beyond which they cannot touch: 2.4 of blade, 1.3 of limb.
constexpr double kReach = 4;

Vector widen(Vec3 v) { return {v.x, v.y, v.z}; }
Vector widen(Position p) { return {p.x, p.y, p.z}; }
glm::dquat widen(Quat q) { return glm::normalize(glm::dquat(q.w, q.x, q.y, q.z)); }

struct Frame {
    glm::dquat rotation;
    Vector origin;
};

struct Segment {
    Vector a, b;
};

double distance(Vector point, const Segment& segment) {
    const Vector along = segment.b - segment.a;
    const double u = glm::dot(point - segment.a, along) / glm::dot(along, along);
    return glm::distance(point, segment.a + along * std::clamp(u, 0.0, 1.0));
}

/// The nearest points are at an end of one segment, or else inside both. Neither may be a point.
double distance(const Segment& p, const Segment& q) {
    const Vector normal = glm::cross(p.b - p.a, q.b - q.a);
    const double area = glm::dot(normal, normal);
    if (area > 1e-18) {
        const double s = glm::dot(glm::cross(q.a - p.a, q.b - q.a), normal) / area;
        const double t = glm::dot(glm::cross(q.a - p.a, p.b - p.a), normal) / area;
        if (s > 0 && s < 1 && t > 0 && t < 1) {
            return std::fabs(glm::dot(q.a - p.a, normal)) / std::sqrt(area);
        }
    }
    return std::min({distance(p.a, q), distance(p.b, q), distance(q.a, p), distance(q.b, p)});
}

/// One fighter's bones in the world. Its clips are linear, keyed together, and without scale.
class Figure {
public:
    Figure(const Battle& battle, Poses poses, int fighter)
        : battle_(&battle), poses_(poses), fighter_(fighter) {}

    /// `part` is how far through the slice, from 0 to 1.
    [[nodiscard]] Vector place(int slice, double part) const {
        const int step = slice / kSubSteps;
        const Vector start = widen(battle_->placeAt(fighter_, step));
        if (poses_ == Poses::host && battle_->wrapsAt(fighter_, step + 1)) return start;
        const double seconds = (slice % kSubSteps + part) / kSlicesPerSecond;
        return start + widen(battle_->fighters()[fighter_].velocity) * seconds;
    }

    void pose(int slice, double part) {
        if (poses_ == Poses::host) {
            blendHostPoses(slice, part);
        } else {
            sampleKeys(battle_->playingAt(fighter_, slice), part);
        }
        const double yaw = glm::radians(battle_->fighters()[fighter_].yaw);
        const Frame actor{glm::angleAxis(yaw, Vector(0, 1, 0)), place(slice, part)};
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            const int parent = battle_->kit().model().bones[i].parent;  // It comes before `i`.
            const Frame& above = parent < 0 ? actor : frames_[parent];
            frames_[i] = {above.rotation * frames_[i].rotation,
                          above.origin + above.rotation * frames_[i].origin};
        }
    }

    [[nodiscard]] Segment segment(const Capsule& capsule) const {
        const auto point = [&](const Anchor& anchor) {
            const Frame& frame = frames_[anchor.bone];
            return frame.origin + frame.rotation * widen(anchor.offset);
        };
        return {point(capsule.a), point(capsule.b)};
    }

private:
    void blendHostPoses(int slice, double part) {
        const int step = slice / kSubSteps;
        const int next = battle_->cutsIn(fighter_, step) ? step : step + 1;
        const auto from = battle_->kit().pose(battle_->playingAt(fighter_, step * kSubSteps));
        const auto to = battle_->kit().pose(battle_->playingAt(fighter_, next * kSubSteps));
        const double u = (slice % kSubSteps + part) / kSubSteps;
        frames_.clear();
        for (std::size_t i = 0; i < from.size(); ++i) {
            frames_.push_back({glm::slerp(widen(from[i].rotation), widen(to[i].rotation), u),
                               glm::mix(widen(from[i].translation), widen(to[i].translation), u)});
        }
    }

    void sampleKeys(Playing playing, double part) {
        frames_.clear();
        for (const Bone& bone : battle_->kit().model().bones) {
            frames_.push_back({widen(bone.rest.rotation), widen(bone.rest.translation)});
        }
        const Clip& clip = *battle_->kit().moves()[playing.move].clip;
        const std::vector<float>& times = clip.channels[0].times;
        const double time = (playing.slice + part) / kSlicesPerSecond;
        const auto key =
            std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin() - 1;
        const double u = (time - times[key]) / (times[key + 1] - times[key]);
        for (const Channel& channel : clip.channels) {
            if (channel.property == Property::rotation) {
                const float* v = &channel.values[key * 4];
                frames_[channel.bone].rotation = glm::slerp(widen(Quat{v[0], v[1], v[2], v[3]}),
                                                            widen(Quat{v[4], v[5], v[6], v[7]}), u);
            } else {
                const float* v = &channel.values[key * 3];
                frames_[channel.bone].origin =
                    glm::mix(Vector(v[0], v[1], v[2]), Vector(v[3], v[4], v[5]), u);
            }
        }
    }

    const Battle* battle_;
    Poses poses_;
    int fighter_;
    std::vector<Frame> frames_;
};

/// The least gap between surfaces while the window is open. Exact only inside the band.
double leastGap(const Battle& battle, Poses poses, const Swing& swing, int target) {
    const Capsule& strike = battle.kit().moves()[swing.move].strike;
    Figure attacker(battle, poses, swing.fighter);
    Figure victim(battle, poses, target);
    double least = std::numeric_limits<double>::infinity();
    // Anything may jump between two slices, so each is sampled from its own start.
    for (int slice = swing.opens; slice < swing.closes; ++slice) {
        if (glm::distance(attacker.place(slice, 0), victim.place(slice, 0)) > kReach) continue;
        for (int sample = 0; sample <= kSamplesPerSlice;) {
            const double part = static_cast<double>(sample) / kSamplesPerSlice;
            attacker.pose(slice, part);
            victim.pose(slice, part);
            const Segment blade = attacker.segment(strike);
            double gap = std::numeric_limits<double>::infinity();
            for (const Capsule& limb : battle.kit().hurtboxes()) {
                gap = std::min(gap,
                               distance(blade, victim.segment(limb)) - strike.radius - limb.radius);
            }
            least = std::min(least, gap);
            if (least <= -kBand) return least;
            const double clearFor = (gap - kBand) / kSpeedLimit;
            sample += std::max(1, static_cast<int>(clearFor * kSlicesPerSecond * kSamplesPerSlice));
        }
    }
    return least;
}

/// Those who are within reach at the start of some step of the window, or nearly so.
std::set<int> bystanders(const Battle& battle, const Swing& swing) {
    std::set<int> near;
    for (int step = swing.opens / kSubSteps; step * kSubSteps < swing.closes; ++step) {
        const Vector attacker = widen(battle.placeAt(swing.fighter, step));
        for (int other = 0; other < std::ssize(battle.fighters()); ++other) {
            const double apart = glm::distance(attacker, widen(battle.placeAt(other, step)));
            if (apart < kReach + 0.5 && other != swing.fighter) near.insert(other);
        }
    }
    return near;
}

}  // namespace

BruteForce::BruteForce(const Battle& battle, Poses poses, int swings) {
    std::vector<int> whole;
    for (int index = 0; index < std::ssize(battle.swings()); ++index) {
        if (battle.swings()[index].closes < battle.steps() * kSubSteps) whole.push_back(index);
    }
    const std::size_t count = std::min<std::size_t>(swings, whole.size());
    for (std::size_t i = 0; i < count; ++i) sample_.insert(whole[i * whole.size() / count]);

    for (const int index : sample_) {
        const Swing& swing = battle.swings()[index];
        for (const int target : bystanders(battle, swing)) {
            const double gap = leastGap(battle, poses, swing, target);
            if (gap <= -kBand) required_.insert({index, target});
            if (gap <= kBand) allowed_.insert({index, target});
        }
    }
}

Errors BruteForce::judge(std::span<const Hit> reported) const {
    Errors errors{.missed = trueHits()};
    std::set<Hit> seen;
    for (const Hit& hit : reported) {
        if (!sample_.contains(hit.swing)) continue;
        if (!allowed_.contains(hit) || !seen.insert(hit).second) {
            ++errors.falseHits;
        } else if (required_.contains(hit)) {
            --errors.missed;
        }
    }
    return errors;
}

}  // namespace riposte::bench
