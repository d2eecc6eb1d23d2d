// Choosing an instruction set at run time, with no library to ship and no global state.
#pragma once

#include <string_view>

namespace riposte::detail {

/// Best first.
enum class Simd { avx512, avx2, sse4, neon, scalar };
inline constexpr int kSimdCount = 5;

/// The widest vector of any path, in floats.
inline constexpr int kMostLanes = 16;

/// Whether this build has the path and this CPU runs it.
bool runsHere(Simd path);
Simd bestSimd();
std::string_view nameOf(Simd path);

}  // namespace riposte::detail
