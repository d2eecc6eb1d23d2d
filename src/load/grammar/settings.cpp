// The world's settings, limits, targeting and shakes.
#include <array>
#include <charconv>

#include "load/grammar/grammar.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

std::uint32_t colorOf(const Node& node) {
    const auto text = valueOf<std::string>(node);
    const char* end = text.data() + text.size();
    std::uint32_t color = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(&text[1], end, color, 16).ptr != end) {
        node.fail(node.label() + R"( must be a colour such as "#ffff00", not )" + inQuotes(text));
    }
    return color;
}

}  // namespace

static void read(const Node& node, Favor& favor) {
    readKeyword(node, favor, {"defender", "attacker"});
}

static void read(const Node& node, Apply& apply) {
    apply = {false, false, false, false};
    const std::array effects = {&apply.health, &apply.interrupt, &apply.hitStop, &apply.launch};
    for (const Node& item : itemsOf(node)) {
        *effects[keywordIndex(item, {"health", "interrupt", "hit_stop", "launch"})] = true;
    }
}

void read(const Node& node, WorldSettings& world) {
    readFields(node, {{"beat", world.beat},
                      {"gravity", world.gravity},
                      {"braking", world.braking},
                      {"max_rewind", world.maxRewind},
                      {"favor", world.favor},
                      {"apply", world.apply},
                      {"rebound_angle", world.reboundAngle},
                      {"rebound_height", world.reboundHeight},
                      {"parry_grace", world.parryGrace}});
}

void read(const Node& node, Limits& limits) {
    readFields(node, {{"max_distance", limits.maxDistance},
                      {"min_size", limits.minSize},
                      {"max_size", limits.maxSize},
                      {"max_origin", limits.maxOrigin}});
}

static void read(const Node& node, DrawDef& draw) {
    readFields(node, {{"color", [&](const Node& value) { draw.color = colorOf(value); }},
                      {"hit_color", [&](const Node& value) { draw.hitColor = colorOf(value); }},
                      {"seconds", draw.seconds}});
}

void read(const Node& node, TargetingDef& targeting) {
    readFields(node, {{"shape", targeting.shape},
                      {"range", targeting.range},
                      {"tag", targeting.tag},
                      {"layers", targeting.layers},
                      {"sight", targeting.sight},
                      {"angle_weight", targeting.angleWeight},
                      {"lose_range", targeting.loseRange},
                      {"lose_hidden", targeting.loseHidden},
                      {"draw", targeting.draw}});
    requireKeys(node, "targeting " + inQuotes(node.key), {"shape", "range", "tag"});
}

static void read(const Node& node, Wave& wave) { readKeyword(node, wave, {"sine", "noise"}); }

static void read(const Node& node, Oscillation& oscillation) {
    const std::span<const Node> numbers = numbersOf(node, 2, "[amplitude, hertz]");
    read(numbers[0], oscillation.amplitude);
    read(numbers[1], oscillation.hertz);
}

void read(const Node& node, ShakeDef& shake) {
    readFields(node, {{"duration", shake.duration},
                      {"blend_in", shake.blendIn},
                      {"blend_out", shake.blendOut},
                      {"rotation_scale", shake.rotationScale},
                      {"location_scale", shake.locationScale},
                      {"wave", shake.wave},
                      {"pitch", shake.pitch},
                      {"yaw", shake.yaw},
                      {"roll", shake.roll},
                      {"fov", shake.fov},
                      {"forward", shake.forward},
                      {"side", shake.side},
                      {"up", shake.up}});
    requireKeys(node, "shake " + inQuotes(node.key), {"duration"});
}

}  // namespace riposte::detail
