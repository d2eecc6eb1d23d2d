// A whole crowd's frame in one call, with no pose copied or looked at until a blade is near it.
#include <bit>
#include <cstring>

#include "combat/api/calls.h"
#include "combat/api/frames.h"

namespace riposte {

using namespace detail;

namespace {

bool isBox(Vec3 low, Vec3 high) {
    constexpr auto kLargest = static_cast<float>(kLargestSize);
    const auto rises = [](float a, float b) { return -kLargest <= a && a <= b && b <= kLargest; };
    return rises(low.x, high.x) && rises(low.y, high.y) && rises(low.z, high.z);
}

/// By their bits, which is quicker than by their values.
bool isSame(double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}
bool isSameBox(const LentPose& pose, const Box& box) {
    static_assert(offsetof(LentPose, high) - offsetof(LentPose, low) == offsetof(Box, hi));
    const auto differences = [&](std::size_t offset) {
        std::uint64_t given = 0, known = 0;
        std::memcpy(&given,
                    reinterpret_cast<const std::byte*>(&pose) + offsetof(LentPose, low) + offset,
                    sizeof given);
        std::memcpy(&known, reinterpret_cast<const std::byte*>(&box) + offset, sizeof known);
        return given ^ known;
    };
    return (differences(0) | differences(8) | differences(16)) == 0;
}

bool isSound(const Actor* actor, const LentPose& pose, Ticks since) {
    return actor && actor->movement == Movement::host && within(pose.at, kFurthest) &&
           within(pose.yaw, kLargestAngle) && isBox(pose.low, pose.high) &&
           pose.bones.size() == actor->rig().skeleton.modelBone.size() &&
           since >= std::max(actor->timeline.travels.back().since, actor->timeline.lastPoseTime());
}

[[gnu::noinline]] Status faultOf(const Actor* actor, const LentPose& pose, std::size_t index) {
    Checker check;
    if (!actor) {
        check.fail({}, staleActor().message, ErrorCode::staleHandle);
    } else {
        check.require(actor->movement == Movement::host, {},
                      "only an actor with Movement::host can be lent a pose; use setPose");
        check.vector("at", pose.at, kFurthest);
        check.range("yaw", pose.yaw, -kLargestAngle, kLargestAngle);
        check.vector("low", pose.low);
        check.vector("high", pose.high);
        check.require(isBox(pose.low, pose.high), "high", "high may not be below low");
        if (const std::size_t needed = actor->rig().skeleton.modelBone.size();
            pose.bones.size() != needed) {
            check.fail("bones", "the pose has " + std::to_string(pose.bones.size()) +
                                    " bones, but neededBones lists " + std::to_string(needed) +
                                    " for rig " + inQuotes(actor->rig().name));
        }
        check.fail("time", "time is before the actor's last placement or pose");
    }
    Status status = check.status();
    status.message = "pose " + std::to_string(index) + ": " + status.message;
    return status;
}

Status lend(Simulation& sim, const LentPose& pose, Ticks since, std::size_t index) {
    Actor* actor = sim.find(pose.actor);
    if (!isSound(actor, pose, since)) return faultOf(actor, pose, index);
    Loans::Account* account = sim.loans.openAccount(pose.actor.index);
    if (!account) return memoryStatus(sim);
    Glance& glance = sim.beat.glances[sim.indexOf(*actor)];
    glance.until = Glance::kStale;
    Timeline& timeline = actor->timeline;
    if (timeline.hasUnboundedPose()) boundPosesNow(sim, timeline);
    if (!timeline.unpack()) return memoryStatus(sim);
    PoseKey* key = sparePoseKey(timeline, sim.horizon(), since, pose.poseCut);
    // Where the past is kept it will be copied, and a refusal costs nothing yet.
    const bool needsRoom = sim.keepsPast() || pose.bones.empty();
    if (key && needsRoom && !timeline.roomFor(*key)) key = nullptr;
    if (key) addPlacement(timeline.travels, sim.horizon(), since, pose.at, pose.yaw, pose.placeCut);
    if (!key || sim.memory.failed) return memoryStatus(sim);
    // A bare body has no bones, and its own place stands for them.
    key->lent = pose.bones.empty() ? nullptr : pose.bones.data();
    key->bounded = true;
    key->bounds = Cylinder::around({pose.low, pose.high});
    keepPoseKey(timeline, *key);
    sim.loans.ledger().add(pose.actor.index, since);

    const bool isRoutine =
        timeline.travels.size() == 2 && timeline.poseKeys.size() == 2 && timeline.poseCount == 2;
    account->generation = actor->generation;
    account->steadyYaw = Loans::kTurning;
    account->bones = isRoutine ? static_cast<std::uint32_t>(pose.bones.size()) : 0;
    if (isRoutine) {
        timeline.travels.lodgeIn(account->travels);
        timeline.poseKeys.lodgeIn(account->keys);
    }
    takeLentGlance(sim, *actor, {pose.low, pose.high}, glance);
    return {};
}

/// What is the same for all the loans of one call.
struct Term {
    Ticks from;  ///< The world's horizon.
    Ticks to;
    Travel::Pace pace;
};

/// What lend does, where the last loan has just been played to its end and nothing else has
/// happened: nearly always. False, with nothing done, for any other case or any fault. It touches
/// only the actor's own, so threads may share the actors out.
bool renew(const LentPose& pose, const Term& term, Loans::Account& account, Glance& glance) {
    auto& [before, after] = account.keys;
    // One test for all four numbers. The few that it fails though they are sound go the long way.
    const double size =
        std::fabs(pose.at.x) + std::fabs(pose.at.y) + std::fabs(pose.at.z) + std::fabs(pose.yaw);
    if (!glance.promised || glance.until != term.from || after.since != term.from ||
        account.generation != pose.actor.generation || account.bones != pose.bones.size() ||
        account.bones == 0 || pose.placeCut || !(size <= std::min(kFurthest, kLargestAngle)))
        [[unlikely]]
        return false;
    // A smaller box than the last leaves the cylinders as they are, and they still hold.
    if (!isSameBox(pose, glance.stance.box)) [[unlikely]] {
        const Box box{pose.low, pose.high};
        if (!isBox(box.lo, box.hi) || !after.bounds.holds(Cylinder::around(box))) return false;
        glance.stance.box = box;
    }
    const int spare = before.slot;
    const PosePair poses{after.lent, pose.poseCut ? after.lent : pose.bones.data()};
    before = after;
    after.since = term.to;
    after.lent = pose.bones.data();
    after.slot = spare;
    after.cut = pose.poseCut;

    // Field by field: reading a struct whole whose parts have just been written stalls the CPU.
    auto& [travel, next] = account.travels;
    travel.since = std::exchange(next.since, term.to);
    travel.jump = std::exchange(next.jump, false);
    const Vec3 velocity = term.pace.velocity(next.origin, pose.at);
    travel.velocity.x = glance.stance.velocity.x = velocity.x;
    travel.velocity.y = glance.stance.velocity.y = velocity.y;
    travel.velocity.z = glance.stance.velocity.z = velocity.z;
    travel.origin = glance.origin = next.origin;
    next.origin = pose.at;
    glance.moveOn(term.from, poses, term.to);
    glance.posedAtAnchor = true;
    // One who kept a heading through the last frame and keeps it through this one is up to date.
    if (isSame(pose.yaw, account.steadyYaw)) return true;
    const double yaw = wrapDegrees(pose.yaw);
    travel.yawRate = term.pace.yawRate(next.yaw, yaw);
    travel.yaw = std::exchange(next.yaw, yaw);
    glance.turnAs(travel);
    account.steadyYaw = isSame(travel.yaw, yaw) ? pose.yaw : Loans::kTurning;
    return true;
}

/// Renews what it can of one thread's actors, and notes the poses that it cannot.
void renewShare(Simulation& sim, std::span<const LentPose> poses, const Term term, int thread,
                int threads) {
    constexpr std::uint32_t kLookAhead = 48;
    // By slot, so that an actor who is in the list twice is one thread's.
    const auto slots = static_cast<std::uint32_t>(sim.actors.size());
    const std::pair<std::uint32_t, std::uint32_t> own = partOf(sim.actors.size(), thread, threads);
    const auto [first, end] = own;
    const Loans::Ledger ledger = sim.loans.ledger();
    Glance* glances = sim.beat.glances.data();
    std::uint8_t* unrenewed = sim.loans.unrenewed.data();
    for (const LentPose& pose : poses) {
        const std::uint32_t slot = pose.actor.index;
        if (slot - first >= end - first) {
            if (slot >= slots && thread == 0) unrenewed[&pose - poses.data()] = 1;
            continue;
        }
        // Hosts mostly go through their actors in the order that they spawned them.
        if (const std::uint32_t later = slot + kLookAhead; later < end) [[likely]] {
            if (const Loans::Account* account = ledger.accountOf(later)) prefetchRun(*account);
            prefetchRun(glances[later]);
        }
        Loans::Account* account = ledger.accountOf(slot);
        if (account && renew(pose, term, *account, glances[slot])) {
            ledger.add(slot, term.to);
        } else {
            unrenewed[&pose - poses.data()] = 1;
            // A later pose of the same actor must not overtake this one.
            if (account) account->bones = 0;
        }
    }
}

}  // namespace

Result<std::span<const int>> World::neededBones(ActorId actor) const {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    return std::span<const int>(found->rig().skeleton.modelBone);
}

Status World::lendPoses(double time, std::span<const LentPose> poses) {
    Simulation& sim = *sim_;
    if (Checker check; !check.range("time", time, -kLongestTime, kLongestTime))
        return check.status();
    const auto count = static_cast<int>(std::min<std::size_t>(poses.size(), INT32_MAX));
    if (!sim.loans.reserve(count, sim.actors.size())) return memoryStatus(sim);
    sim.beat.bodies.forget();
    const Ticks since = toTicks(time);
    if (const Ticks horizon = sim.horizon(); since > horizon) {
        const Term term{horizon, since, Travel::Pace(since - horizon)};
        const int threads = sim.threadsForCrowd(count);
        sim.share(threads, [&](int thread) { renewShare(sim, poses, term, thread, threads); });
    } else {
        std::ranges::fill(sim.loans.unrenewed, 1);
    }
    Status firstFault;
    // As text, since its search is quick over a long row of zeros.
    const std::string_view unrenewed(reinterpret_cast<const char*>(sim.loans.unrenewed.data()),
                                     poses.size());
    for (std::size_t i = unrenewed.find(1); i < poses.size(); i = unrenewed.find(1, i + 1)) {
        if (Status status = lend(sim, poses[i], since, i); !status && firstFault)
            firstFault = std::move(status);
    }
    return firstFault;
}

}  // namespace riposte
