// The calls that need no handle, and the proof that C's enums count as C++'s do.
#include "arguments.h"

using namespace riposte;
using namespace riposte::c;

namespace {

template <class Enum>
constexpr bool same(int inC, Enum inCpp) {
    return inC == static_cast<int>(inCpp);
}

static_assert(same(RP_EVENT_WARNING, EventKind::warning) && same(RP_REASON_HIDDEN, Reason::hidden));
static_assert(same(RP_OUTCOME_CUT_SHORT, Outcome::cutShort) &&
              same(RP_DEBUG_CAST, DebugRole::cast));
static_assert(same(RP_CAUSE_LUNGE_TARGET, Cause::lungeTarget));
static_assert(same(RP_NOTICE_DROPPED, Notice::Kind::dropped));
static_assert(same(RP_CLIENT_CLOSED, Client::State::closed));
static_assert(same(RP_WINDOW_CANCEL, WindowKind::cancel) && same(RP_SHAPE_BOX, ShapeKind::box));
static_assert(same(RP_POLICY_UNLIMITED, Policy::unlimited) && same(RP_WAVE_NOISE, Wave::noise));
static_assert(same(RP_TEAMMATES_HURT, Teammates::hurt) && same(RP_FAVOR_ATTACKER, Favor::attacker));
static_assert(same(RP_KNOCKBACK_BLADE, KnockbackAlong::blade) && same(RP_SIDE_RIGHT, Side::right));
static_assert(same(RP_TRACE_ACROSS_SOCKETS, TraceMethod::acrossSockets));
static_assert(same(RP_MOVEMENT_WALKING, Movement::walking) && same(RP_SPACE_MODEL, Space::model));
static_assert(same(RP_PROPERTY_SCALE, Property::scale));
static_assert(same(RP_INTERPOLATION_CUBIC, Interpolation::cubic));
static_assert(RP_LARGEST_DATAGRAM == kLargestDatagram);

/// The core's names are literals, and so end in a zero.
template <class Enum>
const char* spelling(std::int32_t value, Enum last) {
    return value >= 0 && value <= static_cast<int>(last) ? nameOf(static_cast<Enum>(value)).data()
                                                         : "";
}

}  // namespace

const char* rp_version() { return version().data(); }
const char* rp_event_kind_name(rp_event_kind kind) { return spelling(kind, EventKind::warning); }
const char* rp_reason_name(rp_reason reason) { return spelling(reason, Reason::hidden); }
const char* rp_outcome_name(rp_outcome outcome) { return spelling(outcome, Outcome::cutShort); }
const char* rp_cause_name(rp_cause cause) { return spelling(cause, Cause::lungeTarget); }

rp_result rp_rotation_from_degrees(rp_vec3 degrees, rp_quat* rotation) {
    return guarded([&] {
        for (const float angle : {degrees.x, degrees.y, degrees.z}) finite(angle, "degrees");
        required(rotation, "rotation") = twin(rotationFromDegrees(twin(degrees)));
    });
}
