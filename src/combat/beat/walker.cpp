// One walker against the level: floors, slopes, walls and falls.
//
// A ray under the actor's position finds the ground. Walls meet its body, lifted by a step so that
// kerbs and slopes pass beneath. Every stride is swept, so nothing passes through the level.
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
/// The cosine of 50°, the steepest ground.
constexpr float kLeastFloorNormal = 0.6427F;
constexpr float kSteepestGrade = 1.2F;
constexpr float kStepPerHeight = 1.0F / 6;
constexpr float kFastestFall = 200;
/// In each 1/60 s. Past this a walker is wedged somewhere, and stands still.
constexpr int kMostStrides = 2048;

struct Motion {
    Vec3 velocity;
    Vec3 acceleration;
    [[nodiscard]] Vec3 after(float seconds) const {
        return (velocity + acceleration * (seconds / 2)) * seconds;
    }
};

/// What is left of `v` along a wall, turned a hair away from it.
Vec3 along(Vec3 v, Vec3 normal) {
    const float into = dot(v, normal);
    if (into >= 0) return v;
    const Vec3 tangent = v - normal * into;
    return tangent + normal * (2e-3F * length(tangent));
}

class Walker {
public:
    Walker(Simulation& sim, Walk& walk)
        : sim_(sim),
          walk_(walk),
          actor_(sim.actors[walk.actor]),
          footing_(walk.footing),
          step_(actor_.rig().def->body.height * actor_.scale * kStepPerHeight),
          now_(std::max(sim.beat.begin, actor_.spawnedAt)) {}

    void run() {
        footing_ = actor_.footing;
        footing_.settled &= !sim_.hostLevel;  // The host's floors may go at any time.
        walk_.slideStopped = false;
        trimKeys(actor_.timeline.travels, sim_.horizon(), now_ + 1);
        const BeatNotes& notes = actor_.notes;
        if (notes.gaitEnd == 0) follow(gaitOf(sim_, actor_, actor_.fighter, now_), sim_.beat.end);
        for (int i = notes.firstGait; i < notes.gaitEnd; ++i) {
            follow(sim_.beat.gaits[i],
                   i + 1 < notes.gaitEnd ? sim_.beat.gaits[i + 1].since : sim_.beat.end);
        }
        // From the mark on, exactly where it stands and as it was going.
        const Travel& last = actor_.timeline.travels.back();
        record({last.velocityAt(now_), {}});
    }

private:
    void follow(const Gait& gait, Ticks until) {
        if (gait.teleport) {
            footing_ = {.at = *gait.teleport};
            extend(actor_.timeline, {.since = now_, .origin = footing_.at, .jump = true});
        }
        if (gait.jump > 0) takeOff(footing_, gait.jump);
        for (Ticks budget = (1 + (until - now_) / kLongestStride) * kMostStrides; now_ < until;
             --budget) {
            if (gait.frozen || budget <= 0) {
                advance({}, until);
            } else {
                stride(gait, until);
            }
        }
    }

    void record(const Motion& motion) {
        const Travel& last = actor_.timeline.travels.back();
        const auto isStill = [](Vec3 velocity, Vec3 acceleration) {
            return velocity == Vec3{} && acceleration == Vec3{};
        };
        if (isStill(motion.velocity, motion.acceleration) &&
            isStill(last.velocity, last.acceleration) && last.origin == footing_.at)
            return;
        extend(actor_.timeline, {now_, footing_.at, motion.velocity, motion.acceleration});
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
        bool walkable;
    };

    /// The first surface under `at`, from `above` it down to `below` it.
    [[nodiscard]] std::optional<Ground> groundAt(Position at, float above, float below) const {
        const Position top = at + Vec3{0, above + kSkin, 0};
        const Position bottom = at + Vec3{0, -below, 0};
        const bool reachesPlane = top.y >= 0 && bottom.y <= 0;
        const auto touch =
            sim_.level.empty() ? std::nullopt : sim_.level.castRay(top, bottom, now_);
        if (touch && !(reachesPlane && touch->point.y < 0))
            return Ground{touch->point.y, touch->normal.y >= kLeastFloorNormal};
        return reachesPlane ? std::optional(Ground{0, true}) : std::nullopt;
    }

    void settle() {
        footing_.settled = true;
        const auto ground = groundAt(footing_.at, step_, 2 * kSkin);
        footing_.airborne = !ground || !ground->walkable;
        // Rounding in the ray is no reason to move.
        if (!footing_.airborne && std::fabs(ground->height - footing_.at.y) > 1e-5)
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
        Motion motion = intent(gait, end);
        if (!sim_.level.empty()) {
            const float speed = length(level(motion.velocity));
            const float distance = speed * toShortSeconds(end - now_);
            if (distance > kWidestStride) end = partWay(end, kWidestStride / distance);
            avoidWalls(motion, end);
            // A slide that a wall has all but stopped is over.
            walk_.slideStopped |= gait.sliding && length(level(motion.velocity)) < 0.1F * speed;
        }
        if (footing_.airborne) {
            fly(motion, end);
        } else if (motion.velocity == Vec3{} && motion.acceleration == Vec3{}) {
            advance({}, end);
        } else {
            tread(gait, motion, end);
        }
    }

