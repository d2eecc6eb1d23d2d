#include "net/server/reporter.h"

namespace riposte::net {

using namespace detail;

namespace {

bool sameGuise(const Look& a, const Look& b) {
    const auto parts = [](const Look& look) {
        return std::tie(look.playing, look.fading, look.fade, look.fadeLength, look.invulnerable,
                        look.guards, look.hurtboxesOff);
    };
    return parts(a) == parts(b);
}

Guise guiseOf(const Simulation& sim, const Look& look, Ticks since) {
    const auto grainsOn = [since](const Clock& clock) {
        return std::clamp(clock.at(since), Ticks{0}, toTicks(kLongestTime)) / kGrain;
    };
    const auto play = [&](const Playback& playback) -> Guise::Play {
        if (playback.clip == kIdleClip) return {};
        return {playback.clip, grainsOn(playback.clock), static_cast<float>(playback.clock.rate),
                playback.followsAim};
    };
    Guise guise{.since = since / kGrain,
                .playing = play(look.playing),
                .invulnerable = look.invulnerable,
                .hurtboxesOff = look.hurtboxesOff};
    if (look.blendsAt(since) && look.fadeLength >= kGrain) {
        guise.fading = play(look.fading);
        guise.fadeLength = look.fadeLength / kGrain;
        guise.faded = grainsOn(look.fade);
        guise.fadeRate = static_cast<float>(look.fade.rate);
    }
    for (const Guard& guard : look.guards) {
        Guise::Guard& told = guise.guards.emplace_back();
        told = {guard.parries != 0, guard.arc, guard.absorb};
        if (guard.shapes == kNone) continue;
        const ShapeKey& key = sim.shapes.keys()[static_cast<std::size_t>(guard.shapes)];
        told.weapon = key.weapon;
        told.row = key.row;
        told.slot = sim.names[key.slot];
    }
    return guise;
}

Identity introduce(const Simulation& sim, const Actor& actor) {
    return {actor.generation,
            std::string(actor.key()),
            actor.rigIndex,
            actor.scale,
            actor.team,
            actor.prop,
            actor.movement != Movement::kinematic,
            std::string(sim.names[actor.layer]),
            actor.fighter.idlePhase};
}

Outfit outfitOf(const Simulation& sim, const Fighter& fighter) {
    Outfit outfit{std::string(sim.names[fighter.stance])};
    for (const Equipped& held : fighter.weapons)
        outfit.weapons.emplace_back(sim.names[held.slot], sim.catalog->weapons[held.weapon].name);
    return outfit;
}

std::vector<std::string> tagsOf(const Simulation& sim, const Actor& actor) {
    std::vector<std::string> tags;
    sim.forEachTag(actor, actor.fighter, [&](NameId tag) { tags.emplace_back(sim.names[tag]); });
    std::ranges::sort(tags);
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    return tags;
}

template <class T>
std::optional<T> ifChanged(const T& known, T now) {
    return now == known ? std::nullopt : std::optional(std::move(now));
}

PieceDef defOf(const Catalog& catalog, const LevelPiece& piece) {
    PieceDef def{.at = piece.at, .yaw = piece.yaw, .surface = std::string(piece.surface)};
    if (!piece.mesh) def.size = piece.scale;
    for (const auto& [name, mesh] : catalog.meshes) {
        if (&mesh != piece.mesh) continue;
        def.mesh = name;
        def.scale = piece.scale.x;
    }
    return def;
}

/// Retells the actor's past, and puts back its true present and whatever the host has placed ahead.
void retellKeepingPresent(Simulation& sim, Actor& actor, const Bygone& before, const Change& change,
                          const Entry& after) {
    Timeline& timeline = actor.timeline;
    // Without room its past stays the true one, since half a retelling would lose its present.
    if (!timeline.travels.reserveMore(2) ||
        !timeline.looks.reserveMore(static_cast<int>(change.guises.size()) + 2))
        return;
    const int current = keyIndexAt(timeline.travels, sim.time);
    std::vector<Travel> ahead(timeline.travels.begin() + current, timeline.travels.end());
    const Travel going = ahead[0];
    ahead[0] = {sim.time,
                going.at(sim.time),
                going.velocityAt(sim.time),
                going.acceleration,
                wrapDegrees(going.yawAt(sim.time)),
                going.yawRate,
                after.jumped};
    const Look look = timeline.lookAt(sim.time);
    retell(sim, actor, before, change, after, sim.time);
    for (const Travel& travel : ahead) timeline.travels.push(travel);
    timeline.looks.push({sim.time, look});
}

}  // namespace

Change Reporter::observe(Simulation& sim, const Actor& actor) {
    const auto slot = static_cast<std::size_t>(sim.indexOf(actor));
    const Timeline& timeline = actor.timeline;
    const Fighter& fighter = actor.fighter;
    Truth& truth = truths_[slot];
    Change change;
    const Entry nobody;
    const bool enters = !lists(sim.idOf(actor));
    const Entry& known = enters ? nobody : roster_[slot];
    const Look& look = timeline.lookAt(sim.time);
    if (enters) {
        change.enters = introduce(sim, actor);
        change.guises.push_back(guiseOf(sim, truth.look = look, sim.time));
    } else {
        for (int i = keyIndexAt(timeline.looks, time_); i < timeline.looks.size(); ++i) {
            const LookKey& key = timeline.looks[i];
            if (key.since >= sim.time || sameGuise(key.look, truth.look)) continue;
            change.guises.push_back(
                guiseOf(sim, truth.look = key.look, std::max(key.since, time_)));
        }
        // The key at the last report may carry that report's jump, or a new one.
        change.jumps = std::ranges::any_of(timeline.travels, [&](const Travel& travel) {
            return travel.jump && travel.since >= time_ && travel.since <= sim.time &&
                   (travel.since > time_ || travel.origin != truth.at);
        });
    }
    truth.at = timeline.positionAt(sim.time);
    change.surprise =
        known.surpriseOf(sampleOf(truth.at, timeline.yawAt(look, sim.time), look.pitch));
    change.vitals = ifChanged(known.vitals, {fighter.health, fighter.shield});
    change.outfit = ifChanged(known.outfit, outfitOf(sim, fighter));
    change.tags = ifChanged(known.tags, tagsOf(sim, actor));
    change.action = ifChanged(
        known.action,
        std::string(fighter.acting() ? sim.catalog->actions[fighter.running.action].name : ""));
    return change;
}

void Reporter::reportLevel(const Simulation& sim, Frame& frame) {
    const std::tuple stamp(sim.piecesMade, sim.level.pieces.size(), sim.levelChangesAt);
    if (std::exchange(levelStamp_, stamp) == stamp) return;
    std::map<std::uint32_t, PieceDef> standing;
    for (const LevelPiece& piece : sim.level.pieces) {
        if (piece.from > sim.time || piece.until <= sim.time) continue;
        if (standing.insert(pieces_.extract(piece.serial)).inserted) continue;
        frame.raised.push_back({piece.serial, standing[piece.serial] = defOf(*sim.catalog, piece)});
    }
    for (const auto& [serial, def] : pieces_) frame.razed.push_back(serial);
    pieces_ = std::move(standing);
}

Frame Reporter::report(Simulation& sim) {
    const auto slots = static_cast<std::size_t>(sim.actors.size());
    roster_.resize(slots);
    truths_.resize(slots);
    Frame frame{.time = sim.time};
    for (Actor& actor : sim.actors) {
        Entry& entry = roster_[frame.changes.size()];
        const bool present = actor.live && actor.spawnedAt <= sim.time;
        const Change& change = frame.changes.emplace_back(
            present ? observe(sim, actor) : Change{.leaves = entry.identity.has_value()});
        const Bygone before{time_, entry.sample, entry.jumped, entry.guise};
        entry.apply(change, *sim.catalog);
        if (present) retellKeepingPresent(sim, actor, before, change, entry);
    }
    reportLevel(sim, frame);
    time_ = sim.time;
    return frame;
}

Frame Reporter::introduction() const {
    Frame frame{.time = time_};
    for (const Entry& entry : roster_) frame.changes.push_back(entry.introduction());
    for (const auto& [serial, def] : pieces_) frame.raised.push_back({serial, def});
    return frame;
}

bool Reporter::lists(ActorId actor) const {
    if (actor.index >= roster_.size()) return false;
    const std::optional<Identity>& identity = roster_[actor.index].identity;
    return identity && identity->generation == actor.generation;
}

}  // namespace riposte::net
