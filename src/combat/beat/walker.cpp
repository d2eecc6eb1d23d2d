// One walker against the level: floors, slopes, walls and falls.
//
// A ray under the actor's position finds the ground. Walls meet its body, lifted by a step so that
// kerbs and slopes pass beneath. Every stride is swept, so nothing passes through the level.
#include "combat/beat/deflection.h"
#include "combat/beat/mover.h"
#include "math/trig.h"

namespace riposte::detail {
namespace {

/// A stride is swept as a straight line. Over 1/60 s a parabola leaves it by under a millimetre.
constexpr Ticks kLongestStride = 11'760'000;
/// Metres. The ground is looked for at least this often, so that a pit is not stepped over.
constexpr float kWidestStride = 0.25F;
/// A walker stops this short of a wall, so that its next cast does not begin inside.
constexpr float kSkin = 0.001F;
constexpr float kSteepestGrade = 1.2F;
constexpr float kStepPerHeight = 1.0F / 6;
constexpr float kFastestFall = 200;
/// In each 1/60 s. Past this a walker is wedged somewhere, and stands still.
constexpr int kMostStrides = 2048;
/// A stride that meets more surfaces than this is given up.
constexpr int kMostSurfaces = 4;

class Walker {
public:
    Walker(Simulation& sim, Walk& walk, bool alone = true)
        : sim_(sim),
          walk_(walk),
          actor_(sim.actors[walk.actor]),
          footing_(walk.footing),
          step_(actor_.rig().def->body.height * actor_.scale * kStepPerHeight),
          now_(std::max(sim.beat.begin, actor_.spawnedAt)),
          alone_(alone) {}

    /// False where that takes memory of the world's, which only a thread that is alone may touch.
    bool run() {
        footing_ = actor_.footing;
        footing_.settled &= !sim_.hostLevel;  // The host's floors may go at any time.
        walk_.slideStopped = false;
        if (!beginTravels(sim_, actor_, now_, alone_)) return false;
        const BeatNotes& notes = actor_.notes;
        if (notes.gaitEnd == 0) follow(gaitOf(sim_, actor_, actor_.fighter, now_), sim_.beat.end);
        for (int i = notes.firstGait; i < notes.gaitEnd; ++i) {
            follow(sim_.beat.gaits[i],
                   i + 1 < notes.gaitEnd ? sim_.beat.gaits[i + 1].since : sim_.beat.end);
        }
        // From the mark on, exactly where it stands and as it was going.
        const Travel& last = actor_.timeline.travels.back();
        record({last.velocityAt(now_), {}});
        return !missed_;
    }

    void takeOff(float speed) {
        if (!footing_.settled && !footing_.airborne) settle();
        if (footing_.airborne) return;
        footing_.airborne = true;
        footing_.verticalSpeed = speed;
    }

private:
    void follow(const Gait& gait, Ticks until) {
        if (gait.teleport) {
            footing_ = {.at = *gait.teleport};
            add({.since = now_, .origin = footing_.at, .jump = true});
        }
        if (gait.jump > 0) takeOff(gait.jump);
        for (Ticks budget = (1 + (until - now_) / kLongestStride) * kMostStrides; now_ < until;
             --budget) {
            if (gait.frozen || budget <= 0) {
                advance({}, until);
            } else {
                stride(gait, until);
            }
        }
    }

    void add(const Travel& travel) {
        const Array<Travel>& travels = actor_.timeline.travels;
        missed_ |= !alone_ && travels.room() == 0 && travels.back().since != travel.since;
        if (!missed_) extend(sim_, actor_.timeline, travel);
    }

    void record(const Motion& motion) {
        const Travel& last = actor_.timeline.travels.back();
        if (motion.isStill() && Motion{last.velocity, last.acceleration}.isStill() &&
            last.origin == footing_.at)
            return;
        add({now_, footing_.at, motion.velocity, motion.acceleration});
    }

    void advance(const Motion& motion, Ticks to) {
        record(motion);
        walk_.moves |= level(motion.velocity) != Vec3{};
        footing_.at = Travel{now_, footing_.at, motion.velocity, motion.acceleration}.at(to);
        now_ = to;
    }

