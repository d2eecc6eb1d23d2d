#include "poser.h"

#include <algorithm>
#include <cmath>

namespace riposte::godot {
namespace {

/// Seconds. A key this near a tick's end adds nothing to the tick's own pose.
constexpr double kNearEnd = 1e-6;
/// Of the cosine of half an angle: about half a degree.
constexpr float kSameRotation = 1e-5F;
/// A tick shows less than one whole pass of a loop, which can lie across two.
constexpr int kMostPasses = 2;

Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
float likeness(Quat a, Quat b) { return std::abs(dot(a, b)); }

Quat slerp(Quat a, Quat b, float share) {
    const float angle = std::acos(std::min(1.0F, likeness(a, b)));
    const bool close = angle < 1e-3F;
    const float ofA = close ? 1 - share : std::sin((1 - share) * angle) / std::sin(angle);
    const float ofB =
        std::copysign(close ? share : std::sin(share * angle) / std::sin(angle), dot(a, b));
    return {ofA * a.x + ofB * b.x, ofA * a.y + ofB * b.y, ofA * a.z + ofB * b.z,
            ofA * a.w + ofB * b.w};
}

Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
float squared(Vec3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }
Vec3 lerp(Vec3 a, Vec3 b, float share) {
    return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share), std::lerp(a.z, b.z, share)};
}

/// One property of one bone at the two ends of a tick.
template <class T>
struct Ends {
    T from, to;
};

// A blend or a modifier sets the skeleton off from the clip. These two carry that offset along
// the clip's path, unless it changes more than the bone does: then the clip is not what moves it.

Quat follow(Ends<Quat> shown, Ends<Quat> clip, Quat key, float share) {
    const Ends<Quat> offset{shown.from * inverse(clip.from), shown.to * inverse(clip.to)};
    if (likeness(offset.from, offset.to) + kSameRotation < likeness(shown.from, shown.to)) {
        return slerp(shown.from, shown.to, share);
    }
    return slerp(offset.from, offset.to, share) * key;
}

Vec3 follow(Ends<Vec3> shown, Ends<Vec3> clip, Vec3 key, float share) {
    const Ends<Vec3> offset{shown.from - clip.from, shown.to - clip.to};
    if (squared(offset.to - offset.from) > squared(shown.to - shown.from) + 1e-8F) {
        return lerp(shown.from, shown.to, share);
    }
    return lerp(offset.from, offset.to, share) + key;
}

void sample(const Arc& arc, double seconds, std::vector<Transform>& pose) {
    if (arc.loop > 0 && (seconds < 0 || seconds > arc.loop)) {
        seconds -= std::floor(seconds / arc.loop) * arc.loop;
    }
    pose.resize(arc.model.bones.size());
    sampleClip(arc.model, arc.model.clips.front(), seconds, pose);
}

/// The keys that the playback passes over, in the order that it does.
std::vector<double> keysPassed(const Playback& playback) {
    const Arc& arc = *playback.arc;
    const double low = std::min(playback.from, playback.to) + kNearEnd;
    const double high = std::max(playback.from, playback.to) - kNearEnd;
    const double first = arc.loop > 0 ? std::floor(low / arc.loop) * arc.loop : 0;
    std::vector<double> passed;
    for (int pass = 0; pass < (arc.loop > 0 ? kMostPasses : 1); ++pass) {
        const double start = first + pass * arc.loop;
        for (auto key = std::ranges::upper_bound(arc.keys, low - start);
             key != arc.keys.end() && start + *key < high; ++key) {
            if (passed.empty() || start + *key > passed.back() + kNearEnd) {
                passed.push_back(start + *key);
            }
        }
    }
    if (playback.to < playback.from) std::ranges::reverse(passed);
    return passed;
}

struct SkeletonMethods {
    // Godot knows a method by the hash of its signature, from --dump-extension-api.
    const void* count = find("get_bone_count", 3905245786);
    const void* position = find("get_bone_pose_position", 711720468);
    const void* rotation = find("get_bone_pose_rotation", 476865136);
    const void* scale = find("get_bone_pose_scale", 711720468);

    static const void* find(const char* method, std::int64_t hash) {
        const Name className("Skeleton3D");
        const Name methodName(method);
        return engine.findMethod(&className, &methodName, hash);
    }
};

}  // namespace

Result<Arc> makeArc(const Model& rig, const Kind& kind, const Value& description) {
    Arc arc{.model = {.bones = rig.bones}, .loop = description["loop"].number()};
    Clip clip{.name = description["name"].text()};
    for (const Value& track : description["tracks"].items()) {
        const auto bone = static_cast<std::size_t>(track["bone"].integer());
        if (bone >= kind.skeletonBones.size()) continue;
        Channel channel{
            .bone = kind.skeletonBones[bone],
            .property = static_cast<Property>(std::clamp(track["property"].integer(), 0, 2)),
            .times = track["times"].floats(),
            .values = track["values"].floats()};
        arc.keys.insert(arc.keys.end(), channel.times.begin(), channel.times.end());
        clip.channels.push_back(std::move(channel));
    }
    arc.model.clips.push_back(std::move(clip));
    if (Status valid = validateModel(arc.model); !valid) return valid;
    std::ranges::sort(arc.keys);
    arc.keys.erase(std::unique(arc.keys.begin(), arc.keys.end()), arc.keys.end());
    return arc;
}

