// What must hold whatever the input. Each aborts where it does not.
#pragma once

#include <cmath>

#include "riposte/world.h"

namespace riposte::fuzz {

void require(bool holds, std::string_view invariant, std::string_view detail = {});

inline void must(const Status& status) {
    require(status.ok(), "a sound call works", status.message);
}

template <class T>
T must(Result<T> result) {
    must(result.status());
    return std::move(*result);
}

/// Whether it is a success. A refusal must have a message.
bool accepted(const Status& status);

template <class... Triples>
bool allFinite(const Triples&... triples) {
    return ((std::isfinite(triples.x) && std::isfinite(triples.y) && std::isfinite(triples.z)) &&
            ...);
}

/// For an Event or an rp_event.
template <class AnyEvent>
void checkNumbers(const AnyEvent& event) {
    require(allFinite(event.point, event.normal, event.velocity, event.launch, event.direction) &&
                std::isfinite(event.t + event.damage + event.held + event.speed),
            "an event's numbers are finite");
}

/// Its numbers are finite, and its text can be read.
void checkEvent(const Event& event);
/// So it is with its events, explanations and actors.
void checkWorld(const World& world);
/// Restores a snapshot of `world` into a new one, which must have the same hash.
World checkedCopy(const World& world, const Library& library);

}  // namespace riposte::fuzz
