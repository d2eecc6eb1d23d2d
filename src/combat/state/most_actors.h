#pragma once

namespace riposte::detail {

/// In one world at once. Scenes, snapshots and the network are held to it too.
inline constexpr int kMostActors = 100'000;

}  // namespace riposte::detail
