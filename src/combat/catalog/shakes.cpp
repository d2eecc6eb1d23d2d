// Camera shakes: the built-in ones, and the offset that any gives at a time.
#include "riposte/shake.h"

#include "combat/catalog/catalog.h"
#include "math/hash.h"
#include "math/trig.h"

namespace riposte {
namespace detail {
namespace {

const ShakeDef kSwing{.duration = 0.20,
                      .blendIn = 0.03,
                      .blendOut = 0.10,
                      .pitch = {1.2F, 18},
                      .yaw = {0.8F, 16},
                      .roll = {0.6F, 14},
                      .forward = {0.008F, 18},
                      .side = {0.005F, 16}};
const ShakeDef kThud{.duration = 0.35,
                     .blendIn = 0.01,
                     .blendOut = 0.22,
                     .pitch = {3.0F, 22},
                     .yaw = {1.8F, 18},
                     .roll = {1.5F, 16},
                     .fov = {1.5F, 18},
                     .forward = {0.035F, 20},
                     .side = {0.015F, 18},
                     .up = {0.02F, 20}};

void checkShake(Checker& check, const ShakeDef& shake) {
    check.positive("duration", shake.duration, kLongestAction);
    check.range("blend_in", shake.blendIn, 0, kLongestAction);
    check.range("blend_out", shake.blendOut, 0, kLongestAction);
    check.size("rotation_scale", shake.rotationScale);
    check.size("location_scale", shake.locationScale);
    check.keyword("wave", shake.wave, Wave::noise);
    for (const auto& [key, wave] : {std::pair("pitch", shake.pitch),
                                    {"yaw", shake.yaw},
                                    {"roll", shake.roll},
                                    {"fov", shake.fov},
                                    {"forward", shake.forward},
                                    {"side", shake.side},
                                    {"up", shake.up}}) {
        check.range(key, wave.amplitude, -kLargestSize, kLargestSize);
        check.range(key, wave.hertz, 0, 1e4);
    }
}

/// Smooth, from -1 to 1 and 0 at the start, with a new random value each half cycle.
double noise(int axis, double cycles) {
    const auto valueAt = [axis](double knot) {
        Hash hash;
        hash.addAll(axis, knot, axis);
        return knot == 0 ? 0 : static_cast<double>(hash.value >> 11) * 0x1p-52 - 1;
    };
    const double knot = std::floor(2 * cycles);
    const double u = 2 * cycles - knot;
    return valueAt(knot) + (valueAt(knot + 1) - valueAt(knot)) * u * u * (3 - 2 * u);
}

}  // namespace

void buildShakes(Checker& check, Catalog& catalog) {
    const auto table = check.enter("shake");
    for (const auto& [name, shake] : catalog.def.shakes) {
        const auto scope = check.enter(name);
        checkShake(check, shake);
        catalog.shakes.push_back({name, shake});
    }
    // A file's own shake of the same name replaces a built-in one.
    if (findName(catalog.shakes, "swing") == kNone) catalog.shakes.push_back({"swing", kSwing});
    if (findName(catalog.shakes, "thud") == kNone) catalog.shakes.push_back({"thud", kThud});
}

}  // namespace detail

ShakeOffset shakeOffset(const ShakeDef& shake, double seconds) {
    if (!(seconds >= 0 && seconds < shake.duration)) return {};
    double envelope = 1;
    if (seconds < shake.blendIn) envelope = seconds / shake.blendIn;
    if (const double left = shake.duration - seconds; left < shake.blendOut) {
        envelope = std::min(envelope, left / shake.blendOut);
    }
    const auto offset = [&](int axis, Oscillation wave, float scale) {
        const double cycles = seconds * wave.hertz;
        if (!within(cycles, 1e12)) return 0.0F;
        const double value = shake.wave == Wave::noise ? detail::noise(axis, cycles)
                                                       : detail::sinCosDegrees(360 * cycles).sin;
        return static_cast<float>(value * envelope * wave.amplitude * scale);
    };
    return {
        offset(0, shake.pitch, shake.rotationScale),   offset(1, shake.yaw, shake.rotationScale),
        offset(2, shake.roll, shake.rotationScale),    offset(3, shake.fov, 1),
        offset(4, shake.forward, shake.locationScale), offset(5, shake.side, shake.locationScale),
        offset(6, shake.up, shake.locationScale)};
}

}  // namespace riposte
