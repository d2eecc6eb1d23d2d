// Handles name things in one World. All zeros is the null handle. One that has outlived its
// thing is refused with ErrorCode::staleHandle, and never names a newcomer.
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
