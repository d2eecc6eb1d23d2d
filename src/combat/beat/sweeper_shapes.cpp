// Shape against shape: pairs the pieces of two paths, solves them, and describes what touched.
#include "combat/beat/sweeper.h"

#include <bit>

#include "combat/state/simulation.h"
#include "math/trig.h"

namespace riposte::detail {
namespace {

/// Stretches are half open, so a touch at the very end falls on the last tick.
Ticks tickAt(Ticks from, Ticks to, float s) {
    return std::min(from + static_cast<Ticks>(static_cast<double>(to - from) * s), to - 1);
}

/// A view hitbox at one instant, as the sphere that slides from the eye.
MovingHull castOf(const Hull& view) {
    return MovingHull::sliding({1, view.radius, {view.points[0]}}, view.points[1] - view.points[0]);
}

}  // namespace

void Sweeper::pairShapes(int index) {
    const Meeting& meeting = meetings_[index];
    const Piece* piece = paths_.first(strokes_[meeting.stroke].path);
    const Piece* other = paths_.first(meeting.path);
    while (piece && other) {
        const Ticks from = std::max({meeting.from, piece->begin, other->begin});
        const Ticks end = std::min(piece->end, other->end);
        if (from >= meeting.to) return;
        if (from < end) pairPieces(index, *piece, *other, from, std::min(end, meeting.to));
        if (piece->end == end) piece = paths_.after(*piece);
        if (other->end == end) other = paths_.after(*other);
    }
}

void Sweeper::pairPieces(int index, const Piece& piece, const Piece& other, Ticks from, Ticks to) {
    const Meeting& meeting = meetings_[index];
    const Stroke& stroke = strokes_[meeting.stroke];
    const Array<Shape>& others = meeting.set->shapes;
    const Vec3 shift = piece.origin - other.origin;
    for (int shape = 0; shape < stroke.set->shapes.size(); ++shape) {
        const Role role = stroke.set->shapes[shape].role;
        if (role != Role::strike && role != Role::view) continue;
        const Box box = stroke.set->perFrame
                            ? stroke.reach.moved(stroke.origin - other.origin)
                            : paths_.bounds(piece, shape).moved(shift).grown(kContactGap);
        if (other.replayed == 0 && !box.overlaps(paths_.bounds(other))) continue;
        const auto overlaps = [&](int i) { return box.overlaps(paths_.bounds(other, i)); };
        const auto add = [&](int i) {
            addTrial({index, shape, i, &piece, &other, from, to, kNone, 2});
        };
        if (meeting.kind != ContactKind::actor) {
            for (int i = 0; i < others.size(); ++i) {
                if (others[i].role == Role::strike && overlaps(i)) add(i);
            }
            continue;
        }
        // Gathered as bits, since a branch on each box would often be mispredicted.
        std::uint64_t near = 0;
        for (std::uint64_t rest = stroke.ask.parts; std::countr_zero(rest) < others.size();
             rest &= rest - 1) {
            const int part = std::countr_zero(rest);
            near |= std::uint64_t{overlaps(part)} << part;
        }
        for (; near != 0; near &= near - 1) add(std::countr_zero(near));
    }
}

inline void Sweeper::addTrial(const Trial& trial) {
    const Meeting& meeting = meetings_[trial.meeting];
    const ShapeSet& set = *strokes_[meeting.stroke].set;
    const Chain::Group& a = set.chain.groups[trial.shape];
    const Chain::Group& b = meeting.set->chain.groups[trial.otherShape];
    if (a.count > 2 || b.count > 2 || set.perFrame) {
        tryHulls(trial);
        return;
    }
    const Piece& piece = *trial.piece;
    const Piece& other = *trial.otherPiece;
    CapsulePair* pair = capsules_.extend(1);
    if (!pair || !trials_.push(trial)) return;
    trials_.back().capsules = capsules_.size() - 1;
    pair->ends = {paths_.packedCurve(piece, trial.shape, 0),
                  paths_.packedCurve(piece, trial.shape, a.count - 1),
                  paths_.packedCurve(other, trial.otherShape, 0),
                  paths_.packedCurve(other, trial.otherShape, b.count - 1)};
    pair->numbers = {
        piece.sAt(trial.from),       piece.sOver(trial.to - trial.from),
        other.sAt(trial.from),       other.sOver(trial.to - trial.from),
        other.origin - piece.origin, a.pad * paths_.scaleOf(piece) + b.pad * paths_.scaleOf(other)};
    pair->result.s = 0;
}

void Sweeper::tryHulls(Trial trial) {
    const Stroke& stroke = strokes_[meetings_[trial.meeting].stroke];
    const Position origin = trial.piece->origin;
    if (stroke.set->perFrame) {
        frameTrace(paths_, stroke.path, *stroke.set, trial.shape, origin, hull_);
    } else {
        shapeOf(paths_, *trial.piece, trial.shape, trial.from, trial.to, origin, hull_);
    }
    shapeOf(paths_, *trial.otherPiece, trial.otherShape, trial.from, trial.to, origin, otherHull_);
    if (const auto s = firstTouch(hull_, otherHull_)) {
        trial.s = *s;
        trials_.push(trial);
    }
}

void Sweeper::collectContacts() {
    int touching = 0;
    for (const Trial& trial : trials_) {
        const float s = trial.capsules == kNone ? trial.s : capsules_[trial.capsules].result.s;
        trials_[touching] = trial;
        trials_[touching].s = s;
        touching += s <= 1 ? 1 : 0;
    }
    trials_.truncate(touching);
    // A meeting's trials are together and in time order.
    const Trial* firstOfMeeting = trials_.begin();
    for (const Trial& trial : trials_) {
        if (firstOfMeeting->meeting != trial.meeting) firstOfMeeting = &trial;
        const bool touchedEarlier = std::any_of(firstOfMeeting, &trial, [&](const Trial& t) {
            return t.shape == trial.shape && t.otherShape == trial.otherShape;
        });
        if (!touchedEarlier) addContact(trial);
    }
}

Contact Sweeper::contactOf(const Stroke& stroke, int shape, Ticks time) const {
    const Strike& strike = *stroke.strike;
    const Actor& attacker = sim_->actors[strike.actor];
    const Shape& which = stroke.set->shapes[shape];
    return {.time = time,
            .attacker = strike.actor,
            .strike = stroke.ask.strike,
            .window = strike.window,
            .shape = which.index,
            .throughWalls = which.throughWalls,
            .fromView = which.role == Role::view,
            .early = strike.early || stroke.set->perFrame,
            .attackerRank = attacker.rank,
            .windowRank = strike.rank,
            .windowOrder = strike.order,
            .attackerPlan = attacker.notes.plan};
}

void Sweeper::addContact(const Trial& trial) {
    const Meeting& meeting = meetings_[trial.meeting];
    const Stroke& stroke = strokes_[meeting.stroke];
    const Actor& target = sim_->actors[meeting.target];
    const Ticks time = tickAt(trial.from, trial.to, trial.s);
    if (!contacts.pushMade([&] { return contactOf(stroke, trial.shape, time); })) return;
    Contact& contact = contacts.back();
    contact.kind = meeting.kind;
    contact.target = meeting.target;
    contact.targetRank = target.rank;
    contact.targetPlan = target.notes.plan;
    contact.otherWindow = meeting.otherWindow;
    contact.otherShape = trial.otherShape;
    contact.guard = meeting.guard;
    if (meeting.kind == ContactKind::actor) {
        contact.part = meeting.set == &target.rig().body ? kBodyPart : trial.otherShape;
        contact.partRank = target.hurtbox(contact.part).rank;
    } else {
        contact.part = kGuardPart;
        contact.partRank = -1;
    }
    if (!describeCapsules(trial, contact)) describeHulls(trial, contact);
}

bool Sweeper::describeCapsules(const Trial& trial, Contact& contact) const {
    if (trial.capsules == kNone || contact.fromView) return false;
    const CapsulePair::Result& touch = capsules_[trial.capsules].result;
    if (!(touch.distance > kCrossing)) return false;
    const float radius = meetings_[trial.meeting].set->chain.groups[trial.otherShape].pad *
                         paths_.scaleOf(*trial.otherPiece);
    contact.point = trial.piece->origin + (touch.onAxis + touch.normal * radius);
    contact.normal = touch.normal;
    contact.velocity = touch.slope * (1 / toShortSeconds(trial.to - trial.from));
    return true;
}

void Sweeper::describeHulls(const Trial& trial, Contact& contact) {
    const Stroke& stroke = strokes_[meetings_[trial.meeting].stroke];
    const Piece& piece = *trial.piece;
    shapeOf(paths_, *trial.otherPiece, trial.otherShape, piece.origin, otherHull_);
    const Hull met = otherHull_.at(trial.otherPiece->sAt(contact.time));
    Touch touch{};
    if (stroke.set->perFrame) {
        contact.velocity =
            frameTrace(paths_, stroke.path, *stroke.set, trial.shape, piece.origin, hull_);
        touch = describeTouch(hull_, 0, met);
        // A trace from a last position meets the target on its way in.
        if (const int half = stroke.set->shapes[trial.shape].lastPoints; half > 0) {
            hull_.count = half;
            for (int i = 0; i < half; ++i)
                hull_.points[i].c1 = hull_.points[half + i].c0 - hull_.points[i].c0;
            if (const auto s = firstTouch(hull_, MovingHull::sliding(met)))
                touch = describeTouch(hull_, *s, met);
        }
    } else {
        const float s = piece.sAt(contact.time);
        shapeOf(paths_, piece, trial.shape, piece.origin, hull_);
        touch = describeTouch(hull_, s, met);
        contact.velocity = velocityOf(piece, touch.slope);
        if (contact.fromView) {
            const Hull view = hull_.at(s);
            const MovingHull cast = castOf(view);
            const Nearest nearest = nearestPoints(view, met);
            const float passing =
                length(nearest.onA - view.points[0]) / std::max(length(cast.points[0].c1), 1e-6F);
            contact.along = firstTouch(cast, MovingHull::sliding(met)).value_or(passing);
            touch = describeTouch(cast, contact.along, met);
        }
    }
    contact.point = piece.origin + touch.point;
    contact.normal = touch.normal;
}

void Sweeper::sweepLevel(const Stroke& stroke) {
    const Actor& attacker = sim_->actors[stroke.strike->actor];
    const Swing* swing = attacker.fighter.swing(stroke.strike->swing);
    const bool maySpark = !swing || !(swing->sparked || swing->touchedAnyone);
    for (int shape = 0; shape < stroke.set->shapes.size(); ++shape) {
        const Role role = stroke.set->shapes[shape].role;
        if (role == Role::strike || (role != Role::rebound && !maySpark)) continue;
        const Piece* piece = paths_.first(stroke.path);
        for (Ticks from = piece->begin; piece;) {
            // Finding the next change looks at every piece of the level, so it is not done idly.
            const Ticks to = sim_->levelChangesAt < piece->end
                                 ? std::min(piece->end, sim_->level.nextChangeAfter(from))
                                 : piece->end;
            if (meetLevel(stroke, shape, *piece, from, to)) break;
            if (to == piece->end) piece = paths_.after(*piece);
            from = to;
        }
    }
}

bool Sweeper::meetLevel(const Stroke& stroke, int shape, const Piece& piece, Ticks from, Ticks to) {
    const Role role = stroke.set->shapes[shape].role;
    SurfaceFilter filter;
    if (role == Role::rebound) {
        const Position feet = sim_->actors[stroke.strike->actor].timeline.positionAt(from);
        filter.steepness = static_cast<float>(sinCosDegrees(sim_->settings.reboundAngle).sin);
        filter.above = (feet - piece.origin).y + sim_->settings.reboundHeight;
    }
    shapeOf(paths_, piece, shape, from, to, piece.origin, hull_);
    auto touch = sim_->level.sweep(hull_, piece.origin, from, filter);
    if (!touch) return false;
    Contact contact = contactOf(stroke, shape, tickAt(from, to, touch->s));
    contact.kind = role == Role::rebound ? ContactKind::rebound : ContactKind::spark;
    contact.otherShape = static_cast<int>(role);
    contact.surface = options_.text ? options_.text->store(touch->surface) : touch->surface;
    if (role == Role::view) {
        // The sphere reaches back past the eye too, but a wall there is not what it strikes.
        const MovingHull cast = castOf(hull_.at(touch->s));
        const Curve& ray = cast.points[0];
        if (const auto first = sim_->level.sweep(cast, piece.origin, from, {.approaching = true})) {
            touch = first;
            contact.surface = options_.text ? options_.text->store(touch->surface) : touch->surface;
        } else if (dot(touch->point - (piece.origin + ray.c0), ray.c1) < 0) {
            return false;
        }
    }
    contact.point = touch->point;
    contact.normal = touch->normal;
    shapeOf(paths_, piece, shape, piece.origin, hull_);
    contact.velocity = velocityOf(
        piece,
        describeTouch(hull_, piece.sAt(contact.time), {1, 0, {touch->point - piece.origin}}).slope);
    contacts.push(contact);
    return true;
}

}  // namespace riposte::detail
