#include "measure/reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/words.h"
#include "scenes/record.h"

namespace riposte::measure {
namespace {

using scenes::printable;

std::string axisText(Vector axis) {
    return fmt::format("{}{}", axis.x + axis.y + axis.z < 0 ? '-' : '+',
                       axis.x != 0 ? 'X' : (axis.y != 0 ? 'Y' : 'Z'));
}

template <class Each>
std::string jsonList(std::size_t count, Each each) {
    std::string list;
    for (std::size_t i = 0; i < count; ++i) list += (i > 0 ? ", " : "") + each(static_cast<int>(i));
    return '[' + list + ']';
}

std::string jsonName(const Character& character, int bone) {
    return bone < 0 ? "null" : quote(character.nameOf(bone));
}

/// What each bone is to a fighter, or nothing.
std::vector<std::string> rolesOf(const Character& character, const Anatomy& anatomy) {
    std::vector<std::string> roles(character.rest.size());
    for (const int joint : character.figure.joints) {
        if (!anatomy.isBody[joint]) roles[joint] = "not body";
    }
    for (const import::Figure::Part& part : character.figure.parts) roles[part.node] = "mesh";
    if (!anatomy.arms[kRight] && !anatomy.arms[kLeft]) return roles;
    roles[anatomy.hips] = "hips";
    roles[anatomy.head] = "head";
    for (const int side : {kRight, kLeft}) {
        const std::string name = kSideNames[side];
        if (anatomy.legs[side]) roles[anatomy.legs[side]->end] = name + " foot";
        if (!anatomy.arms[side]) continue;
        roles[anatomy.arms[side]->end] = name + " hand";
        roles[anatomy.arms[side]->grip.point.bone] = name + " grip";
    }
    return roles;
}

std::string treeOf(const Character& character, const Anatomy& anatomy) {
    constexpr int kDeepestIndent = 40;
    const std::vector<std::string> roles = rolesOf(character, anatomy);
    const int count = static_cast<int>(roles.size());
    std::vector<std::vector<int>> children(count);
    std::vector<std::pair<int, int>> waiting;  // A bone and its depth.
    for (int bone = count - 1; bone >= 0; --bone) {
        if (character.parentOf(bone) < 0) {
            waiting.emplace_back(bone, 1);
        } else {
            children[character.parentOf(bone)].push_back(bone);
        }
    }
    std::string text;
    while (!waiting.empty()) {
        const auto [bone, depth] = waiting.back();
        waiting.pop_back();
        text += std::string(std::min(2 * depth, kDeepestIndent), ' ') +
                printable(character.nameOf(bone)) +
                (roles[bone].empty() ? "\n" : "  (" + roles[bone] + ")\n");
        for (const int child : children[bone]) waiting.emplace_back(child, depth + 1);
    }
    return text;
}

std::string_view phaseAt(const Swing& swing, int frame) {
    for (const Swing::Phase& phase : swing.phases) {
        if (frame < phase.frames.to) return phase.name;
    }
    return "";
}

std::string tableOf(const Swing& swing) {
    constexpr double kWidestBar = 24;
    double fastest = 1e-9;
    for (const Swing::Sample& frame : swing.frames) fastest = std::max(fastest, frame.speed);
    std::string text = "frame    time       x      y      z     m/s\n";
    for (int i = 0; i < std::ssize(swing.frames); ++i) {
        const Swing::Sample& frame = swing.frames[i];
        std::string row = fmt::format(
            "{:5} {:7.3f}  {:6.2f} {:6.2f} {:6.2f}  {:6.1f}  {:8}  {}", i, i / swing.fps,
            frame.at.x, frame.at.y, frame.at.z, frame.speed, phaseAt(swing, i),
            std::string(std::lround(kWidestBar * frame.speed / fastest), '#'));
        row.erase(row.find_last_not_of(' ') + 1);
        text += row + '\n';
    }
    return text;
}

/// A window may not pass the clip's end, which need not fall on a frame.
double secondsOf(int frame, const Character& character, const Swing& swing) {
    return std::min(frame / swing.fps, clipLength(character.model.clips[swing.clip]));
}

}  // namespace

std::string textOf(const Character& character, const Anatomy& anatomy) {
    std::string text = fmt::format("Bones: {}\n", character.rest.size());
    text += treeOf(character, anatomy);
    text += fmt::format("\nClips: {}\n", character.model.clips.size());
    if (!character.model.clips.empty()) text += "  seconds     fps  name\n";
    for (const Clip& clip : character.model.clips) {
        text += fmt::format("  {:7.3f} {:7g}  {}\n", clipLength(clip), frameRateOf(clip),
                            printable(clip.name));
    }
    const Vector size = character.bounds.size() / character.scale;
    text += fmt::format("\nSize at rest: {:.2f} wide, {:.2f} tall, {:.2f} deep{}\n", size.x, size.y,
                        size.z, character.figure.statesUnits ? ", in metres" : "");
    if (!character.advice.empty()) text += character.advice + '\n';
    for (const int side : {kRight, kLeft}) {
        if (!anatomy.arms[side]) continue;
        const Grip& grip = anatomy.arms[side]->grip;
        text += fmt::format("The {} grip is {}, with the blade along {}.\n", kSideNames[side],
                            quote(character.nameOf(grip.point.bone)), axisText(grip.direction));
    }
    return text;
}

std::string jsonOf(const Character& character, const Anatomy& anatomy) {
    const std::vector<std::string> roles = rolesOf(character, anatomy);
    const std::string bones = jsonList(roles.size(), [&](int bone) {
        return fmt::format(R"({{"name": {}, "parent": {}, "at": {}, "role": {}}})",
                           jsonName(character, bone), jsonName(character, character.parentOf(bone)),
                           listOf(character.rest[bone].at / character.scale),
                           roles[bone].empty() ? "null" : quote(roles[bone]));
    });
    const std::string clips = jsonList(character.model.clips.size(), [&](int index) {
        const Clip& clip = character.model.clips[index];
        return fmt::format(R"({{"name": {}, "seconds": {}, "fps": {}}})", quote(clip.name),
                           numberText(clipLength(clip)), numberText(frameRateOf(clip)));
    });
    return fmt::format(
        R"({{"size": {}, "states_units": {}, "scale": {:g}, "bones": {}, "clips": {}}})"
        "\n",
        listOf(character.bounds.size() / character.scale), character.figure.statesUnits,
        character.scale, bones, clips);
}

std::string textOf(const Character& character, const Swing& swing) {
    const Clip& clip = character.model.clips[swing.clip];
    std::string text = tableOf(swing);
    text += fmt::format("\nClip {}: {:.3f} s at {:g} frames a second.\n", quote(clip.name),
                        clipLength(clip), swing.fps);
    text += fmt::format("Tracked {}: {} on {}.\n", swing.tracked, listOf(swing.point.offset),
                        quote(character.nameOf(swing.point.bone)));
    if (!character.advice.empty()) text += character.advice + " These figures use it.\n";
    if (swing.rootMotion >= 0) {
        text += fmt::format("The travel of {} is left out, as root motion.\n",
                            quote(character.nameOf(swing.rootMotion)));
    }
    if (swing.strikes.empty()) return text + "No strike: the point is still, or only draws back.\n";

    text += '\n';
    for (const Swing::Phase& phase : swing.phases) {
        text += fmt::format("{:8}  frames {:>4} to {:<4}  {:.3f} to {:.3f} s\n", phase.name,
                            phase.frames.from, phase.frames.to, phase.frames.from / swing.fps,
                            secondsOf(phase.frames.to, character, swing));
    }
    text += fmt::format("\nSuggested:\nfps = {:g}\nwindows = [\n", swing.fps);
    for (const Strike& strike : swing.strikes) {
        const Window window = windowOf(strike, swing.fps);
        const bool toTheEnd = window.to + 1 >= std::ssize(swing.frames);
        text += fmt::format("  {{ from = \"{}f\"{} }}, # up to {:.1f} m/s, and {:.2f} m out\n",
                            window.from, toTheEnd ? "" : fmt::format(", to = \"{}f\"", window.to),
                            strike.speed, strike.reach);
    }
    return text + "]\n";
}

std::string jsonOf(const Character& character, const Swing& swing) {
    const auto span = [&](Window window) {
        return fmt::format(R"("from": {}, "to": {}, "from_frame": {}, "to_frame": {})",
                           numberText(window.from / swing.fps),
                           numberText(secondsOf(window.to, character, swing)), window.from,
                           window.to);
    };
    const std::string frames = jsonList(swing.frames.size(), [&](int i) {
        const Vec3 at = swing.frames[i].at;
        return fmt::format(R"({{"t": {}, "at": {}, "speed": {}}})", numberText(i / swing.fps),
                           listOf({at.x, at.y, at.z}), numberText(swing.frames[i].speed));
    });
    const std::string phases = jsonList(swing.phases.size(), [&](int i) {
        return fmt::format(R"({{"name": {}, {}}})", quote(swing.phases[i].name),
                           span(swing.phases[i].frames));
    });
    const std::string windows = jsonList(swing.strikes.size(), [&](int i) {
        const Strike& strike = swing.strikes[i];
        return fmt::format(R"({{{}, "peak": {}, "speed": {}, "reach": {}}})",
                           span(windowOf(strike, swing.fps)), numberText(strike.peak),
                           numberText(strike.speed), numberText(strike.reach));
    });
    return fmt::format(
        R"({{"clip": {}, "fps": {:g}, "scale": {:g}, "bone": {}, "offset": {}, "tracked": {}, )"
        R"("root_motion": {}, "windows": {}, "phases": {}, "frames": {}}})"
        "\n",
        quote(character.model.clips[swing.clip].name), swing.fps, character.scale,
        jsonName(character, swing.point.bone), listOf(swing.point.offset), quote(swing.tracked),
        jsonName(character, swing.rootMotion), windows, phases, frames);
}

}  // namespace riposte::measure
