#include "property/judge.h"

#include <algorithm>
#include <sstream>

#include "property/encounter.h"
#include "property/placement.h"
#include "property/play.h"
#include "riposte/world.h"

namespace riposte::property {
namespace {

constexpr double kBand = 2 * kMillimetre;
/// Metres along a normal at which to see whether it leads away.
constexpr double kProbe = 0.05;

template <class... Parts>
std::string say(const Parts&... parts) {
    std::ostringstream text;
    text.precision(7);
    (text << ... << parts);
    return text.str();
}

std::string show(Vector v) { return say("(", v.x, ", ", v.y, ", ", v.z, ")"); }
std::string millimetres(double metres) { return say(metres / kMillimetre, " mm"); }

/// A pair of shapes that might account for a contact: how many checks it passed, and the one that
/// it failed, if any.
struct Verdict {
    int passed = -1;
    std::string fault = "no hurtbox has that name";
};

/// The velocity may be that of a straight piece of the path, so the allowance is generous.
Verdict checkVelocity(const Encounter& encounter, const Moment& moment, std::size_t hitbox,
                      const Contact& contact) {
    constexpr double kStep = kJumpSlack / 2;
    const Convex& now = moment.hitboxes[hitbox];
    const Convex before = encounter.at(moment.time - kStep).hitboxes[hitbox];
    const Convex after = encounter.at(moment.time + kStep).hitboxes[hitbox];
    const auto weights = separation(now, capsule(contact.point, contact.point, 0)).weights;
    Vector expected;
    double topSpeed = 0;
    for (std::size_t i = 0; i < now.count; ++i) {
        const Vector velocity = (after.points[i] - before.points[i]) * (0.5 / kStep);
        expected = expected + velocity * weights[i];
        topSpeed = std::max(topSpeed, length(velocity));
    }
    if (length(contact.velocity - expected) <= 0.5 + 0.2 * topSpeed) return {7, ""};
    return {6, say("the velocity is ", show(contact.velocity), ", not ", show(expected))};
}

Verdict checkPair(const Encounter& encounter, const Moment& moment, std::size_t hitbox,
                  const Convex& target, const Contact& contact) {
    const Convex& blade = moment.hitboxes[hitbox];
    const double gap = separation(blade, target).gap;
    if (gap > kBand)
        return {0, say("false hit: the nearest shapes are ", millimetres(moment.gap), " apart")};
    const double height = gapTo(contact.point, target);
    if (std::abs(height) > kBand) {
        return {1, say("the point is ", millimetres(height), " off the target's surface")};
    }
    if (std::abs(length(contact.normal) - 1) > 1e-3) {
        return {2, say("the normal ", show(contact.normal), " is not of unit length")};
    }
    if (gapTo(contact.point + contact.normal * kProbe, target) < 0.8 * kProbe) {
        return {3, say("the normal ", show(contact.normal), " does not lead out of the target")};
    }
    // Shapes that a jump or an opening window finds deep in each other have no one point of touch.
    if (encounter.isCorner(contact.time)) return {7, ""};
    const double reach = gapTo(contact.point, blade);
    if (std::abs(reach) > 2 * kBand) {
        return {4, say("the point is ", millimetres(reach), " off the hitbox's surface")};
    }
    if (separation(blade.movedBy(contact.normal * kProbe), target).gap < 0.8 * kProbe) {
        return {5, say("the normal ", show(contact.normal), " does not part the shapes")};
    }
    if (contact.hurtbox.empty()) return {7, ""};  // A spark has no velocity.
    return checkVelocity(encounter, moment, hitbox, contact);
}

std::string checkContact(const Fight& fight, const Encounter& encounter, const Contact& contact) {
    if (contact.time < fight.opens - kJumpSlack || contact.time > fight.closes + kJumpSlack) {
        return "the window is shut";
    }
    const Vector sum = contact.point + contact.normal + contact.velocity;
    if (!std::isfinite(contact.time + length(sum))) return "a number is not finite";
    const bool onlyNamed = !fight.piece && !fight.victims[contact.target].rig.hurtboxes.empty();
    Verdict best;
    for (const double slack : {0.0, kJumpSlack, -kJumpSlack}) {
        if (slack != 0 && !encounter.isCorner(contact.time)) break;
        const Moment moment = encounter.at(contact.time + slack);
        for (std::size_t target = 0; target < moment.targets.size(); ++target) {
            if (onlyNamed && contact.hurtbox != std::to_string(target)) continue;
            for (std::size_t hitbox = 0; hitbox < moment.hitboxes.size(); ++hitbox) {
                const Verdict verdict =
                    checkPair(encounter, moment, hitbox, moment.targets[target], contact);
                if (verdict.fault.empty()) return "";
                if (verdict.passed > best.passed) best = verdict;
            }
        }
    }
    return best.fault;
}

std::string checkTarget(const Fight& fight, std::size_t target, const Report& report,
                        Tally& tally) {
    const Encounter encounter(fight, target);
    const Moment closest = encounter.closest(fight.closes, {-kGraze, kGraze});
    const bool graze = std::abs(closest.gap) < kGraze;
    ++tally.targets;
    if (closest.gap <= -kBand) {
        ++tally.hits;
        tally.grazingHits += graze ? 1 : 0;
    } else if (closest.gap >= kBand) {
        ++tally.misses;
        tally.nearMisses += graze ? 1 : 0;
    }

    const auto count = std::ranges::count(report.contacts, target, &Contact::target);
    if (count > 1) return say("met ", count, " times in one swing");
    if (count == 0) {
        if (closest.gap > -kBand) return "";
        return say("missed: the gap is ", millimetres(closest.gap), " at ", closest.time, " s");
    }
    const Contact& contact = *std::ranges::find(report.contacts, target, &Contact::target);
    const Moment earlier = encounter.closest(contact.time, {-kBand, -kBand});
    if (earlier.gap <= -kBand && earlier.time < contact.time - kJumpSlack) {
        return say("late at ", contact.time, " s: the gap is ", millimetres(earlier.gap), " at ",
                   earlier.time, " s");
    }
    tally.sweptContacts += encounter.isCorner(contact.time) ? 0 : 1;
    const std::string fault = checkContact(fight, encounter, contact);
    return fault.empty() ? "" : say("at ", contact.time, " s ", fault);
}

}  // namespace

std::vector<std::string> faultsOf(std::uint64_t seed, const Features& features, Tally& tally) {
    const Fight fight = randomFight(seed, features);
    const Result<Library> library = libraryOf(fight);
    if (!library) return {"no library: " + library.status().message};

    Random random(~seed);
    const std::vector<double> steps = randomSteps(random, fight);
    const std::vector<std::string_view> paths = simdPaths();
    const Report report = play(*library, fight, steps, paths.front());
    if (!report.error.empty()) return {report.error};

    std::vector<std::string> faults;
    for (const Contact& contact : report.contacts) {
        if (contact.target >= fight.targets()) return {"the attacker hit itself"};
    }
    for (std::size_t target = 0; target < fight.targets(); ++target) {
        const std::string fault = checkTarget(fight, target, report, tally);
        if (fault.empty()) continue;
        faults.push_back(say("target ", target, ", beat ", fight.beat, ", window ", fight.opens,
                             " to ", fight.closes, " s: ", fault));
        for (const std::string& warning : report.warnings) faults.back() += "; warned: " + warning;
    }
    for (std::size_t i = 1; i < paths.size(); ++i) {
        if (play(*library, fight, steps, paths[i]).hash != report.hash) {
            faults.push_back(say("the hash differs between ", paths.front(), " and ", paths[i]));
        }
    }
    if (fight.beat != 0 && fight.frameTimes.empty() &&
        play(*library, fight, randomSteps(random, fight), paths.front()).hash != report.hash) {
        faults.emplace_back("the hash depends on the steps");
    }
    return faults;
}

}  // namespace riposte::property
