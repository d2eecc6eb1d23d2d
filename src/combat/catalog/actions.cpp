// Checks actions, and lays out the edges of their windows in time.
#include <tuple>

#include "combat/catalog/catalog.h"
#include "motion/sampling.h"

namespace riposte::detail {
namespace {

constexpr std::size_t kMostWindows = 256;
/// A millisecond: a shorter loop would turn thousands of times in a beat.
constexpr Ticks kShortestLoop = 705'600;

std::string secondsText(Ticks ticks) {
    return numberText(static_cast<float>(toSeconds(ticks))) + " s";
}

/// The clip's length on the rig where it is longest.
Ticks checkClip(Checker& check, const Catalog& catalog, const ActionDef& def) {
    Ticks longest = -1;
    bool hasRoot = def.rootMotion.empty();
    for (const Rig& rig : catalog.rigs) {
        const int clip = findName(rig.model->clips, def.clip);
        if (clip == kNone) continue;
        longest = std::max(longest, clipTicks(rig.model->clips[clip]));
        hasRoot |= findName(rig.model->bones, def.rootMotion) != kNone;
    }
    if (longest >= 0 && hasRoot) return longest;
    std::vector<std::string_view> clips;
    std::vector<std::string_view> bones;
    for (const Rig& rig : catalog.rigs) {
        for (const Clip& clip : rig.model->clips) clips.push_back(clip.name);
        for (const Bone& bone : rig.model->bones) bones.push_back(bone.name);
    }
    if (longest < 0)
        check.fail("clip", unknownName("clip", def.clip, clips), ErrorCode::unknownName);
    check.fail("root_motion", unknownName("bone", def.rootMotion, bones), ErrorCode::unknownName);
    return 0;
}

void compileDuration(Checker& check, const Catalog& catalog, Action& action) {
    const ActionDef& def = *action.def;
    if (def.clip.empty()) {
        check.require(def.duration.has_value(), {}, "an action with no clip needs a duration");
        check.require(def.rootMotion.empty(), "root_motion", "root_motion needs a clip");
    } else {
        action.longestDuration = checkClip(check, catalog, def);
    }
    if (def.duration) {
        action.longestDuration = check.time("duration", *def.duration, def.fps);
        check.require(action.longestDuration > 0, "duration", "duration must be above 0");
    } else if (action.longestDuration == 0) {
        check.fail("clip",
                   "clip " + inQuotes(def.clip) + " has no length, so the action needs a duration");
    }
}

/// A typed time such as 1.0667 may round just past a clip that ends at 32/30 s. That is its end.
void checkWithinAction(Checker& check, const Action& action, std::string_view key, Ticks& time) {
    constexpr Ticks kTypedRounding = 352'800;  // Half a millisecond.
    if (time > action.longestDuration + kTypedRounding) {
        check.fail(key, std::string(key) + " is at " + secondsText(time) +
                            ", past the action's end at " + secondsText(action.longestDuration));
    }
    time = std::min(time, action.longestDuration);
}

void compileLoop(Checker& check, Catalog& catalog, const LoopDef& loop, Action& action) {
    const auto scope = check.enter("loop");
    action.loopFrom = check.time("from", loop.from, action.def->fps);
    action.loopTo = check.time("to", loop.to, action.def->fps);
    checkWithinAction(check, action, "to", action.loopTo);
    check.require(action.loopTo - action.loopFrom >= kShortestLoop, "to",
                  "a loop's to must come at least 1 ms after its from");
    if (check.name("while", loop.input))
        action.loopInput = catalog.names.add(NameKind::input, loop.input);
    action.edges.push_back({action.loopTo, Edge::Kind::loop, kNone});
}

void compileWindows(Checker& check, Catalog& catalog, Action& action) {
    const auto list = check.enter("windows");
    const std::vector<WindowDef>& defs = action.def->windows;
    if (defs.size() > kMostWindows) {
        check.fail({}, "an action has at most " + std::to_string(kMostWindows) + " windows",
                   ErrorCode::limit);
        return;
    }
    for (std::size_t i = 0; i < defs.size(); ++i) {
        const auto scope = check.enter(i);
        Window& window = action.windows.emplace_back(catalog.memory);
        compileWindow(check, {catalog, catalog.names, action.name, action.def->fps}, defs[i],
                      window);
        checkWithinAction(check, action, defs[i].at ? "at" : "from", window.from);
        if (window.to != kNever) checkWithinAction(check, action, "to", window.to);
        check.require(defs[i].at || window.from < action.longestDuration, "from",
                      "the window opens as the action ends; for that one instant, use at");
        action.edges.push_back({window.from, Edge::Kind::open, static_cast<int>(i)});
        if (window.to != kNever && window.to > window.from)
            action.edges.push_back({window.to, Edge::Kind::close, static_cast<int>(i)});
    }
    std::ranges::sort(action.edges, {},
                      [](const Edge& e) { return std::tuple(e.time, e.kind, e.window); });
    const Edge* first = findIf(action.edges, [&](const Edge& edge) {
        return edge.kind == Edge::Kind::open &&
               action.windows[edge.window].kind == WindowKind::damage;
    });
    if (first) action.firstDamageEdge = static_cast<int>(first - action.edges.data());
}

std::vector<NameId> compileTags(Checker& check, Catalog& catalog, std::string_view key,
                                const std::vector<std::string>& tags) {
    std::vector<NameId> ids;
    for (const std::string& tag : tags) {
        if (check.tag(key, tag)) ids.push_back(catalog.names.add(NameKind::tag, tag));
    }
    return ids;
}

void compileAction(Checker& check, Catalog& catalog, Action& action) {
    const ActionDef& def = *action.def;
    check.range("rate", def.rate, 0.001, kHighestRate);
    if (!check.range("fps", def.fps, 0.001, 1000)) return;
    compileDuration(check, catalog, action);
    action.frame = toTicks(1 / def.fps);
    action.tie = check.time("tie", def.tie, def.fps);
    action.cooldown = check.time("cooldown", def.cooldown, def.fps);
    action.blendIn = check.time("blend_in", def.blendIn, def.fps);
    action.blendOut = check.time("blend_out", def.blendOut, def.fps);
    check.amount("cost", def.cost);
    check.data(def.data);
    if (!def.onHit.empty())
        action.onHit = check.lookUp("on_hit", "action", catalog.actions, def.onHit);
    action.tags = compileTags(check, catalog, "tags", def.tags);
    action.blockedBy = compileTags(check, catalog, "blocked_by", def.blockedBy);
    if (def.loop) compileLoop(check, catalog, *def.loop, action);
    compileWindows(check, catalog, action);

    const auto scope = check.enter("shakes");
    const auto shake = [&](std::string_view key, const std::string& name) {
        const int index = name.empty() ? kNone : check.lookUp(key, "shake", catalog.shakes, name);
        return index == kNone ? std::string_view() : catalog.shakes[index].name;
    };
    action.startShake = shake("start", def.shakes.start);
    action.hitShake = shake("hit", def.shakes.hit);
    action.wallShake = shake("wall", def.shakes.wall);
}

}  // namespace

void buildActions(Checker& check, Catalog& catalog) {
    const auto table = check.enter("action");
    for (Action& action : catalog.actions) {
        const auto scope = check.enter(action.name);
        if (check.name({}, action.name)) compileAction(check, catalog, action);
    }
}

}  // namespace riposte::detail