    [[nodiscard]] Ticks partWay(Ticks end, float share) const {
        return now_ +
               std::max(static_cast<Ticks>(static_cast<double>(end - now_) * share), Ticks{1});
    }

    struct Ground {
        double height;
        Vec3 normal{0, 1, 0};
        [[nodiscard]] bool walkable() const { return normal.y >= kLeastFloorNormal; }
    };

    /// From a step above `at` to `below` it: the first ground, or failing that a steeper surface.
    [[nodiscard]] std::optional<Ground> groundAt(Position at, float below) const {
        Position top = at + Vec3{0, step_ + kSkin, 0};
        const Position bottom = at + Vec3{0, -below, 0};
        const bool reachesPlane = top.y >= 0 && bottom.y <= 0;
        std::optional<Ground> steep;
        for (int i = 0; i < kMostSurfaces && !sim_.level.empty() && top.y > bottom.y; ++i) {
            const auto touch = sim_.level.castRay(top, bottom, now_);
            if (!touch || (reachesPlane && touch->point.y < 0)) break;
            const Ground found{touch->point.y, touch->normal};
            if (found.walkable()) return found;
            if (!steep) steep = found;
            top.y = found.height - kSkin / 10;
        }
        return reachesPlane ? Ground{0} : steep;
    }

    [[nodiscard]] std::optional<Ground> floorAt(Position at, float below) const {
        const auto ground = groundAt(at, below);
        return ground && ground->walkable() ? ground : std::nullopt;
    }

    [[nodiscard]] std::optional<LevelTouch> sweep(Position from, Vec3 travel) const {
        if (sim_.level.empty() || travel == Vec3{}) return std::nullopt;
        Hull body = actor_.bodyAt({});
        body.points[0].y += step_;
        body.points[1].y = std::max(body.points[1].y, body.points[0].y);
        return sim_.level.sweep(MovingHull::sliding(body, travel), from, now_,
                                {.approaching = true});
    }

    void settle() {
        footing_.settled = true;
        const auto ground = floorAt(footing_.at, 2 * kSkin);
        footing_.airborne = !ground;
        // Rounding in the ray is no reason to move.
        if (ground && std::fabs(ground->height - footing_.at.y) > 1e-5)
            footing_.at.y = ground->height;
    }

    /// Also shortens the stride to the clip's next key.
    Vec3 rootVelocity(Ticks& end) const {
        const Timeline& timeline = actor_.timeline;
        const Look& look = timeline.lookAt(now_);
        if (!look.rootMotion) return {};
        const BakedClip& clip = actor_.rig().clips[look.playing.clip].baked;
        const Clock& clock = look.playing.clock;
        end = std::max(std::min(end, clock.timeOf(clip.stretchAt(clock.at(now_)).end)), now_ + 1);
        // The tick before the end, since a stepped key there is a jump of the pose and no travel.
        const Vec3 travel = clip.travelAt(clock.at(end - 1)) - clip.travelAt(clock.at(now_));
        const float perSecond = actor_.rig().def->scale * actor_.scale /
                                toShortSeconds(std::max(end - 1 - now_, Ticks{1}));
        return turnByYaw(travel * perSecond, look.yawAt((now_ + end) / 2));
    }

    Motion intent(const Gait& gait, Ticks& end) {
        Motion motion;
        if (now_ >= walk_.stopAt || (gait.sliding && walk_.slideStopped)) {
            walk_.slideStopped |= gait.sliding;
            footing_.carried = {};
        } else if (!footing_.launched) {
            motion = {gait.velocity + gait.acceleration * toShortSeconds(now_ - gait.since) +
                          rootVelocity(end),
                      gait.acceleration};
        }
        if (footing_.airborne) {
            motion.velocity =
                motion.velocity + footing_.carried + Vec3{0, footing_.verticalSpeed, 0};
            motion.acceleration.y =
                footing_.verticalSpeed > -kFastestFall ? -sim_.settings.gravity : 0;
        }
        return motion;
    }

