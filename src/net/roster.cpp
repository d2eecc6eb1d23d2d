#include "net/roster.h"

namespace riposte::net {

using namespace detail;

namespace {

constexpr double kDegreesPerStep = 360.0 / Sample::kStepsPerTurn;

/// The same direction, within half a turn of 0.
std::int64_t wrapSteps(std::int64_t yaw) {
    constexpr int kHalfTurn = Sample::kStepsPerTurn / 2;
    return ((yaw + kHalfTurn) & (Sample::kStepsPerTurn - 1)) - kHalfTurn;
}

Sample sum(const Sample& a, const Sample& b, int sign) {
    Sample result;
    for (std::size_t i = 0; i < result.parts.size(); ++i)
        result.parts[i] = a.parts[i] + sign * b.parts[i];
    result.parts[Sample::yaw] = wrapSteps(result.parts[Sample::yaw]);
    return result;
}

double yawIn(const Sample& sample) {
    return static_cast<double>(sample.parts[Sample::yaw]) * kDegreesPerStep;
}

Playback playbackOf(const Guise::Play& play, Ticks since, const Identity& identity) {
    if (play.clip == kIdleClip) return {.clock = {0, identity.idlePhase, 1}};
    return {play.clip, play.followsAim, {since, play.position * kGrain, play.rate}};
}

Look lookOf(Simulation& sim, const Identity& identity, const Guise& guise, const Sample& sample) {
    const Ticks since = guise.since * kGrain;
    Look look{.hurtboxesOff = guise.hurtboxesOff,
              .invulnerable = guise.invulnerable,
              .playing = playbackOf(guise.playing, since, identity),
              .fading = playbackOf(guise.fading, since, identity),
              .fade = {since, guise.faded * kGrain, guise.fadeRate},
              .fadeLength = guise.fadeLength * kGrain,
              .yaw = yawIn(sample),
              .turnTo = yawIn(sample),
              .pitch = static_cast<double>(sample.parts[Sample::pitch])};
    for (const Guise::Guard& guard : guise.guards) {
        int shapes = kNone;
        if (guard.weapon != kNone) {
            const NameId slot = sim.names.find(NameKind::slot, guard.slot);
            shapes = sim.shapes.find({identity.rig, guard.weapon, slot, guard.row}, *sim.catalog,
                                     sim.names, sim.profiles.span());
            if (shapes == kNone || sim.shapes[shapes].shapes.empty()) continue;
        }
        look.guards.push({guard.absorb, guard.arc, shapes, guard.parries});
    }
    return look;
}

}  // namespace

Sample sampleOf(Position at, double yaw, double pitch) {
    const auto steps = [](double metres) { return std::llround(metres * Sample::kStepsPerMetre); };
    return {{steps(at.x), steps(at.y), steps(at.z), wrapSteps(std::llround(yaw / kDegreesPerStep)),
             std::llround(pitch)}};
}

Position positionOf(const Sample& sample) {
    const auto metres = [&](Sample::Part part) {
        return static_cast<double>(sample.parts[part]) / Sample::kStepsPerMetre;
    };
    return {metres(Sample::x), metres(Sample::y), metres(Sample::z)};
}

Sample Entry::surpriseOf(const Sample& next) const { return sum(next, sum(sample, step, 1), -1); }

Change Entry::introduction() const {
    if (!identity) return {};
    return {false, identity, step, false, sample, vitals, outfit, tags, action, {guise}};
}

bool Entry::apply(const Change& change, const Catalog& catalog) {
    if (change.leaves || change.enters) *this = {.identity = change.enters};
    if (!identity) return true;
    const Sample next = sum(sum(sample, step, 1), change.surprise, 1);
    jumped = change.enters || change.jumps;
    step = jumped ? change.step : sum(next, sample, -1);
    sample = next;
    if (change.vitals) vitals = *change.vitals;
    if (change.outfit) outfit = *change.outfit;
    if (change.tags) tags = *change.tags;
    if (change.action) action = *change.action;
    if (!change.guises.empty()) guise = change.guises.back();

    constexpr double kFurthestSampled = 2e13;
    const auto clips = std::ssize(catalog.rigs[identity->rig].clips);
    return within(positionOf(sample), kFurthestSampled) &&
           std::abs(sample.parts[Sample::pitch]) <= 90 &&
           std::ranges::all_of(change.guises, [&](const Guise& one) {
               return one.playing.clip < clips && one.fading.clip < clips;
           });
}

Look lookOf(Simulation& sim, const Entry& entry) {
    return lookOf(sim, entry.identity.value_or(Identity()), entry.guise, entry.sample);
}

void retell(Simulation& sim, Actor& actor, const Bygone& before, const Change& change,
            const Entry& after, Ticks time) {
    Timeline& timeline = actor.timeline;
    actor.notes.shapeSince = kNever;
    sim.beat.glances[sim.indexOf(actor)].until = Glance::kStale;
    sim.beat.bodies.forget();
    const Ticks from = change.enters ? -kNever : before.time;
    trimKeys(timeline.travels, sim.horizon(), from);
    trimKeys(timeline.looks, sim.horizon(), from);
    if (change.enters || !after.identity) return;

    Travel travel{.since = from,
                  .origin = positionOf(before.sample),
                  .yaw = yawIn(before.sample),
                  .jump = before.jumped};
    if (!after.jumped) travel.headFor(time, positionOf(after.sample), yawIn(after.sample));
    timeline.travels.push(travel);

    const auto show = [&](const Guise& guise) {
        LookKey key{std::clamp(guise.since * kGrain, from, time - 1),
                    lookOf(sim, *after.identity, guise, before.sample)};
        key.look.turnRate = travel.yawRate;
        key.look.turnFrom = from;
        key.look.turnUntil = time;
        while (!timeline.looks.empty() && timeline.looks.back().since >= key.since)
            timeline.looks.pop();
        timeline.looks.push(key);
    };
    show(before.guise);
    std::ranges::for_each(change.guises, show);
}

}  // namespace riposte::net
