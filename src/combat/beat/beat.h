// One beat. Data goes one way:
//
//   inputs, clocks -> forecast -> mover -> bounds -> screen -> paths -> contacts -> verdicts ->
//   effects
//
// The forecast runs each actor's own rules ahead on a copy, to learn its motion and its live
// hitboxes. All contacts are then found at once. Last, the real actors go through the beat in time
// order, with the contacts in between. Where a verdict makes an actor's forecast wrong, that actor
// is forecast and swept again from there.
#pragma once

#include "combat/beat/agenda.h"
#include "combat/beat/body_index.h"
#include "combat/beat/crew.h"
#include "riposte/events.h"

namespace riposte::detail {

struct LungeMemo {
    int actor;
    Ticks time;
    Lunge lunge;
};

/// An actor that walkers cannot pass through.
struct Solid {
    int actor;
    int rank;
    int walk;  ///< kNone, unless the mover moves it in this beat.
};

/// Two bodies that come near. A walk is kNone for one that the mover does not move.
struct Encounter {
    std::array<int, 2> actors;
    std::array<int, 2> walks;
    Ticks bump = kNever;
    std::array<bool, 2> stops{};
};

struct RankedSlot {
    int rank;
    int slot;
};

/// A contact's place in the queue.
struct QueuedContact {
    Ticks time;
    std::uint64_t kindAndRanks;  ///< The next three of Contact::order, as one number.
    int index;
};

/// What the host's calls check of an actor. A crowd's are in a row, so a call need not wait for the
/// Actor to reach the cache.
struct KnownHandles {
    /// Unless it is 0: that of the slot's actor, which is live and was spawned by the last mark.
    std::uint32_t generation = 0;
    std::uint32_t openWindow = 0;  ///< The serial of one that World::open gave, if any.
};

/// Why a beat must look at an actor.
enum Wake : std::uint8_t {
    kChanged = 1,   ///< Its timeline and strikes may not show its Fighter yet.
    kEventful = 2,  ///< It has an input or an appointment in the beat.
    kWalks = 4,
};

/// Working memory. What lasts from one beat to the next follows from the actors.
struct Beat {
    Beat(Memory& memory, Simd simd);

    /// For what is kept by slot.
    void makeRoom(int slots);
    /// Forgets what it knew of the slot's last actor.
    void welcome(int slot, Movement movement);
    /// For the stepping thread.
    Desk desk() { return {ghost, strikes, gaits, true}; }
    [[nodiscard]] Ticks middle() const { return begin + (end - begin) / 2; }
    [[nodiscard]] float halfSeconds() const { return toShortSeconds(end - middle()); }
    /// How far through the beat a time is, from 0 to 1.
    [[nodiscard]] float shareAt(Ticks time) const {
        return static_cast<float>(time - begin) / static_cast<float>(end - begin);
    }
    /// All of an actor that a strike can meet, as it was when the grid was built.
    [[nodiscard]] Grid::Item plannedBounds(int slot) const {
        if (longestDelay > 0) return pasts[slot].bounds;
        return {middles[slot], glances[slot].boundsOver(halfSeconds()), slot};
    }

    Ticks begin = 0;
    Ticks end = 0;
    bool planned = false;  ///< From the forecast until the end mark.
    Ticks placedFor = -1;  ///< The end of the beat whose bounds `footprints` holds.
    Ticks longestDelay = 0;
    int sweeps = 0;
    bool mayWarn = false;    ///< A strike may be on a stale pose or a rough path.
    Ticks postponedAt = -1;  ///< The mark of a beat that ran out of memory as it was planned.
    bool lossy = false;  ///< Memory ran out as the real actors changed, so `agenda` may lack some.

    Agenda agenda;
    Array<int> struck;  ///< Actors with an Aftermath.
    Array<RankedSlot> touched;
    Array<int> diverged;
    Array<int> removed;
    Array<std::pair<int, Aftermath>> aftermaths;

    Array<std::uint8_t> wakes;    ///< By slot.
    Array<Glance> glances;        ///< By slot.
    Array<KnownHandles> handles;  ///< By slot.
    Array<int> busy;              ///< Actors that need a forecast.
    Fighter ghost;
    Array<Strike> strikes;
    Array<Gait> gaits;
    Array<LungeMemo> lunges;
    Array<Walk> walks;
    Array<int> walksDue;  ///< Those of `walks` that are to be done next.
    Array<int> walkOf;    ///< By actor.
    Array<Solid> solids;
    Grid grid;  ///< Of the solids, or of whatever a call between steps needs.
    Array<Encounter> encounters;

