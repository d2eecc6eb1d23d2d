#include "property/placement.h"

#include "property/encounter.h"

namespace riposte::property {
namespace {

Vector pointIn(Random& random, const std::vector<Convex>& shapes) {
    const Convex& shape = shapes[random.whole(0, static_cast<int>(shapes.size()) - 1)];
    const int last = static_cast<int>(shape.count) - 1;
    const Vector corner = shape.points[random.whole(0, last)];
    const Vector onEdge = lerp(shape.points[0], shape.points[last], random.between(0, 1));
    return lerp(onEdge, corner, random.between(0, 0.7));
}

}  // namespace

void placeTarget(Random& random, Fight& fight, std::size_t target) {
    Position& at = fight.piece ? fight.piece->at : fight.victims[target].actor.at;
    const auto shift = [&](Vector by) { at = toPosition(widen(at) + by); };
    const Encounter encounter(fight, target);

    const Moment meeting =
        encounter.at(fight.opens + (fight.closes - fight.opens) * random.between(0.2, 0.99));
    shift(pointIn(random, meeting.hitboxes));
    shift(pointIn(random, meeting.targets) * -1);
    if (random.chance(0.5)) {
        shift(random.within(random.oneOf({0.0, 0.1, 0.6})));
        return;
    }

    // Once clear of the swing, a shift along the closest approach's normal changes that gap by its
    // own length and no other gap by more.
    const Vector away = random.direction();
    Moment closest;
    double stride = 0.1;
    do {
        shift(away * stride);
        stride *= 1.5;
        closest = encounter.closest(fight.closes, {.lowest = kGraze});
    } while (closest.gap <= kGraze);
    // The verdict is only owed outside 2 mm, and is hardest to get right just there.
    const double justOutside = random.between(2, 2.3) * kMillimetre;
    const double anywhere = random.between(-kGraze, kGraze);
    shift(closest.normal *
          (closest.gap - random.oneOf({anywhere, anywhere, justOutside, -justOutside})));
}

}  // namespace riposte::property