Poser::Poser(const Model& rig, const Kind& kind, std::span<const int> needed, const Value& skeleton)
    : mounts_(kind.mounts) {
    if (skeleton.type() == Type::object && skeleton.call("is_class", {"Skeleton3D"}).flag()) {
        skeleton_ = engine.instanceIdOf(&skeleton);
    }
    for (const Bone& bone : rig.bones) captured_.push_back(bone.rest);
    for (std::int64_t i = 0; i < std::ssize(kind.skeletonBones); ++i) {
        const int bone = kind.skeletonBones[i];
        if (std::ranges::count(needed, bone) != 0) links_.push_back({i, bone});
    }
}

void Poser::capture() {
    static const SkeletonMethods methods;
    void* skeleton = engine.objectFromId(skeleton_);
    if (skeleton == nullptr) return;
    std::int64_t count = 0;
    engine.callMethod(methods.count, skeleton, nullptr, &count);
    for (const Link& link : links_) {
        if (link.inSkeleton >= count) break;
        const void* index = &link.inSkeleton;
        Transform& bone = captured_[link.inModel];
        engine.callMethod(methods.rotation, skeleton, &index, &bone.rotation);
        engine.callMethod(methods.position, skeleton, &index, &bone.translation);
        engine.callMethod(methods.scale, skeleton, &index, &bone.scale);
    }
}

void Poser::setMounts(const std::vector<Value>& transforms) {
    for (std::size_t i = 0; i < std::min(transforms.size(), mounts_.size()); ++i) {
        if (!transforms[i].isNull()) captured_[mounts_[i]] = transforms[i].transform();
    }
}

Status Poser::give(World& world, ActorId actor, double seconds, const Playback& playback,
                   bool cut) {
    if (last_.empty()) {
        if (Status first = world.setPose(actor, world.now(), captured_, {.cut = true}); !first) {
            return first;
        }
        last_ = captured_;
    }
    if (playback.arc != nullptr && !cut) {
        if (Status given = giveArc(world, actor, seconds, playback); !given) return given;
    }
    // With no arc to tell a blend from a snap, a new animation is taken to be a snap.
    cut = cut || (playback.begins && playback.arc == nullptr);
    Status given = world.setPose(actor, world.now() + seconds, captured_, {.cut = cut});
    if (given) last_ = captured_;
    return given;
}

/// By a vote of the bones that the clip turns, since a modifier may have hold of a few.
bool Poser::showsUnblended(const Arc& arc) const {
    int votes = 0;
    for (const Channel& channel : arc.model.clips.front().channels) {
        const int i = channel.bone;
        if (channel.property != Property::rotation) continue;
        if (std::ranges::find(links_, i, &Link::inModel) == links_.end()) continue;
        if (likeness(captured_[i].rotation, atTo_[i].rotation) < 1 - kSameRotation) {
            --votes;
        } else if (likeness(last_[i].rotation, atFrom_[i].rotation) < 1 - kSameRotation) {
            ++votes;
        }
    }
    return votes >= 0;
}

Status Poser::giveArc(World& world, ActorId actor, double seconds, const Playback& playback) {
    const Arc& arc = *playback.arc;
    const std::vector<double> keys = keysPassed(playback);
    if (keys.empty() && !playback.begins) return {};
    sample(arc, playback.from, atFrom_);
    sample(arc, playback.to, atTo_);

    if (playback.begins && showsUnblended(arc)) {
        for (const Link& link : links_) {
            const int i = link.inModel;
            const Transform& shown = captured_[i];
            last_[i] = {shown.rotation * inverse(atTo_[i].rotation) * atFrom_[i].rotation,
                        shown.translation - atTo_[i].translation + atFrom_[i].translation,
                        shown.scale - atTo_[i].scale + atFrom_[i].scale};
        }
        if (Status cut = world.setPose(actor, world.now(), last_, {.cut = true}); !cut) return cut;
    }

    between_ = captured_;
    for (const double key : keys) {
        const double exactShare = (key - playback.from) / (playback.to - playback.from);
        const auto share = static_cast<float>(exactShare);
        sample(arc, key, atKey_);
        const auto mix = [&](int i) {
            const auto mixed = [&](auto Transform::*part) {
                return follow({last_[i].*part, captured_[i].*part},
                              {atFrom_[i].*part, atTo_[i].*part}, atKey_[i].*part, share);
            };
            between_[i] = {mixed(&Transform::rotation), mixed(&Transform::translation),
                           mixed(&Transform::scale)};
        };
        for (const Link& link : links_) mix(link.inModel);
        for (const int mount : mounts_) mix(mount);
        Status given = world.setPose(actor, world.now() + exactShare * seconds, between_);
        if (!given) return given;
    }
    return {};
}

}  // namespace riposte::godot
