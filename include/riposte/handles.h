// Handles name things in one World. All zeros is the null handle. One that has outlived its
// thing never names a newcomer. As the subject of a call it is refused with
// ErrorCode::staleHandle. Where it only refers to someone (hurt's `by`, a lunge's target, a list
// to ignore) it is accepted, and means nobody.
#pragma once

#include <cstdint>

namespace riposte {

struct ActorId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    explicit operator bool() const { return generation != 0; }
    friend bool operator==(const ActorId&, const ActorId&) = default;
};

/// A window that the host opened.
struct WindowId {
    ActorId actor;
    std::uint32_t serial = 0;
    friend bool operator==(const WindowId&, const WindowId&) = default;
};

/// A piece of the level.
struct PieceId {
    std::uint32_t serial = 0;
    friend bool operator==(const PieceId&, const PieceId&) = default;
};

}  // namespace riposte
