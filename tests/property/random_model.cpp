#include "property/random_model.h"

#include <array>
#include <numeric>
#include <utility>

namespace riposte::property {
namespace {

constexpr double kWidestTurn = 170;

Quaternion turnBy(Random& random, const ModelStyle& style, double degrees) {
    const Vector axis =
        style.upright ? Vector{0, random.oneOf({-1.0, 1.0}), 0} : random.direction();
    return turn(axis, degrees);
}

double randomAngle(Random& random) {
    if (random.chance(0.15)) return kWidestTurn;
    return random.chance(0.1) ? random.oneOf({0.0, 0.01}) : random.between(0, 90);
}

Vector randomScale(Random& random, const ModelStyle& style) {
    if (style.rigid) return {1, 1, 1};
    const Vector scale = random.inCube(0.65, 1.45);
    return style.evenScales ? Vector{scale.x, scale.x, scale.x} : scale;
}

Vec3 randomMirror(Random& random, const ModelStyle& style) {
    const auto sign = [&] { return random.oneOf({1.0F, -1.0F}); };
    const float x = sign();
    return style.evenScales ? Vec3{x, x, x} : Vec3{x, sign(), sign()};
}

Vec3 withSignsOf(Vec3 signs, Vec3 v) {
    return {signs.x < 0 ? -v.x : v.x, signs.y < 0 ? -v.y : v.y, signs.z < 0 ? -v.z : v.z};
}

void mirrorBone(Model& model, int bone, Vec3 signs) {
    Vec3& rest = model.bones[bone].rest.scale;
    rest = withSignsOf(signs, rest);
    const std::array factors{signs.x, signs.y, signs.z};
    for (Clip& clip : model.clips) {
        for (Channel& channel : clip.channels) {
            if (channel.bone != bone || channel.property != Property::scale) continue;
            for (std::size_t i = 0; i < channel.values.size(); ++i)
                channel.values[i] *= factors[i % 3];
        }
    }
}

Vector randomTranslation(Random& random, const ModelStyle& style) {
    return random.within(0.35 / style.unit);
}

/// Channels seldom share their key times, and some start late or have a single key.
std::vector<float> randomKeyTimes(Random& random, double length) {
    const bool baked = random.chance(0.2);
    std::vector<float> times;
    double time = baked || random.chance(0.7) ? 0 : random.between(0.01, length);
    do {
        times.push_back(static_cast<float>(time));
        time += baked ? 1.0 / 30 : random.between(0.03, 0.25);
    } while (time < length);
    return times;
}

/// The change that a tangent would make over the longest span between keys.
Quaternion randomTangent(Random& random, const ModelStyle& style, Property property) {
    switch (property) {
        case Property::rotation: {
            const Quaternion direction = randomRotation(random, style);
            return direction * random.between(-1, 1);
        }
        case Property::translation: return {randomTranslation(random, style) * 3, 0};
        case Property::scale: return {randomScale(random, style) - Vector{1, 1, 1}, 0};
    }
    return {};
}

Channel randomChannel(Random& random, const ModelStyle& style, Channel channel) {
    channel.interpolation =
        random.oneOf({Interpolation::linear, Interpolation::linear, Interpolation::linear,
                      Interpolation::cubic, Interpolation::cubic, Interpolation::step});
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const auto append = [&](Quaternion value) {
        const Quat q = narrow(value);
        channel.values.insert(channel.values.end(), {q.x, q.y, q.z});
        if (channel.property == Property::rotation) channel.values.push_back(q.w);
    };
    Quaternion value = randomRotation(random, style);
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
        if (channel.property == Property::rotation) {
            const double angle = randomAngle(random);
            value = value * turnBy(random, style, angle);
            // A spline between nearly opposite quaternions would pass through zero.
            if (random.chance(0.3) && (!cubic || angle == kWidestTurn)) value = value * -1;
        } else {
            value.v = channel.property == Property::scale ? randomScale(random, style)
                                                          : randomTranslation(random, style);
        }
        if (cubic) append(randomTangent(random, style, channel.property) * 4);
        append(value);
        if (cubic) append(randomTangent(random, style, channel.property) * 4);
    }
    return channel;
}

Clip randomClip(Random& random, const ModelStyle& style, const std::string& name, int bones) {
    const double length = random.between(0.15, 0.45);
    Clip clip{name, {}};
    const int leader = random.whole(0, bones - 1);
    for (int bone = 0; bone < bones; ++bone) {
        for (const auto& [property, odds] : {std::pair{Property::rotation, 0.55},
                                             {Property::translation, 0.25},
                                             {Property::scale, 0.15}}) {
            const bool setsLength = bone == leader && property == Property::rotation;
            if (!setsLength && !random.chance(odds)) continue;
            Channel channel{.bone = bone, .property = property};
            channel.times = randomKeyTimes(random, length - 0.03);
            if (setsLength) channel.times.push_back(static_cast<float>(length));
            clip.channels.push_back(randomChannel(random, style, std::move(channel)));
        }
    }
    return clip;
}

}  // namespace

Quaternion randomRotation(Random& random, const ModelStyle& style) {
    return turnBy(random, style, random.between(0, 360));
}

Model randomModel(Random& random, const ModelStyle& style, const std::vector<std::string>& clips) {
    const int count = random.whole(1, 7);
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int i = count - 1; i > 0; --i) std::swap(order[i], order[random.whole(0, i)]);

    Model model;
    model.bones.resize(count);
    for (int i = 0; i < count; ++i) {
        Bone& bone = model.bones[order[i]];
        bone.name = "bone" + std::to_string(i);
        const int parent = random.chance(0.75) ? i - 1 : random.whole(-1, i - 1);
        bone.parent = parent < 0 ? -1 : order[parent];
        bone.rest.rotation = narrow(randomRotation(random, style));
        bone.rest.translation = narrow(randomTranslation(random, style));
        if (random.chance(0.25)) bone.rest.scale = narrow(randomScale(random, style));
    }
    for (const std::string& name : clips) {
        model.clips.push_back(randomClip(random, style, name, count));
    }
    for (int bone = 0; style.mirrors && bone < count; ++bone) {
        if (random.chance(0.6)) mirrorBone(model, bone, randomMirror(random, style));
    }
    return model;
}

std::vector<Transform> nextPose(Random& random, const ModelStyle& style,
                                std::vector<Transform> pose) {
    for (Transform& bone : pose) {
        if (random.chance(0.5)) {
            const Quaternion change = turnBy(random, style, randomAngle(random) * style.briskness);
            const double size = random.oneOf({1.0, -1.0, style.rigid ? 1.0 : 1.5});
            bone.rotation = narrow(widen(bone.rotation) * change * size);
        }
        if (random.chance(0.2)) {
            bone.translation = narrow(widen(bone.translation) * (1 - style.briskness) +
                                      randomTranslation(random, style) * style.briskness);
        }
        if (random.chance(0.1))
            bone.scale = withSignsOf(bone.scale, narrow(randomScale(random, style)));
    }
    return pose;
}

}  // namespace riposte::property
