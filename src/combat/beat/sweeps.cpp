// Running sweepers, on the host's threads where it lends them, and queueing what they find.
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Fewer asks than this are not worth waking a thread for.
constexpr int kLeastForAThread = 16;
constexpr int kMostThreads = 64;

auto laterContact(const Beat& beat) {
    return [&beat](int a, int b) { return beat.contacts[b].order() < beat.contacts[a].order(); };
}

/// What a verdict reads and no sweep has.
void prefetchForVerdict(const Simulation& sim, const Contact& contact) {
    if (contact.target == kNone) return;
    const Actor& attacker = sim.actors[contact.attacker];
    prefetch(attacker.pendings.end(), attacker.pendings.room() > 0 ? sizeof(Pending) : 0);
    prefetch(attacker.marks.end(), attacker.marks.room() > 0 ? 1 : 0);
    prefetch(&attacker.keyText, 1);
    prefetch(&attacker.fighter.flags, 1);
    prefetch(&sim.actors[contact.target].keyText, 1);
}

void enqueue(Simulation& sim, Sweeper& sweeper) {
    Beat& beat = sim.beat;
    sim.memory.failed |= std::exchange(sweeper.memory.failed, false);
    if (!beat.contacts.reserveMore(sweeper.contacts.size()) ||
        !beat.queue.reserveMore(sweeper.contacts.size()))
        return;
    for (Contact& contact : sweeper.contacts) {
        prefetchForVerdict(sim, contact);
        contact.sweep = beat.sweeps;
        beat.queue.push(beat.contacts.size());
        beat.contacts.push(contact);
        std::push_heap(beat.queue.begin(), beat.queue.end(), laterContact(beat));
    }
}

void sweepAsks(Simulation& sim, SweepOptions options) {
    Beat& beat = sim.beat;
    if (sim.hostLevel) options.text = &sim.log.text;
    ++beat.sweeps;
    beat.sweeper.run(sim, beat.strikes.data(), beat.asks.span(), options);
    enqueue(sim, beat.sweeper);
}

void sweepOnThreads(Simulation& sim, int threads) {
    struct Share {
        Simulation& sim;
        std::size_t threads;
    } share{sim, static_cast<std::size_t>(threads)};
    const JobSystem::Job job = [](void* context, int index) {
        auto& [world, parts] = *static_cast<Share*>(context);
        Beat& beat = world.beat;
        const std::span<const Ask> asks = beat.asks.span();
        const std::size_t first = asks.size() * static_cast<std::size_t>(index) / parts;
        const std::size_t end = asks.size() * static_cast<std::size_t>(index + 1) / parts;
        beat.crew[index].run(world, beat.strikes.data(), asks.subspan(first, end - first),
                             {.from = beat.begin, .to = beat.end, .level = !world.hostLevel});
    };
    Beat& beat = sim.beat;
    sim.jobs->run(threads, job, &share);
    ++beat.sweeps;
    for (int i = 0; i < threads; ++i) enqueue(sim, beat.crew[i]);
    if (!sim.hostLevel) return;
    // The host's physics is called on the stepping thread alone.
    beat.asks.eraseIf(
        [&](const Ask& ask) { return !sim.shapes[beat.strikes[ask.strike].shapes].meetsLevel; });
    sweepAsks(sim, {.from = beat.begin, .to = beat.end, .actors = false});
}

}  // namespace

void sweepAll(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.asks.clear();
    beat.screen.run(sim, beat.asks);
    const int threads =
        sim.jobs
            ? std::min({sim.jobs->threads(), beat.asks.size() / kLeastForAThread, kMostThreads})
            : 1;
    if (sim.memory.failed) return;
    if (threads <= 1) {
        sweepAsks(sim, {.from = beat.begin, .to = beat.end});
    } else if (beat.crew.hire(threads, sim.simd)) {
        sweepOnThreads(sim, threads);
    }
}

void askAgain(Simulation& sim, const Actor& attacker, std::uint32_t swing, const Actor& target,
              Ticks from) {
    Beat& beat = sim.beat;
    if (!beat.planned || from >= beat.end) return;
    beat.asks.clear();
    for (int i = attacker.notes.firstStrike; i < attacker.notes.strikeEnd; ++i) {
        if (beat.strikes[i].swing == swing) beat.asks.push({i, from, sim.indexOf(target)});
    }
    sweepAsks(sim, {.from = from, .to = beat.end});
}

void replan(Simulation& sim, Ticks now) {
    Beat& beat = sim.beat;
    const int oldStrikes = beat.strikes.size();
    for (const int index : beat.diverged) {
        Actor& actor = sim.actors[index];
        BeatNotes& notes = actor.notes;
        notes.diverged = false;
        for (int i = notes.firstStrike; i < notes.strikeEnd; ++i) {
            beat.strikes[i].to = std::clamp(now, beat.strikes[i].from, beat.strikes[i].to);
        }
        ++notes.plan;
        notes.replannedAt = now;
        if (actor.live) forecast(sim, actor, std::max(now, actor.spawnedAt));
    }
    const bool looksFurtherBack =
        std::any_of(beat.strikes.begin() + oldStrikes, beat.strikes.end(),
                    [&](const Strike& strike) { return strike.viewDelay > beat.longestDelay; });
    if (beat.gridBuiltFor != beat.end || looksFurtherBack) {
        buildGrid(sim);
        for (Grid::Item& item : beat.replanned) item = boundsOf(sim, sim.actors[item.id]);
    }
    beat.asks.clear();
    for (int i = oldStrikes; i < beat.strikes.size(); ++i) beat.asks.push({i, now});
    for (const int index : beat.diverged) {
        const Grid::Item item = boundsOf(sim, sim.actors[index]);
        beat.replanned.eraseIf([index](const Grid::Item& old) { return old.id == index; });
        beat.replanned.push(item);
        for (int i = 0; i < oldStrikes; ++i) {
            const Strike& strike = beat.strikes[i];
            if (strike.to > now && Grid::overlaps(item, strike.origin, strike.reach))
                beat.asks.push({i, now, index});
        }
    }
    beat.diverged.clear();
    sweepAsks(sim, {.from = now, .to = beat.end});
}

std::span<const Contact> probe(Simulation& sim, int strike, Ticks time) {
    Sweeper& sweeper = sim.beat.sweeper;
    const std::array asks{Ask{strike, time}};
    sweeper.run(sim, sim.beat.strikes.data(), asks,
                {.from = time, .to = time + 1, .level = false, .evenAsleep = true});
    sim.memory.failed |= std::exchange(sweeper.memory.failed, false);
    return sweeper.contacts.span();
}

Ticks nextContactTime(const Beat& beat) {
    return beat.queue.empty() ? kNever : beat.contacts[beat.queue[0]].time;
}

std::optional<Contact> takeContact(Simulation& sim) {
    Beat& beat = sim.beat;
    std::pop_heap(beat.queue.begin(), beat.queue.end(), laterContact(beat));
    const Contact& contact = beat.contacts[beat.queue.back()];
    beat.queue.pop();
    // What touched at the very instant of a change still counts, so that neither side is favoured.
    const auto stands = [&](int actor, std::uint32_t plan) {
        return actor == kNone || sim.actors[actor].notes.plan == plan ||
               contact.time <= sim.actors[actor].notes.replannedAt;
    };
    if (stands(contact.attacker, contact.attackerPlan) &&
        stands(contact.target, contact.targetPlan))
        return contact;
    return std::nullopt;
}

}  // namespace riposte::detail
