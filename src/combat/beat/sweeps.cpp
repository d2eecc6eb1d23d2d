// Running sweepers, on the host's threads where it lends them, and queueing what they find.
#include <numeric>

#include "combat/beat/prefetching.h"
#include "combat/state/simulation.h"

namespace riposte::detail {
namespace {

/// Fewer strikes than this are not worth waking a thread for.
constexpr int kLeastForAThread = 24;
/// Strikes that go through all the stages together, so that their data stays in the cache.
constexpr int kLargestLot = 320;

/// The actors of this many are still in the cache from their sweeps.
constexpr int kContactsInCache = 200;

QueuedContact placeInQueue(const Contact& contact, int index) {
    constexpr int kRankBits = 28;
    static_assert(kMostActors < 1 << kRankBits);
    const auto ranks = static_cast<std::uint64_t>(contact.attackerRank) << kRankBits |
                       static_cast<std::uint64_t>(contact.targetRank);
    return {contact.time, static_cast<std::uint64_t>(contact.kind) << 2 * kRankBits | ranks, index};
}

auto earlierContact(const Beat& beat) {
    return [&beat](const QueuedContact& a, const QueuedContact& b) {
        if (a.time != b.time) return a.time < b.time;
        if (a.kindAndRanks != b.kindAndRanks) return a.kindAndRanks < b.kindAndRanks;
        return beat.contacts[a.index].order() < beat.contacts[b.index].order();
    };
}

void prefetchForVerdicts(const Simulation& sim) {
    const Beat& beat = sim.beat;
    const auto forContact = [&](int turnsAhead, auto ask) {
        const QueuedContact* queued = beat.queue.ahead(turnsAhead);
        if (queued) ask(beat.contacts[queued->index]);
    };
    forContact(5, [](const Contact& contact) { prefetch(&contact, sizeof contact); });
    forContact(3, [&](const Contact& contact) {
        prefetchAttacker(sim.actors[contact.attacker]);
        beat.agenda.prefetchFor(contact.attacker);
        if (contact.target != kNone) prefetchTarget(sim.actors[contact.target]);
    });
    forContact(1, [&](const Contact& contact) {
        prefetchAttackersLists(sim.actors[contact.attacker]);
        prefetchWindows(sim.actors[contact.attacker]);
        if (contact.target != kNone) prefetchTargetsLists(sim.actors[contact.target]);
    });
}

/// Hands all that a worker has found to be wrong on to the world.
void takeFaults(Simulation& sim, Worker& worker) {
    Beat& beat = sim.beat;
    sim.memory.failed |= std::exchange(worker.memory.failed, false);
    for (Array<int>* misposed : {&worker.screen.misposed, &worker.sweeper.misposed}) {
        beat.misposed.append(misposed->span());
        misposed->clear();
    }
    beat.mayWarn |= std::exchange(worker.screen.metStalePose, false);
    beat.mayWarn |= std::exchange(worker.sweeper.metRoughPath, false);
}

/// Calls queue(place) for each of the worker's contacts, which become the beat's.
template <class Queue>
void takeContacts(Simulation& sim, Worker& worker, Queue queue) {
    Beat& beat = sim.beat;
    takeFaults(sim, worker);
    if (!beat.contacts.reserveMore(worker.sweeper.contacts.size())) return;
    for (Contact& contact : worker.sweeper.contacts) {
        contact.sweep = beat.sweeps;
        beat.contacts.push(contact);
        queue(placeInQueue(contact, beat.contacts.size() - 1));
    }
}

void sweepAsks(Simulation& sim, SweepOptions options) {
    Beat& beat = sim.beat;
    Worker& worker = beat.crew[0];
    if (sim.hostLevel) options.text = &sim.log.text;
    ++beat.sweeps;
    worker.sweeper.contacts.clear();
    worker.sweeper.run(sim, beat.strikes.data(), beat.asks.span(), options);
    takeContacts(sim, worker,
                 [&](QueuedContact place) { beat.queue.addLate(place, earlierContact(beat)); });
}

/// By a hash of the 16 m square that each one's actor stands in.
void orderStrikes(Beat& beat, bool byPlace) {
    const int count = beat.strikes.size();
    if (!byPlace) {
        std::iota(beat.strikeOrder.begin(), beat.strikeOrder.end(), 0);
        return;
    }
    std::array<int, UINT8_MAX + 2> starts{};
    const auto tileOf = [](double metres) { return static_cast<std::int64_t>(metres / 16 + 1e9); };
    for (int i = 0; i < count; ++i) {
        const Position at = beat.middles[beat.strikes[i].actor];
        beat.strikeTiles[i] = static_cast<std::uint8_t>(tileOf(at.x) + 17 * tileOf(at.z));
        ++starts[beat.strikeTiles[i] + 1U];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (int i = 0; i < count; ++i) beat.strikeOrder[starts[beat.strikeTiles[i]]++] = i;
}

/// The beat's strikes, in lots. On several threads the last are smaller, so that all end together.
struct Lots {
    Lots(Simulation& simulation, int threads)
        : sim(simulation),
          small(threads > 1 ? 2 * threads : 0),
          count(std::max(small, 1) + (sim.beat.strikes.size() - 1) / kLargestLot) {}

    Simulation& sim;
    int small;  ///< How many are a quarter of the size.
    int count;

    [[nodiscard]] int startOf(int lot) const {
        const auto quarters = [&](int lots) { return lots + 3 * std::min(lots, count - small); };
        return partOf(sim.beat.strikes.size(), quarters(lot), quarters(count)).first;
    }

    void sweep(Worker& worker, int lot) const {
        Beat& beat = sim.beat;
        const int first = startOf(lot), end = startOf(lot + 1);
        const int* order = beat.strikeOrder.data();
        worker.asks.clear();
        worker.screen.run(sim, beat.strikes.data(), {order + first, order + end}, worker.asks);
        if (worker.memory.failed || worker.outlines.missed) return;
        worker.sweeper.run(sim, beat.strikes.data(), worker.asks.span(),
                           {.from = beat.begin, .to = beat.end, .level = !sim.hostLevel});
    }

    void sweepOrPutOff(Worker& worker, int lot) const {
        const int found = worker.sweeper.contacts.size();
        sweep(worker, lot);
        if (!std::exchange(worker.outlines.missed, false)) return;
        worker.sweeper.contacts.truncate(found);
        worker.putOff.push(lot);
    }
};

/// The host's physics is called on the stepping thread alone.
void sweepHostLevel(Simulation& sim) {
    Beat& beat = sim.beat;
    beat.asks.clear();
    for (int i = 0; i < beat.strikes.size(); ++i) {
        if (sim.shapes[beat.strikes[i].shapes].meetsLevel)
            beat.asks.push({.strike = i, .from = beat.begin, .levelOnly = true});
    }
    sweepAsks(sim, {.from = beat.begin, .to = beat.end});
}

}  // namespace

void sweepAll(Simulation& sim) {
    Beat& beat = sim.beat;
    const int strikes = beat.strikes.size();
    const int threads = sim.threadsFor(strikes / kLeastForAThread);
    const Lots lots(sim, threads);
    const bool byPlace = lots.count > 1;
    if (!beat.crew.hire(threads) || !beat.strikeOrder.resize(strikes) ||
        !beat.strikeTiles.resize(byPlace ? strikes : 0) || !placeActors(sim))
        return;
    constexpr int kLeastToOrder = 500;
    sim.deal(std::min(sim.threadsFor(strikes / kLeastToOrder), 2), 2,
             [&](int /*thread*/, int task) {
                 if (task == 0) beat.footprints.build();
                 if (task == 1) orderStrikes(beat, byPlace);
             });
    if (sim.memory.failed) return;
    for (int thread = 0; thread < threads; ++thread) {
        Worker& worker = beat.crew[thread];
        worker.sweeper.contacts.clear();
        worker.putOff.clear();
        worker.outlines.alone = threads == 1;
    }
    sim.deal(threads, lots.count,
             [&](int thread, int lot) { lots.sweepOrPutOff(beat.crew[thread], lot); });
    ++beat.sweeps;
    for (int thread = 0; thread < threads; ++thread) {
        Worker& worker = beat.crew[thread];
        worker.outlines.alone = true;
        for (const int lot : worker.putOff) lots.sweep(worker, lot);
        takeContacts(sim, worker, [&](QueuedContact place) { beat.queue.planned.push(place); });
    }
    std::ranges::sort(beat.queue.planned, earlierContact(beat));
    for (int thread = 0; thread < threads; ++thread) {
        // Next time, any one of them may find them all.
        Array<Contact>& found = beat.crew[thread].sweeper.contacts;
        found.reserveMore(beat.contacts.size() - found.size());
    }
    if (sim.hostLevel && !sim.memory.failed) sweepHostLevel(sim);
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
        if (actor.live) forecast(sim, actor, std::max(now, actor.spawnedAt), beat.desk());
    }
    const bool looksFurtherBack =
        std::any_of(beat.strikes.begin() + oldStrikes, beat.strikes.end(),
                    [&](const Strike& strike) { return strike.viewDelay > beat.longestDelay; });
    if (beat.placedFor != beat.end || looksFurtherBack) {
        if (placeActors(sim)) beat.footprints.build();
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
    Worker& worker = sim.beat.crew[0];
    Sweeper& sweeper = worker.sweeper;
    sweeper.contacts.clear();
    const std::array asks{Ask{strike, time}};
    sweeper.run(sim, sim.beat.strikes.data(), asks,
                {.from = time, .to = time + 1, .level = false, .evenAsleep = true});
    takeFaults(sim, worker);
    return sweeper.contacts.span();
}

std::optional<Contact> takeContact(Simulation& sim) {
    Beat& beat = sim.beat;
    const Contact& contact = beat.contacts[beat.queue.take(earlierContact(beat)).index];
    if (beat.contacts.size() > kContactsInCache) prefetchForVerdicts(sim);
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