    Array<int> posed;             ///< Actors whose newest poses have no bounds yet.
    Array<int> stale;             ///< Actors that need a new Glance.
    Array<Position> middles;      ///< By slot: where it is half way through the beat.
    Array<Past> pasts;            ///< By slot, while longestDelay is above 0.
    Footprints footprints;        ///< By slot: of what plannedBounds gives.
    Array<Grid::Item> replanned;  ///< These replace their actors' planned bounds.
    OutlineCache outlines;
    Array<int> strikeOrder;  ///< Neighbours are together, since they have targets in common.
    Array<std::uint8_t> strikeTiles;
    Crew crew;
    /// As Screen::misposed. Those found after a beat's first sweeps are told of in the next.
    Array<int> misposed;
    Array<Ask> asks;
    Array<Contact> contacts;
    TimeQueue<QueuedContact> queue;

    Array<DataEntry> data;
    BodyIndex bodies;
    Array<TargetMatch> matches;
};

// beat.cpp

/// Simulates up to `end`. If memory runs out, it stops where it began and can be called again,
/// unless the real actors were changing. Then it returns false: something may have been lost.
bool runBeat(Simulation& sim, Ticks end);
/// Finishes an instant for an actor: decides what is due, and notes when it is next needed.
void settleForReal(Simulation& sim, Actor& actor, Ticks now);
/// Puts the actor in the agenda.
void schedule(Simulation& sim, Actor& actor, Ticks now);
/// Something has happened to the actor that its forecast could not know.
void diverge(Simulation& sim, Actor& actor);
/// Brings the level up to date with its pieces.
void prepareLevel(Simulation& sim);

// warnings.cpp

void warnOfSweeps(Simulation& sim);

// reserve.cpp

/// Takes the memory that the inputs on the beat's first mark are likely to need.
void reserveForMark(Simulation& sim);

// waking.cpp

/// Forecasts those that need it, and carries the strikes of the others on into this beat.
void forecastAll(Simulation& sim);

// forecast.cpp

/// Writes the actor's looks, gaits and strikes from `from` to the beat's end. False if it must be
/// done again, at a desk that is alone.
bool forecast(Simulation& sim, Actor& actor, Ticks from, const Desk& desk);
/// The swing can do nothing more to the target, so later beats need not try.
void finishWith(Simulation& sim, const Actor& attacker, std::uint32_t swing, const Actor& target);

// bounds.cpp

/// For what has no bounds worked out beforehand: a ball that its bones' lengths cannot leave.
Cylinder reachOf(const Actor& actor, const Chain& chain, Ticks from, Ticks to);
Drift driftOf(const Timeline& timeline, Ticks from, Ticks to);
/// Holds the actor's position from `from` to `to`, grown by `shape`.
Grid::Item travelBounds(const Simulation& sim, const Actor& actor, Ticks from, Ticks to,
                        Cylinder shape);
/// What it can fill around its position, at a scale of 1.
Cylinder shapeOver(const Simulation& sim, Actor& actor, Ticks from, Ticks to);
/// Holds all of the actor that any strike of this beat can meet.
Grid::Item boundsOf(const Simulation& sim, Actor& actor);
/// The host has just given it a pose.
void boundPoseSoon(Simulation& sim, const Actor& actor);
void boundPosesNow(const Simulation& sim, Timeline& timeline);
/// Brings the glances up to date, and sets the footprints, which must then be built. False without
/// memory.
bool placeActors(Simulation& sim);

// sweeps.cpp

/// Queues the contacts of every strike.
void sweepAll(Simulation& sim);
/// Queues the contacts of a swing with one target from a later time.
void askAgain(Simulation& sim, const Actor& attacker, std::uint32_t swing, const Actor& target,
              Ticks from);
/// Forecasts the diverged actors again from `now`, and queues their contacts.
void replan(Simulation& sim, Ticks now);
/// Everyone whom a strike touches at one instant. It lasts until the next sweep.
std::span<const Contact> probe(Simulation& sim, int strike, Ticks time);
/// Takes the first from the queue. None if a newer forecast has replaced it.
std::optional<Contact> takeContact(Simulation& sim);

}  // namespace riposte::detail
