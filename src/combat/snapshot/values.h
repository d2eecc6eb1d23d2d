// Times, vectors, keywords and lists.
#pragma once

#include <limits>

#include "combat/snapshot/wire.h"

namespace riposte::detail::snapshot {

// Bounds that no fight reaches, and within which the arithmetic is sound.
inline constexpr Ticks kMostTicks = Ticks{1} << 57;
inline constexpr double kMostMetres = 1e13;  ///< kFastest for kLongestTime, and more.
inline constexpr double kMostSpeed = 1e9;
inline constexpr double kMostAmount = 1e300;
inline constexpr double kMostDegrees = 720;
inline constexpr double kAnyFloat = std::numeric_limits<float>::max();
inline constexpr double kAnyDouble = std::numeric_limits<double>::max();
inline constexpr int kMostCounted = 1 << 30;

// Each keyword is stored as its place in its list here, so new ones go at the end.
inline constexpr std::array kMovements{Movement::host, Movement::kinematic, Movement::walking};
inline constexpr std::array kOpeners{Opener::action, Opener::host, Opener::trace};
inline constexpr std::array kWindowKinds{WindowKind::damage, WindowKind::iframes, WindowKind::parry,
                                         WindowKind::block,  WindowKind::armor,   WindowKind::tags,
                                         WindowKind::buffer, WindowKind::cancel};
inline constexpr std::array kGuardKinds{WindowKind::parry, WindowKind::block};
inline constexpr std::array kPolicies{Policy::oncePerTarget, Policy::firstHitOnly,
                                      Policy::rehitAfterDelay, Policy::unlimited};
inline constexpr std::array kEdgeKinds{Edge::Kind::loop, Edge::Kind::close, Edge::Kind::open};
inline constexpr std::array kOutcomes{EventKind::hit, EventKind::blocked, EventKind::parried};
inline constexpr std::array kEndings{Reason::none, Reason::interrupted, Reason::died};
inline constexpr std::array kDatumTypes{Datum::Type::number, Datum::Type::flag, Datum::Type::text};
inline constexpr std::array kShapeKinds{ShapeKind::line, ShapeKind::sphere, ShapeKind::capsule,
                                        ShapeKind::box};
inline constexpr std::array kTraceMethods{TraceMethod::sameSocket, TraceMethod::betweenSockets,
                                          TraceMethod::acrossSockets};
inline constexpr std::array kSides{Side::left, Side::right};
inline constexpr std::array kFavors{Favor::defender, Favor::attacker};
inline constexpr std::array kNameKinds{NameKind::text,   NameKind::tag,    NameKind::layer,
                                       NameKind::input,  NameKind::stance, NameKind::slot,
                                       NameKind::profile};

template <class Io, class Enum, std::size_t kCount>
void keyword(Io& io, Subject<Io, Enum> value, const std::array<Enum, kCount>& known) {
    auto code = static_cast<std::uint8_t>(std::ranges::find(known, value) - known.begin());
    if constexpr (Io::kReads) code = 0;
    io.number(code, 0, static_cast<int>(kCount) - 1);
    if constexpr (Io::kReads) value = known[code];
}

/// Transfers whether the fields that follow are there, and returns it.
template <class Io>
bool present(Io& io, bool there) {
    io.flag(there);
    return there;
}

template <class Io>
void moment(Io& io, Subject<Io, Ticks> value) {
    io.number(value, -kMostTicks, kMostTicks);
}

template <class Io>
void duration(Io& io, Subject<Io, Ticks> value) {
    io.number(value, 0, kMostTicks);
}

/// A time that is only ever compared, and so may lie as far off as kNever.
template <class Io>
void deadline(Io& io, Subject<Io, Ticks> value) {
    io.number(value, -kMostTicks, kNever);
}

/// What a clock is asked to reach, or kNever.
template <class Io>
void reading(Io& io, Subject<Io, Ticks> value) {
    deadline(io, value);
    io.require(value <= kMostTicks || value == kNever, "a time is out of range");
}

template <class Io>
void degrees(Io& io, Subject<Io, double> value, double limit = kMostDegrees) {
    io.number(value, -limit, limit);
}

template <class Io>
void amount(Io& io, Subject<Io, double> value) {
    io.number(value, 0, kMostAmount);
}

template <class Io, class Triple>
void vector(Io& io, Triple& v, double limit) {
    io.number(v.x, -limit, limit);
    io.number(v.y, -limit, limit);
    io.number(v.z, -limit, limit);
}

template <class Io>
void sizes(Io& io, Subject<Io, Vec3> v, double limit = kLargestSize) {
    io.number(v.x, 0, limit);
    io.number(v.y, 0, limit);
    io.number(v.z, 0, limit);
}

template <class Io>
void transfer(Io& io, Subject<Io, Position> at) {
    vector(io, at, kMostMetres);
}

template <class Io>
void transfer(Io& io, Subject<Io, Quat> q) {
    vector(io, q, kAnyFloat);
    io.number(q.w);
    io.require(isRotation(q), "a rotation is zero or huge");
}

/// Any handle will do where it is only compared or looked up, as the host's own may be stale.
template <class Io>
void transfer(Io& io, Subject<Io, ActorId> id) {
    io.number(id.index);
    io.number(id.generation);
}

template <class Io, class Optional, class Each>
void optional(Io& io, Optional& value, Each each) {
    if (!present(io, value.has_value())) return;
    if constexpr (Io::kReads) value.emplace();
    each(*value);
}

/// An Array or a SmallList. Only a writer may leave out the items before `first`.
template <class Io, class Items, class Each>
void list(Io& io, Items& items, Each each, int first = 0) {
    int count = items.size() - first;
    io.count(count);
    for (int i = 0; i < count && io.ok(); ++i) {
        if constexpr (Io::kReads) {
            if (!io.require(items.push({}), "a list is too long")) return;
        }
        each(items[first + i]);
    }
}

template <class Io>
void transfer(Io& io, Subject<Io, IgnoreList> ignored) {
    list(io, ignored, [&](auto& id) { transfer(io, id); });
}

}  // namespace riposte::detail::snapshot
