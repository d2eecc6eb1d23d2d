#include "property/encounter.h"

#include <algorithm>
#include <string_view>

#include "property/reference_motion.h"

namespace riposte::property {
namespace {

/// Seconds between first samples. The fastest chain turns by well under a radian in this time.
constexpr double kSampleSpacing = 0.002;

/// Finds frames by name, as the files do: the weapon's sockets, then the rig's, then its bones.
struct Frames {
    const RigDef& rig;
    const std::vector<SocketDef>& weaponSockets;
    Stance stance;

    static Frame attach(const Frame& parent, const SocketDef& socket) {
        return parent * frameOf(widen(socket.rotation), widen(socket.at));
    }

    /// Also the actor's frame on a rig with no slot, which is what victims have.
    [[nodiscard]] Frame grip() const {
        return rig.slots.empty() ? stance.actor : attach(named(rig.slots[0].bone), rig.slots[0]);
    }

    [[nodiscard]] Frame named(std::string_view name) const {
        if (name.empty()) return grip();
        for (const SocketDef& socket : weaponSockets) {
            if (socket.name == name) return attach(grip(), socket);
        }
        for (const SocketDef& socket : rig.sockets) {
            if (socket.name == name) return attach(named(socket.bone), socket);
        }
        const auto& bones = rig.model->bones;
        return stance.bones.at(std::ranges::find(bones, name, &Bone::name) - bones.begin());
    }