    void stride(const Gait& gait, Ticks until) {
        if (!footing_.settled && !footing_.airborne) settle();
        Ticks end =
            std::min({until, now_ + kLongestStride, now_ < walk_.stopAt ? walk_.stopAt : kNever});
        const Motion wanted = intent(gait, end);
        const Motion motion = footing_.airborne ? fly(wanted, end) : tread(gait, wanted, end);
        // A slide that a wall has all but stopped is over.
        walk_.slideStopped |=
            gait.sliding && length(level(motion.velocity)) < 0.1F * length(level(wanted.velocity));
    }

    [[nodiscard]] float secondsTo(Ticks end) const { return toShortSeconds(end - now_); }

    /// The normal of a surface that the motion presses on now. With none, it shortens the stride
    /// to what is clear.
    std::optional<Vec3> pressed(const Motion& motion, Ticks& end) const {
        if (sim_.level.empty()) return std::nullopt;
        const float way = length(level(motion.velocity)) * secondsTo(end);
        Ticks reach = way > kWidestStride ? partWay(end, kWidestStride / way) : end;
        const Vec3 travel = motion.after(secondsTo(reach));
        if (const auto touch = sweep(footing_.at, travel)) {
            const float clear = touch->s * length(travel) - kSkin;
            if (clear <= kSkin) return touch->normal;
            reach = partWay(reach, shareOfTime(motion, secondsTo(reach), clear / length(travel)));
        }
        end = reach;
        return std::nullopt;
    }

    /// When a motion that speeds up or slows down has gone a share of its way. Never later.
    static float shareOfTime(const Motion& motion, float seconds, float shareOfWay) {
        const float distance = length(motion.after(seconds));
        const float fastest = std::max(length(motion.velocity),
                                       length(motion.velocity + motion.acceleration * seconds));
        return shareOfWay * distance / (fastest * seconds);
    }

    /// How far down the ground may be after this travel, and still be followed.
    [[nodiscard]] float dropFor(Vec3 travel) const {
        return std::max(step_, kSteepestGrade * std::min(length(travel), kWidestStride));
    }

    /// Takes one stride on the ground, and returns it.
    Motion tread(const Gait& gait, const Motion& wanted, Ticks end) {
        const Ticks whole = end;
        Deflection way(wanted);
        for (int i = 0; i <= kMostSurfaces && !way.motion.isStill(); ++i) {
            const auto turnAlong = [&](Vec3 normal) {
                const Vec3 back = unitOr(-way.motion.meanVelocity(secondsTo(end)), {});
                way.meet(unitOr(level(normal), back), secondsTo(end));
            };
            if (const auto wall = pressed(way.motion, end)) {
                turnAlong(*wall);
                continue;
            }
            const Vec3 flat = way.motion.after(secondsTo(end));
            const auto ground = groundAt(footing_.at + flat, dropFor(flat));
            if (!ground || (!ground->walkable() && ground->height <= footing_.at.y)) {
                leaveLedge(gait, way.motion, end);
                return way.motion;
            }
            const auto change = static_cast<float>(ground->height - footing_.at.y);
            const float rise = std::fabs(change) > 1e-5F ? change : 0;
            const Vec3 travel = flat + Vec3{0, rise, 0};
            // The ground may lift the body into a ceiling, or lower it into a wall that leans.
            const auto touch = rise != 0 ? sweep(footing_.at, travel) : std::nullopt;
            if (!ground->walkable() || (touch && touch->normal.y <= -kLeastFloorNormal)) {
                turnAlong(ground->normal);
            } else if (touch && touch->normal.y < kLeastFloorNormal) {
                way.stepAside(touch->normal, -dot(travel, touch->normal), secondsTo(end));
            } else {
                way.motion.velocity.y = rise / secondsTo(end);
                advance(way.motion, end);
                return way.motion;
            }
        }
        advance({}, whole);
        return {};
    }

    void leaveLedge(const Gait& gait, Motion motion, Ticks end) {
        if (!gait.ledgeGuard) {
            advance(motion, end);
            footing_.airborne = true;
            return;
        }
        constexpr int kHalvings = 10;
        float safe = 0;
        float reach = 0.5F;
        double height = footing_.at.y;
        for (int i = 0; i < kHalvings; ++i, reach /= 2) {
            const Vec3 travel = motion.after((safe + reach) * secondsTo(end));
            if (const auto there = floorAt(footing_.at + travel, dropFor(travel))) {
                safe += reach;
                height = there->height;
            }
        }
        walk_.slideStopped = true;
        if (safe == 0) return;
        end = partWay(end, safe);
        motion.velocity.y = static_cast<float>(height - footing_.at.y) / secondsTo(end);
        advance(motion, end);
    }

