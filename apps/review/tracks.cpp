#include "review/tracks.h"

#include <algorithm>
#include <cmath>

#include "review/rehearsal.h"

namespace riposte::review {
namespace {

/// A debug shape does not say which of its row it is, so each hitbox is given a radius that does:
/// this many metres for each place in the list. Its ends do not depend on that.
constexpr float kRadiusOfAPlace = 0.001F;
constexpr double kMostSamples = 1e6;
/// Nothing is drawn before a beat has run, so the first sample is taken this many seconds late.
constexpr double kFirstBeat = 1e-7;

void labelHitboxes(CombatDef& def) {
    for (auto& [weaponName, weapon] : def.weapons) {
        for (auto& [name, row] : weapon.hitboxes) {
            float place = 0;
            for (HitboxDef& hitbox : row.strike) hitbox.capsule.radius = ++place * kRadiusOfAPlace;
            std::erase_if(row.strike, [](const HitboxDef& h) { return h.view.has_value(); });
        }
    }
    for (auto& [tag, profile] : def.profiles) profile.exact = true;
}

/// Plays the action with only `window`, open throughout.
Result<std::vector<Track>> trackWindow(Rehearsal rehearsal, int window, double rate) {
    rehearsal.keepOnly(window);
    WindowDef& open = rehearsal.action().windows[0];
    open.from = open.to = open.at = std::nullopt;
    const Result<Library> library = Library::build(rehearsal.def);
    if (!library) return library.status();
    Result<World> world = World::create(*library);
    if (!world) return world.status();
    world->setDebugDraw(true);
    if (const auto attacker = rehearsal.begin(*world, "attacker"); !attacker)
        return attacker.status();

    std::vector<Track> tracks;
    const auto last = static_cast<int>(rehearsal.length * rate + 1e-3);
    for (int sample = 0; sample <= last; ++sample) {
        if (Status stepped = world->step(std::max(sample / rate, kFirstBeat) - world->now());
            !stepped) {
            return stepped;
        }
        int drawn = 0;
        for (const DebugShape& shape : world->debugShapes()) {
            if (shape.role != DebugRole::hitbox) continue;
            if (sample == 0) {
                const int place = static_cast<int>(std::lround(shape.radius / kRadiusOfAPlace)) - 1;
                tracks.push_back(
                    {rehearsal.windows[0].index, open.profile.empty() ? place : drawn, {}});
            }
            if (drawn < std::ssize(tracks)) tracks[drawn++].ends.emplace_back(shape.a, shape.b);
        }
    }
    return tracks;
}

}  // namespace

Result<std::vector<Track>> trackHitboxes(const Library& library, const Matchup& matchup,
                                         double rate) {
    if (!(rate > 0 && rate <= 1 / kFirstBeat / 10))
        return Status{ErrorCode::invalidArgument, "the rate must be above 0, up to a million"};
    Result<Rehearsal> rehearsal = rehearse(library, matchup);
    if (!rehearsal) return rehearsal.status();
    if (rehearsal->length * rate > kMostSamples)
        return Status{ErrorCode::limit, "the action is over a million samples long"};
    rehearsal->def.world.beat = 0;
    labelHitboxes(rehearsal->def);

    std::vector<Track> tracks;
    for (int window = 0; window < std::ssize(rehearsal->windows); ++window) {
        Result<std::vector<Track>> more = trackWindow(*rehearsal, window, rate);
        if (!more) return more;
        for (Track& track : *more) tracks.push_back(std::move(track));
    }
    return tracks;
}

}  // namespace riposte::review
