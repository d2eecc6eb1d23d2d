#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "riposte/actor.h"
#include "riposte/debug.h"
#include "riposte/events.h"
#include "riposte/host.h"
#include "riposte/library.h"

namespace riposte {

namespace detail {
struct Backstage;
struct Simulation;
}  // namespace detail

/// The release, such as "0.1.0".
std::string_view version();

/// The SIMD paths that this CPU runs, best first, "scalar" last. All give the same bits.
std::vector<std::string_view> simdPaths();

struct WorldDef {
    std::optional<WorldSettings> settings;  ///< None: the library's.
    std::string simd;                       ///< One of simdPaths(). Empty: the best.
    Allocator* allocator = nullptr;         ///< None: malloc.
    JobSystem* jobs = nullptr;              ///< None: all work is on the stepping thread.
    HostLevel* level = nullptr;             ///< Used beside any pieces that are added.
    /// Seconds of the past to keep for readPose and jumps. What rewind needs is kept anyway, from
    /// the first view delay on.
    double history = 0;
};

/// A fight. Give it inputs, call step, read events. Use one from one thread at a time; separate
/// worlds share nothing that changes.
///
/// Calls that take a When are inputs. Their arguments are checked at once, and they act during
/// the step that simulates their time, in the order given where times are equal.
class World {
public:
    static Result<World> create(const Library& library, const WorldDef& def = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    // Time.

    /// Moves now() on by `seconds` and runs the whole beats that are due.
    ///
    /// After ErrorCode::outOfMemory, now() has moved all the same, and events() holds what was
    /// decided before the failure, which is not given again. step(0) runs the beats that are left.
    /// The message says which of two things happened:
    /// - "nothing was lost": the fight goes on exactly as it would have.
    /// - "events of this beat may have been lost": memory ran out as inputs or verdicts took
    ///   effect, so some may be missing or incomplete. The world is still sound, but where it must
    ///   match another, restore a snapshot.
    Status step(double seconds);
    /// Runs what is left up to now() as a short beat, in place of a step: for the end of a fight.
    /// It runs out of memory as step does.
    Status flush();
    /// The sum of the steps.
    [[nodiscard]] double now() const;
    /// Where the last beat ended; less than a beat before now().
    [[nodiscard]] double simulated() const;
    /// What the last step decided, in that order.
    [[nodiscard]] std::span<const Event> events() const;
    /// Of every event so far and the actors' present state.
    [[nodiscard]] std::uint64_t hash() const;

    // Actors.

    /// The actor can be given inputs at once, and is in the fight from now().
    Result<ActorId> spawn(const ActorDef& def);
    Status remove(ActorId actor, When when = {});
    [[nodiscard]] bool contains(ActorId actor) const;
    /// The null handle if no actor has that key.
    [[nodiscard]] ActorId find(std::string_view key) const;
    /// In the order of their keys.
    [[nodiscard]] std::vector<ActorId> actors() const;
    Result<ActorState> state(ActorId actor) const;
    /// An empty name empties the slot. Windows that are open on the slot close.
    Status equip(ActorId actor, std::string_view slot, std::string_view weapon, When when = {});
    Status setStance(ActorId actor, std::string_view stance, When when = {});
    Status enableHurtbox(ActorId actor, std::string_view hurtbox, bool enabled, When when = {});
    /// How old the world on this actor's screen is. Each swing keeps the delay it began with.
    Status setViewDelay(ActorId actor, double seconds, When when = {});

    // Movement.

    /// Where a Movement::host actor is at `time`. It goes straight from one placement to the next.
    Status place(ActorId actor, double time, Position at, double yaw, bool cut = false);
    Status teleport(ActorId actor, Position to, When when = {});
    Status setVelocity(ActorId actor, Vec3 velocity, When when = {});
    /// Either angle may be left as it is. The body follows the yaw, unless the host moves it.
    Status aim(ActorId actor, std::optional<double> yaw, std::optional<double> pitch,
               When when = {});
    /// Leaves the ground at `speed` m/s, unless airborne, sliding or holding `Lock.Jump`.
    Status jump(ActorId actor, float speed, When when = {});

    // Poses.

    /// The host's pose at `time`, one transform for each bone of the rig's model. From the first
    /// one on, the actor's bones follow the host and not clips. Times may not go back.
    Status setPose(ActorId actor, double time, std::span<const Transform> bones,
                   PoseOptions options = {});
    /// For crowds: place and setPose for many actors, with no pose copied, or even read until a
    /// blade comes near it. The bones must stay as they are until the second step from now has
    /// returned, so two buffers in turn will do. One that is found to be NaN, or outside its box,
    /// gives a `warning`. A pose with a fault is left out, and the error names the first such.
    Status lendPoses(double time, std::span<const LentPose> poses);
    /// The bones that the library's shapes need on this actor's rig, as indices in its model.
    Result<std::span<const int>> neededBones(ActorId actor) const;
    /// The actors that could hit or be hit in a step of `seconds`, given the inputs so far. The
    /// others can go without a pose. The list lasts until the next call.
    Result<std::span<const ActorId>> actorsNeedingPoses(double seconds);
    /// A clip-driven actor's bones in parent space, at a time in the kept past.
    Status readPose(ActorId actor, double time, std::span<Transform> bones) const;
    /// The times in (from, to] of the kept past at which a clip-driven actor's bones jump.
    Result<std::vector<double>> jumps(ActorId actor, double from, double to) const;

    // Actions.

    /// Gives `started` or `refused`.
    Status start(ActorId actor, std::string_view action, When when = {},
                 const StartOptions& options = {});
    /// Holds an input, and requests the action that the moveset gives it.
    Status press(ActorId actor, std::string_view input, When when = {});
    Status release(ActorId actor, std::string_view input, When when = {});
    Status cancel(ActorId actor, When when = {});
    /// Replaces the running action's rate. 0 pauses it.
    Status setRate(ActorId actor, double rate, When when = {});
    /// For an action on the host's clock: over the step of `seconds` that comes next, it plays to
    /// `position`. Every window on the way counts.
    Status setPlayback(ActorId actor, double position, double seconds);
    /// Moves the running action's clock, crossing no window on the way.
    Status seek(ActorId actor, double position, When when = {});

    // Windows and traces that the host runs.

    Result<WindowId> open(ActorId actor, const WindowDef& window, When when = {},
                          std::span<const ActorId> ignore = {});
    /// A window that a rule or a change of weapon has closed already is a stale handle.
    Status close(WindowId window, When when = {});
    /// Lets a swing hit `target` again, as if it never had.
    Status forget(ActorId actor, std::uint32_t swing, ActorId target, When when = {});
    /// Adds a profile to this actor's set, or replaces the one with that tag.
    Status registerProfile(ActorId actor, std::string_view tag, const ProfileDef& profile,
                           When when = {});
    Status unregisterProfile(ActorId actor, std::string_view tag, When when = {});
    /// Moves a profile to another slot's weapon, or to "body". A live trace goes on there.
    Status setProfileMesh(ActorId actor, std::string_view tag, std::string_view on, When when = {});
    /// Unregisters all of this actor's profiles, the library's included.
    Status clearProfiles(ActorId actor, When when = {});
    /// Switches a profile on, as a new swing, or off. Without a damage row its hits do no damage.
    Status trace(ActorId actor, std::string_view tag, bool on, std::string_view damageRow = {},
                 When when = {});

    // Tags and health.

    Status addTag(ActorId actor, std::string_view tag, When when = {});
    /// Releases one of the host's own holds.
    Status removeTag(ActorId actor, std::string_view tag, When when = {});
    /// Whether it holds `tag` or one below it. False for a stale handle.
    [[nodiscard]] bool hasTag(ActorId actor, std::string_view tag) const;
    /// Sorted.
    Result<std::vector<std::string>> tags(ActorId actor) const;
    /// Damage from outside the fight: shield first, and it can kill, but does not interrupt.
    /// If `by` has been removed by then, the damage is nobody's.
    Status hurt(ActorId actor, double amount, ActorId by = {}, When when = {});
    /// Adds health to a living actor. The host keeps its own maximum.
    Status heal(ActorId actor, double amount, When when = {});
    Status revive(ActorId actor, double health, When when = {});
    Status setShield(ActorId actor, double shield, When when = {});
    Status restoreStamina(ActorId actor, double amount, When when = {});

    // Targeting.

    /// Writes the best matches as of simulated(), and returns how many there are in all.
    Result<std::size_t> query(ActorId asker, const TargetingDef& def,
                              std::span<TargetMatch> matches, const QueryOptions& options = {});
    /// Gives `target_started` or `target_failed`.
    Status lock(ActorId actor, std::string_view targeting, When when = {},
                const QueryOptions& options = {});
    /// As above. A `def` that is not valid gives `target_failed`, with a message that says why.
    Status lock(ActorId actor, const TargetingDef& def, When when = {},
                const QueryOptions& options = {});
    Status switchTarget(ActorId actor, Side side, When when = {});
    /// Moves the lock to the next of its target's `lock_points`.
    Status nextLockPoint(ActorId actor, When when = {});
    Status unlock(ActorId actor, When when = {});
    /// Where this actor's lock aims, as of simulated().
    Result<Position> lockPoint(ActorId actor);
    /// What a lunge at simulated() would do.
    Result<Lunge> findLunge(ActorId actor);
    /// The host's slide is over, so a lunge that waits may strike.
    Status endSlide(ActorId actor, When when = {});

    // The level.

    Result<PieceId> addPiece(const PieceDef& piece, When when = {});
    Status removePiece(PieceId piece, When when = {});

    // Snapshots.

    /// Bytes that save would write now.
    [[nodiscard]] std::size_t snapshotSize() const;
    /// Writes the whole world, and returns the bytes used. Too small a buffer is left untouched.
    Result<std::size_t> save(std::span<std::byte> buffer) const;
    /// Becomes the saved world, whose handles are valid again. It needs the same library.
    Status restore(std::span<const std::byte> snapshot);

    // Debugging. Both are off at first, cost nothing while off, and change no result.

    void setDebugDraw(bool on);
    /// All that there is to draw now. The list lasts until the next step or query.
    [[nodiscard]] std::span<const DebugShape> debugShapes() const;
    void setExplain(bool on);
    /// For the swings that the last step saw the end of. Text lasts until the next step.
    [[nodiscard]] std::span<const Explanation> explanations() const;

private:
    friend struct detail::Backstage;
    explicit World(detail::Simulation* simulation);
    detail::Simulation* sim_;
};

}  // namespace riposte
