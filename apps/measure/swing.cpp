#include "measure/swing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/attacks.h"
#include "measure/words.h"
#include "riposte/scene.h"

namespace riposte::measure {
namespace {

template <class Named>
Result<int> indexOf(std::string_view kind, const std::string& name, const std::vector<Named>& all) {
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const Named& one : all) names.emplace_back(one.name);
    const Result<std::string> meant = resolveName(kind, name, names);
    if (!meant) return meant.status();
    return static_cast<int>(std::find(names.begin(), names.end(), *meant) - names.begin());
}

Result<int> chooseClip(const Character& character, const Anatomy& anatomy,
                       const std::string& name) {
    const std::vector<Clip>& clips = character.model.clips;
    if (clips.empty()) return Status{ErrorCode::unknownName, "the model has no clips", {}};
    if (!name.empty()) return indexOf("clip", name, clips);
    if (clips.size() == 1) return 0;
    const std::vector<Attack> attacks = findRepertoire(character, anatomy).attacks;
    return attacks.empty() ? 0 : attacks.front().clip;
}

std::string tipText(const Character& character, const Grip& grip) {
    const Blade& blade = grip.blades.front();
    if (blade.mesh >= 0) return "the tip of the mesh " + quote(character.nameOf(blade.mesh));
    return fmt::format("the tip of a held blade, taken to be {:.2f} m long", blade.to);
}

/// A hand's own path says little of when its blade is fast, so a grip stands for the tip.
void choosePoint(Swing& swing, int bone, const Character& character, const Anatomy& anatomy,
                 const Playback& playback) {
    swing.point = {bone};
    swing.tracked = "the bone's origin";
    for (const std::optional<Limb>& arm : anatomy.arms) {
        if (!arm || !character.isUnder(bone, arm->end)) continue;
        const bool holds = character.isUnder(arm->grip.point.bone, bone) || !anatomy.isBody[bone] ||
                           mentions(character.nameOf(bone), {"hand"});
        if (!holds) continue;
        if (swingsBlade(playback, character.model.clips[swing.clip], *arm)) {
            swing.point = arm->grip.tip();
            swing.tracked = tipText(character, arm->grip);
        } else {
            swing.point = arm->striker;
            swing.tracked = "the fist, since this clip leads with no blade";
        }
    }
}

Status chooseLimb(Swing& swing, const Character& character, const Anatomy& anatomy,
                  const Playback& playback) {
    const std::vector<Blow> blows = findBlows(anatomy, playback, character.model.clips[swing.clip]);
    if (blows.empty()) {
        return {ErrorCode::invalidArgument,
                "no hand or foot strikes in this clip; name a bone with --bone",
                {}};
    }
    const Blow& blow = *std::max_element(blows.begin(), blows.end(), [](auto& a, auto& b) {
        return scoreOf(a.strike) < scoreOf(b.strike);
    });
    swing.point = blow.point;
    swing.tracked = blow.means == Means::blade
                        ? tipText(character, anatomy.arms[blow.side]->grip)
                        : fmt::format("the {} {}", kSideNames[blow.side],
                                      blow.means == Means::fist ? "fist" : "foot");
    return {};
}

/// Between two strikes, the recovery ends where the point is slowest.
void addPhases(Swing& swing) {
    const int last = static_cast<int>(swing.frames.size()) - 1;
    int done = 0;
    const auto add = [&](std::string_view name, int to) {
        to = std::min(to, last);
        if (to > done) swing.phases.push_back({name, {done, to}});
        done = std::max(done, to);
    };
    for (const Strike& strike : swing.strikes) {
        const Window window = windowOf(strike, swing.fps);
        if (done > 0 && done < window.from) {
            const auto begin = swing.frames.begin();
            const auto slowest = std::min_element(
                begin + done, begin + std::min(window.from, last),
                [](const Swing::Sample& a, const Swing::Sample& b) { return a.speed < b.speed; });
            add("recovery", static_cast<int>(slowest - begin));
        }
        add("wind-up", window.from);
        add("strike", window.to);
    }
    if (!swing.strikes.empty()) add("recovery", last);
}

}  // namespace

Result<Swing> measureSwing(const Character& character, const Anatomy& anatomy,
                           const SwingQuery& query) {
    const Result<int> index = chooseClip(character, anatomy, query.clip);
    if (!index) return index.status();
    const Result<int> bone =
        query.bone.empty() ? Result<int>(-1) : indexOf("bone", query.bone, character.model.bones);
    if (!bone) return bone.status();
    const Clip& clip = character.model.clips[*index];
    const Result<Playback> playback = Playback::of(character, anatomy, clip, *bone);
    if (!playback) return playback.status();

    Swing swing;
    swing.clip = *index;
    swing.fps = frameRateOf(clip);
    swing.rootMotion = playback->rootMotion();
    if (*bone < 0) {
        if (Status chosen = chooseLimb(swing, character, anatomy, *playback); !chosen)
            return chosen;
    } else if (query.offset) {
        swing.point = {*bone, *query.offset};
        swing.tracked = "the point given";
    } else {
        choosePoint(swing, *bone, character, anatomy, *playback);
    }

    const Track track = playback->track(swing.point);
    const std::vector<double> speeds = speedsOf(track);
    const int last = static_cast<int>(std::ceil(clipLength(clip) * swing.fps - 0.01));
    for (int frame = 0; frame <= last; ++frame) {
        const int from = playback->sampleAt(frame / swing.fps);
        const int to = std::max(from + 1, playback->sampleAt((frame + 1) / swing.fps));
        const double speed = to > std::ssize(speeds)
                                 ? 0
                                 : *std::max_element(speeds.begin() + from, speeds.begin() + to);
        swing.frames.push_back({track.positions[from], speed});
    }
    swing.strikes = findStrikes(track);
    addPhases(swing);
    return swing;
}

}  // namespace riposte::measure
