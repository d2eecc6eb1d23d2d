#include "review/rehearsal.h"

#include <fmt/format.h>

#include <algorithm>

namespace riposte::review {
namespace {

/// A key of a window's `data`, which comes back with its hits.
constexpr const char* kWindowKey = "riposte.review.window";
constexpr double kLongestAction = 600;  // Seconds.

double secondsOf(ActionTime time, const ActionDef& action) {
    return time.inFrames ? time.value / action.fps : time.value;
}

/// Building a library reads every key of every clip, and a character may have dozens.
void keepClips(RigDef& rig, const std::string& played) {
    if (!rig.model) return;
    Model model{.bones = rig.model->bones};
    const Clip* idle = clipOf(rig, rig.idle);
    const Clip* clip = clipOf(rig, played);
    if (idle) model.clips.push_back(*idle);
    if (clip && clip != idle) model.clips.push_back(*clip);
    rig.model = std::make_shared<const Model>(std::move(model));
}

Policy sparingNobody(Policy policy) {
    return policy == Policy::firstHitOnly ? Policy::oncePerTarget : policy;
}

void keepOnlyMotionAndStrikes(CombatDef& def, const std::string& clip) {
    def.world.apply = {.health = false, .interrupt = false, .hitStop = false, .launch = false};
    for (auto& [name, rig] : def.rigs) keepClips(rig, clip);
    for (auto& [weaponName, weapon] : def.weapons) {
        weapon.moveset.clear();
        for (auto& [name, row] : weapon.hitboxes) {
            row = {.strike = std::move(row.strike),
                   .policy = sparingNobody(row.policy),
                   .rehit = row.rehit};
        }
    }
}

}  // namespace

bool sameName(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

const Clip* clipOf(const RigDef& rig, std::string_view name) {
    if (!rig.model || name.empty()) return nullptr;
    const Clip* found = nullptr;
    for (const Clip& clip : rig.model->clips) {
        if (clip.name == name) return &clip;
        if (!found && sameName(clip.name, name)) found = &clip;
    }
    return found;
}

const std::string& hitboxesOf(const std::string& action, const WindowDef& window) {
    if (!window.profile.empty()) return window.profile;
    return window.hitboxes.empty() ? action : window.hitboxes;
}

const std::string& slotOf(const CombatDef& def, const WindowDef& window) {
    const auto* profile = entryNamed(def.profiles, window.profile);
    return profile && !sameName(profile->second.on, "body") ? profile->second.on : window.slot;
}

ActorDef attackerOf(const CombatDef& def, const Matchup& matchup) {
    const ActionDef& action = def.actions.at(matchup.action);
    ActorDef attacker{
        .key = "attacker",
        .rig = matchup.rig,
        .movement = action.rootMotion.empty() ? Movement::kinematic : Movement::walking};
    for (const WindowDef& window : action.windows) {
        if (window.kind == WindowKind::damage && !matchup.weapon.empty())
            attacker.weapons[slotOf(def, window)] = matchup.weapon;
    }
    return attacker;
}

Span Rehearsal::active() const {
    if (windows.empty()) return {length, length};
    Span all = windows.front().open;
    for (const Window& window : windows)
        all = {std::min(all.from, window.open.from), std::max(all.to, window.open.to)};
    return all;
}

void Rehearsal::keepOnly(int window) {
    windows = {windows[window]};
    action().windows = {action().windows[window]};
    action().windows[0].data = {{kWindowKey, 0.0}};
}

Result<ActorId> Rehearsal::begin(World& world, std::string key, Position at) const {
    ActorDef placed = attacker;
    placed.key = std::move(key);
    placed.at = at;
    Result<ActorId> actor = world.spawn(placed);
    if (!actor) return actor;
    if (Status started = world.start(*actor, def.actions.begin()->first); !started) return started;
    return actor;
}

Result<Rehearsal> rehearse(const Library& library, const Matchup& matchup) {
    const CombatDef& whole = library.def();
    const auto* named = entryNamed(whole.actions, matchup.action);
    const auto* rig = entryNamed(whole.rigs, matchup.rig);
    if (!named || !rig) {
        return Status{ErrorCode::unknownName,
                      named ? fmt::format("unknown rig \"{}\"", matchup.rig)
                            : fmt::format("unknown action \"{}\"", matchup.action)};
    }
    const ActionDef& action = named->second;
    const Clip* clip = clipOf(rig->second, action.clip);
    if (!clip && !action.clip.empty()) {
        return Status{ErrorCode::unknownName,
                      fmt::format(R"(rig "{}" lacks the clip "{}" that action "{}" plays)",
                                  rig->first, action.clip, named->first)};
    }

    Rehearsal rehearsal{
        .def = {.world = whole.world,
                .rigs = whole.rigs,
                .weapons = whole.weapons,
                .profiles = whole.profiles},
        .attacker = attackerOf(whole, {named->first, rig->first, matchup.weapon, {}})};
    const double duration = action.duration ? secondsOf(*action.duration, action)
                            : clip          ? clipLength(*clip)
                                            : 0;
    rehearsal.length = duration / action.rate;
    if (rehearsal.length > kLongestAction) {
        return Status{ErrorCode::limit,
                      fmt::format(R"(action "{}" lasts {:g} s; the most that is played is {} s)",
                                  named->first, rehearsal.length, kLongestAction)};
    }
    keepOnlyMotionAndStrikes(rehearsal.def, action.clip);
    ActionDef& played = rehearsal.def.actions[named->first];
    played = {.clip = action.clip,
              .duration = action.duration,
              .rate = action.rate,
              .fps = action.fps,
              .blendIn = action.blendIn,
              .rootMotion = action.rootMotion,
              .followAim = action.followAim,
              .tie = action.tie};
    const auto worldTime = [&](std::optional<ActionTime> time, double otherwise) {
        return std::min(time ? secondsOf(*time, action) : otherwise, duration) / action.rate;
    };
    for (int index = 0; index < std::ssize(action.windows); ++index) {
        WindowDef window = action.windows[index];
        if (window.kind != WindowKind::damage) continue;
        if (window.policy) window.policy = sparingNobody(*window.policy);
        window.data = {{kWindowKey, static_cast<double>(played.windows.size())}};
        rehearsal.windows.push_back({index,
                                     {worldTime(window.at ? window.at : window.from, 0),
                                      worldTime(window.at ? window.at : window.to, duration)}});
        played.windows.push_back(std::move(window));
    }
    return rehearsal;
}

int windowOf(const Event& hit) {
    const auto entry = std::ranges::find(hit.data, std::string_view(kWindowKey), &DataEntry::key);
    return static_cast<int>(std::get<double>(entry->value));
}

}  // namespace riposte::review
