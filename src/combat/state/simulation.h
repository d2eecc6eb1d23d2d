// All that a World holds.
#pragma once

#include <atomic>

#include "combat/beat/beat.h"
#include "combat/debug/observer.h"
#include "combat/state/event_log.h"
#include "combat/state/inputs.h"
#include "combat/state/loans.h"
#include "combat/state/most_actors.h"
#include "combat/state/shape_cache.h"
#include "riposte/world.h"

namespace riposte::detail {

/// What a snapshot holds: everything that can change a later event.
struct State {
    State(Memory& memory, const Catalog& catalog, HostLevel* hostLevel)
        : names(memory, &catalog.names),
          profiles(memory),
          shapes(memory),
          actors(memory),
          freeSlots(memory),
          byKey(memory),
          lockHolders(memory),
          inputs(memory),
          level(memory, hostLevel) {}

    /// Timelines need nothing older. It never goes back.
    [[nodiscard]] Ticks horizon() const {
        return std::min(time - history, std::max(rewindFrom, time - maxRewind()));
    }
    [[nodiscard]] bool keepsPast() const { return history > 0 || rewindFrom != kNever; }
    [[nodiscard]] Ticks maxRewind() const { return toTicks(settings.maxRewind); }

    WorldSettings settings;
    Ticks history = 0;  ///< WorldDef::history, which a snapshot leaves as it is.
    Ticks now = 0;      ///< The sum of the steps.
    Ticks time = 0;     ///< Where the last beat ended.
    /// The past is kept from this time on. kNever: nobody has had a view delay yet.
    Ticks rewindFrom = kNever;

    NameTable names;
    Array<Profile> profiles;  ///< The library's, then each different one that was registered.
    ShapeCache shapes;
    Array<Actor> actors;
    Array<int> freeSlots;
    Array<int> byKey;  ///< The live actors.
    Array<int> lockHolders;
    InputQueue inputs;
    Level level;
    std::uint32_t piecesMade = 0;
    Ticks levelChangesAt = kNever;  ///< The next time that a piece comes or goes.
};

/// The first and the end of one of several equal parts.
inline std::pair<int, int> partOf(int count, int part, int parts) {
    const auto startOf = [=](int index) {
        return static_cast<int>(std::int64_t{count} * index / parts);
    };
    return {startOf(part), startOf(part + 1)};
}

/// A base of its own, so that it is made before State and outlives it.
struct Foundation {
    Memory memory;
    std::shared_ptr<const Catalog> catalog;
};

struct Simulation : Foundation, State {
    Simulation(std::shared_ptr<const Catalog> library, const WorldDef& def, Simd path);

    [[nodiscard]] ActorId idOf(const Actor& actor) const {
        return {static_cast<std::uint32_t>(indexOf(actor)), actor.generation};
    }
    [[nodiscard]] int indexOf(const Actor& actor) const {
        return static_cast<int>(&actor - actors.data());
    }
    /// Null for a stale handle.
    [[nodiscard]] const Actor* find(ActorId id) const {
        if (id.index >= static_cast<std::uint32_t>(actors.size())) return nullptr;
        const Actor& actor = actors[static_cast<int>(id.index)];
        return actor.live && actor.generation == id.generation ? &actor : nullptr;
    }
    Actor* find(ActorId id) { return const_cast<Actor*>(std::as_const(*this).find(id)); }

    [[nodiscard]] const Window& windowOf(const Actor& actor, const OpenWindow& open) const {
        if (open.opener == Opener::action)
            return catalog->actions[open.action].windows[open.source];
        return actor.hostWindow(open.source)->window;
    }
    [[nodiscard]] const HitboxRow* hitboxRow(RowRef ref) const {
        return ref.row == kNone ? nullptr : &catalog->weapons[ref.weapon].hitboxes[ref.row];
    }
    [[nodiscard]] const DamageRow* damageRow(RowRef ref) const {
        return ref.row == kNone ? nullptr : &catalog->weapons[ref.weapon].damage[ref.row];
    }
    /// In the slot, or the rig's unarmed one, or kNone.
    [[nodiscard]] int weaponIn(const Actor& actor, const Fighter& fighter, NameId slot) const;

    /// Calls visit with each tag that the actor holds, once for each holder.
    template <class Visit>
    void forEachTag(const Actor& actor, const Fighter& fighter, Visit visit) const {
        if (fighter.health && *fighter.health <= 0) visit(catalog->deadTag);
        for (const HeldTag& held : fighter.tags) visit(held.tag);
        if (fighter.acting())
            std::ranges::for_each(catalog->actions[fighter.running.action].tags, visit);
        for (const OpenWindow& open : fighter.windows) {
            if (open.kind == WindowKind::tags)
                std::ranges::for_each(windowOf(actor, open).tags, visit);
        }
    }
    [[nodiscard]] bool holdsTag(const Actor& actor, const Fighter& fighter,
                                std::string_view tag) const;

    /// The time at which someone whose view is `delay` old meets `target` at `at`.
    [[nodiscard]] Ticks seenAt(const Actor& target, Ticks at, Ticks delay) const {
        return delay == 0 ? at : target.timeline.seenAt(at, delay, rewindFrom);
    }

    /// How many of the host's threads to use, where up to `worthwhile` would pay.
    [[nodiscard]] int threadsFor(int worthwhile) const {
        constexpr int kMostThreads = 64;
        return jobs && worthwhile > 1
                   ? std::clamp(jobs->threads(), 1, std::min(worthwhile, kMostThreads))
                   : 1;
    }
    /// Likewise, for a short job on each of this many actors.
    [[nodiscard]] int threadsForCrowd(int actorCount) const {
        constexpr int kLeastForAThread = 1000;
        return threadsFor(actorCount / kLeastForAThread);
    }
    /// Calls work(thread) for each of that many.
    template <class Work>
    void share(int threads, Work work) const {
        if (threads == 1) {
            work(0);
            return;
        }
        jobs->run(
            threads, [](void* all, int thread) { (*static_cast<Work*>(all))(thread); }, &work);
    }

    /// Calls work(thread, task) once for each of `tasks`. Each thread begins with the task of its
    /// own number, then takes the next as it comes free, since one may start late or run slowly.
    template <class Work>
    void deal(int threads, int tasks, Work work) const {
        std::atomic<int> next = threads;
        share(threads, [&](int thread) {
            for (int task = thread; task < tasks;
                 task = next.fetch_add(1, std::memory_order_relaxed))
                work(thread, task);
        });
    }

    Event& emit(EventKind kind, const Actor& actor, Ticks at);
    void setTarget(Event& event, const Actor& target);
    void warn(const Actor& actor, Ticks at, std::string_view message);
    /// Brings Actor::rank up to date.
    void rankActors();

    Simd simd;
    MotionKernels kernels;
    JobSystem* jobs;
    HostLevel* hostLevel;
    bool ranksStale = false;
    bool levelStale = false;  ///< Level::rebuild is owed.
    EventLog log;
    Loans loans;
    Beat beat;
    Observer observer;
    Array<ActorId> poseRequests;
    Array<Transform> reworkedPose;  ///< For setPose.
    PathBuilder askedPaths;         ///< For the host's questions between steps.
};

/// Works out again what follows from the actors, once they or the time have been replaced. In
/// snapshot/restore.cpp.
void resume(Simulation& sim);

/// How the network layer reaches the inside of a World.
struct Backstage {
    static Simulation& of(World& world) { return *world.sim_; }
};

}  // namespace riposte::detail