    /// Takes one stride in the air, and returns it. A surface turns the stride but adds no speed,
    /// so an edge or a slope never flings the walker.
    Motion fly(const Motion& wanted, Ticks whole) {
        // Where the level leaves it no way to go as it wants, it may still be free to fall.
        for (const Motion& attempt : {wanted, wanted.along({0, 1, 0})}) {
            Deflection way(attempt);
            Ticks end = whole;
            for (int i = 0; i <= kMostSurfaces; ++i) {
                const auto normal = pressed(way.motion, end);
                if (!normal && glide(way, wanted, end)) return way.motion;
                if (!normal) break;
                if (normal->y <= -kLeastFloorNormal && footing_.verticalSpeed > 0) {
                    footing_.verticalSpeed = 0;
                    return wanted;
                }
                if (const Vec3 out = unitOr(level(*normal), {}); normal->y < kLeastFloorNormal)
                    footing_.carried =
                        footing_.carried - out * std::min(dot(footing_.carried, out), 0.0F);
                way.meet(*normal, secondsTo(end));
            }
        }
        advance({}, whole);
        comeToRest();
        return {};
    }

    /// Follows a motion that the body is clear for, and lands. False, with no move, where the
    /// ground would lift the body into something.
    bool glide(const Deflection& way, const Motion& wanted, Ticks end) {
        constexpr float kLanded = 1e-4F;
        const Motion& motion = way.motion;
        const auto verticalSpeedAt = [&](Ticks time) {
            return wanted.velocity.y + wanted.acceleration.y * secondsTo(time);
        };
        const auto floorAfter = [&](Ticks time) {
            const Vec3 travel = motion.after(secondsTo(time));
            const float fall = std::max(-travel.y, 0.0F);
            return floorAt(footing_.at + (travel + Vec3{0, fall, 0}),
                           fall + (verticalSpeedAt(time) <= 0 ? kLanded : 0));
        };
        auto ground = floorAfter(end);
        if (const auto height = ground ? static_cast<float>(footing_.at.y - ground->height) : 0;
            height > kLanded) {
            // The later root of height + up t + pull t² / 2 = 0.
            const float up = motion.velocity.y;
            const float pull = motion.acceleration.y;
            const float closing = std::sqrt(std::max(up * up - 2 * pull * height, 0.0F)) - up;
            if (2 * height < closing * secondsTo(end)) {
                end = partWay(end, 2 * height / closing / secondsTo(end));
                ground = floorAfter(end);
            }
        }
        const Vec3 travel = motion.after(secondsTo(end));
        if (const Position to = footing_.at + travel; ground && ground->height > to.y + kSkin) {
            const auto above = sweep(to, {0, static_cast<float>(ground->height - to.y), 0});
            if (above && above->normal.y < 0) return false;
        }
        const bool rests = way.wedged && travel.y >= 0.01F * wanted.after(secondsTo(end)).y;
        footing_.verticalSpeed = verticalSpeedAt(end);
        advance(motion, end);
        if (ground) footing_.at.y = ground->height;
        if (footing_.verticalSpeed > 0) return true;
        if (rests) comeToRest();
        if (ground) footing_ = {.at = footing_.at};
        return true;
    }

    /// Held up by something that is not ground. It is still airborne, but free to steer.
    void comeToRest() { footing_ = {.at = footing_.at, .airborne = true}; }

    Simulation& sim_;
    Walk& walk_;
    Actor& actor_;
    Footing& footing_;
    const float step_;
    Ticks now_;
    const bool alone_;
    bool missed_ = false;
};

}  // namespace

bool walkThroughBeat(Simulation& sim, Walk& walk, bool alone) {
    return Walker(sim, walk, alone).run();
}

void jumpAtMark(Simulation& sim, Actor& actor, float speed) {
    Walk walk{sim.indexOf(actor), actor.footing};
    Walker(sim, walk).takeOff(speed);
    actor.footing = walk.footing;
}

}  // namespace riposte::detail