    /// Turns the motion along the walls that it touches now, and ends it at the next one.
    void avoidWalls(Motion& motion, Ticks& end) {
        constexpr int kMostWalls = 3;
        Hull body = actor_.bodyAt({});
        body.points[0].y += step_;
        body.points[1].y = std::max(body.points[1].y, body.points[0].y);
        for (int walls = 0; walls <= kMostWalls; ++walls) {
            const Vec3 travel = motion.after(toShortSeconds(end - now_));
            const float distance = length(travel);
            if (distance == 0) return;
            const auto touch = sim_.level.sweep(MovingHull::sliding(body, travel), footing_.at,
                                                now_, {.approaching = true});
            if (!touch) return;
            if (const float clear = touch->s * distance - kSkin; clear > kSkin) {
                end =
                    partWay(end, shareOfTime(motion, toShortSeconds(end - now_), clear / distance));
                return;
            }
            const Vec3 normal = footing_.airborne
                                    ? touch->normal
                                    : unitOr(level(touch->normal), unitOr(-travel, {}));
            const Motion turned{along(motion.velocity, normal), along(motion.acceleration, normal)};
            if (footing_.airborne && (footing_.launched || normal.y > 1 - kLeastFloorNormal)) {
                footing_.carried = footing_.carried + level(turned.velocity - motion.velocity);
            }
            motion = turned;
        }
        motion = {};
    }

    /// When a motion that speeds up or slows down has gone a share of its way. Never later.
    static float shareOfTime(const Motion& motion, float seconds, float shareOfWay) {
        const float distance = length(motion.after(seconds));
        const float fastest = std::max(length(motion.velocity),
                                       length(motion.velocity + motion.acceleration * seconds));
        return shareOfWay * distance / (fastest * seconds);
    }

    void tread(const Gait& gait, Motion motion, Ticks end) {
        const float seconds = toShortSeconds(end - now_);
        const float drop = std::max(
            step_, kSteepestGrade * std::min(length(motion.after(seconds)), kWidestStride));
        const auto groundAfter = [&](float time) {
            return groundAt(footing_.at + motion.after(time), step_, drop);
        };
        auto ground = groundAfter(seconds);
        if (ground && !ground->walkable && ground->height > footing_.at.y) {
            walk_.slideStopped |= gait.sliding;
            advance({}, end);
            return;
        }
        if ((!ground || !ground->walkable) && gait.ledgeGuard) {
            constexpr int kHalvings = 10;
            float safe = 0;
            ground = Ground{footing_.at.y, true};
            float reach = 0.5F;
            for (int i = 0; i < kHalvings; ++i, reach /= 2) {
                const auto there = groundAfter((safe + reach) * seconds);
                if (!there || !there->walkable) continue;
                safe += reach;
                ground = there;
            }
            walk_.slideStopped = true;
            end = partWay(end, safe);
        }
        if (!ground || !ground->walkable) {
            advance(motion, end);
            footing_.airborne = true;
            return;
        }
        const double rise = ground->height - footing_.at.y;
        if (std::fabs(rise) > 1e-5)
            motion.velocity.y = static_cast<float>(rise) / toShortSeconds(end - now_);
        advance(motion, end);
    }

    void fly(const Motion& motion, Ticks end) {
        const float seconds = toShortSeconds(end - now_);
        const Vec3 travel = motion.after(seconds);
        const float up = motion.velocity.y;
        const float pull = motion.acceleration.y;
        const auto ground = groundAt(footing_.at + travel, step_ + std::max(-travel.y, 0.0F), 0);
        const bool meetsGround = ground && ground->walkable;
        if (const auto height =
                meetsGround ? static_cast<float>(footing_.at.y - ground->height) : -1;
            height >= 0 && up + pull * seconds <= 0) {
            // The later root of height + up t + pull t² / 2 = 0.
            const float root = std::sqrt(std::max(up * up - 2 * pull * height, 0.0F));
            const float lands = pull < 0 ? (up + root) / -pull : height / std::max(-up, 1e-6F);
            end = std::min(end, partWay(end, std::min(lands / seconds, 1.0F)));
        }
        const float flown = toShortSeconds(end - now_);
        advance(motion, end);
        footing_.verticalSpeed = up + pull * flown;
        // What a slope has turned the fall into is kept; a slide's braking is the gait's own.
        if (!sim_.level.empty() && pull != -sim_.settings.gravity)
            footing_.carried = footing_.carried + level(motion.acceleration) * flown;
        if (!meetsGround) return;
        footing_.at.y = ground->height;
        if (footing_.verticalSpeed <= 0) footing_ = {.at = footing_.at};
    }

    Simulation& sim_;
    Walk& walk_;
    Actor& actor_;
    Footing& footing_;
    const float step_;
    Ticks now_;
};

}  // namespace

void walkThroughBeat(Simulation& sim, Walk& walk) { Walker(sim, walk).run(); }

}  // namespace riposte::detail