    [[nodiscard]] double scale() const { return length(stance.actor.y); }
};

Vector directionOf(Axis axis) {
    switch (axis) {
        case Axis::x: return {1, 0, 0};
        case Axis::y: return {0, 1, 0};
        case Axis::z: return {0, 0, 1};
        case Axis::minusX: return {-1, 0, 0};
        case Axis::minusY: return {0, -1, 0};
        case Axis::minusZ: return {0, 0, -1};
    }
    return {};
}

Convex capsuleOf(const CapsuleDef& def, const Frames& frames) {
    const Frame frame = frames.named(def.bone);
    const Vector start = frame.point(widen(def.offset));
    Vector end = start + frame.direction(directionOf(def.axis)) * def.length;
    if (!def.toBone.empty()) {
        end = frames.named(def.toBone).origin;
        if (def.extra != 0) end = end + unit(end - start) * (def.extra * frames.scale());
    }
    return capsule(start, end, def.radius * frames.scale());
}

void addTraceShape(const ShapeDef& shape, const Frame& socket, Convex& hull) {
    if (shape.kind == ShapeKind::box) {
        hull.addBox(socket, widen(shape.halfSize));
    } else if (shape.kind == ShapeKind::capsule) {
        hull.add(socket.point({0, shape.halfHeight - shape.radius, 0}));
        hull.add(socket.point({0, shape.radius - shape.halfHeight, 0}));
    } else {
        hull.add(socket.origin);
    }
}

std::vector<Convex> tracesOf(const ProfileDef& profile, const Frames& frames) {
    const auto& sockets = profile.on == "body" ? frames.rig.sockets : frames.weaponSockets;
    const bool round =
        profile.shape.kind == ShapeKind::sphere || profile.shape.kind == ShapeKind::capsule;
    std::vector<Convex> traces;
    for (std::size_t i = 0; i < sockets.size(); ++i) {
        for (std::size_t j = i; j < sockets.size(); ++j) {
            const bool drawn = (profile.method == TraceMethod::sameSocket && j == i) ||
                               (profile.method == TraceMethod::betweenSockets && j == i + 1) ||
                               (profile.method == TraceMethod::acrossSockets && j > i);
            if (!drawn) continue;
            Convex& hull = traces.emplace_back();
            hull.radius = round ? profile.shape.radius * frames.scale() : 0;
            addTraceShape(profile.shape, frames.named(sockets[i].name), hull);
            if (j != i) addTraceShape(profile.shape, frames.named(sockets[j].name), hull);
        }
    }
    return traces;
}

std::vector<Convex> hitboxesAt(const Fight& fight, double time) {
    const Frames frames{fight.attacker.rig, fight.weapon.sockets, stanceAt(fight.attacker, time)};
    if (fight.profile) return tracesOf(*fight.profile, frames);
    const HitboxRowDef& row = fight.weapon.hitboxes.begin()->second;
    std::vector<Convex> shapes;
    shapes.reserve(row.strike.size() + row.spark.size());
    for (const HitboxDef& hitbox : row.strike) shapes.push_back(capsuleOf(hitbox.capsule, frames));
    for (const CapsuleDef& spark : row.spark) shapes.push_back(capsuleOf(spark, frames));
    return shapes;
}

std::vector<Convex> hurtboxesAt(const Fighter& victim, double time) {
    const std::vector<SocketDef> unarmed;
    const Frames frames{victim.rig, unarmed, stanceAt(victim, time)};
    if (victim.rig.hurtboxes.empty()) {
        const auto [radius, height] = victim.rig.body;
        return {capsuleOf(
            {.offset = {0, radius, 0}, .length = height - 2 * radius, .radius = radius}, frames)};
    }
    std::vector<Convex> shapes;
    shapes.reserve(victim.rig.hurtboxes.size());
    for (const HurtboxDef& hurtbox : victim.rig.hurtboxes) {
        if (hurtbox.box) {
            Frame frame = frames.named(hurtbox.capsule.bone);
            frame.origin = frame.point(widen(hurtbox.capsule.offset));
            shapes.emplace_back().addBox(frame, widen(*hurtbox.box));
        } else {
            shapes.push_back(capsuleOf(hurtbox.capsule, frames));
        }
    }
    return shapes;
}

std::vector<Convex> shapesOf(const PieceDef& piece, const MeshDef& mesh) {
    const Frame frame = frameOf(turn({0, 1, 0}, piece.yaw), widen(piece.at));
    std::vector<Convex> shapes;
    if (piece.mesh.empty()) shapes.emplace_back().addBox(frame, widen(piece.size) * 0.5);
    for (const auto& triangle : mesh.triangles) {
        Convex& shape = shapes.emplace_back();
        for (const auto i : triangle) shape.add(frame.point(widen(mesh.vertices[i]) * piece.scale));
    }
    return shapes;
}

double furthestMove(const std::vector<Convex>& before, const std::vector<Convex>& after) {
    double most = 0;
    for (std::size_t s = 0; s < before.size(); ++s) {
        for (std::size_t i = 0; i < before[s].count; ++i) {
            most = std::max(most, length(after[s].points[i] - before[s].points[i]));
        }
    }
    return most;
}

/// No gap differs between the two moments by more than this.
double travel(const Moment& a, const Moment& b) {
    return furthestMove(a.hitboxes, b.hitboxes) + furthestMove(a.targets, b.targets);
}

}  // namespace

Encounter::Encounter(const Fight& fight, std::size_t target)
    : fight_(&fight), target_(target), corners_(cornersOf(fight.attacker, fight.closes)) {
    if (!fight.piece) {
        const std::vector<double> more = cornersOf(fight.victims[target], fight.closes);
        corners_.insert(corners_.end(), more.begin(), more.end());
    }
    std::erase_if(corners_, [&](double t) { return t <= fight.opens || t >= fight.closes; });
    corners_.push_back(fight.opens);
    corners_.push_back(fight.closes);
    std::ranges::sort(corners_);
}

Moment Encounter::at(double time) const {
    Moment moment{time, hitboxesAt(*fight_, time),
                  fight_->piece ? shapesOf(*fight_->piece, fight_->mesh)
                                : hurtboxesAt(fight_->victims[target_], time)};
    for (const Convex& hitbox : moment.hitboxes) {
        for (const Convex& target : moment.targets) {
            const Separation apart = separation(hitbox, target);
            if (apart.gap < moment.gap) {
                moment.gap = apart.gap;
                moment.normal = apart.normal;
            }
        }
    }
    return moment;
}

bool Encounter::isCorner(double time) const {
    return std::ranges::any_of(corners_,
                               [&](double t) { return std::abs(t - time) < 2 * kJumpSlack; });
}

Moment Encounter::closest(double until, GapRange range) const {
    if (fight_->opens == fight_->closes) return at(fight_->opens);
    Moment best;
    std::vector<std::vector<Moment>> smoothRuns;
    for (std::size_t i = 0; i + 1 < corners_.size(); ++i) {
        const double from = corners_[i] + kJumpSlack;
        const double to = std::min(corners_[i + 1], until) - kJumpSlack;
        if (to <= from) continue;
        const int parts = static_cast<int>(std::ceil((to - from) / kSampleSpacing));
        std::vector<Moment>& run = smoothRuns.emplace_back();
        for (int part = 0; part <= parts; ++part) {
            run.push_back(at(from + (to - from) * part / parts));
            if (run.back().gap < best.gap) best = run.back();
            if (best.gap <= range.lowest) return best;
        }
    }
    for (const std::vector<Moment>& run : smoothRuns) {
        for (std::size_t i = 0; i + 1 < run.size(); ++i) refine(run[i], run[i + 1], range, best);
    }
    return best;
}

// A gap changes no faster than the shapes' points move. On a straight path every instant is within
// a quarter of the travel of one of the three samples; twice that allows for the path's bend.
void Encounter::refine(const Moment& from, const Moment& to, GapRange range, Moment& best) const {
    if (best.gap <= range.lowest || to.time - from.time < 1 / kTicksPerSecond) return;
    const Moment middle = at((from.time + to.time) / 2);
    if (middle.gap < best.gap) best = middle;
    const double bound =
        std::min({from.gap, middle.gap, to.gap}) - (travel(from, middle) + travel(middle, to)) / 2;
    if (bound > std::min(best.gap - kSearchTolerance, range.highest)) return;
    refine(from, middle, range, best);
    refine(middle, to, range, best);
}

}  // namespace riposte::property
