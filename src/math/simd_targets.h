// Tells Highway which targets to compile. It comes before any of Highway's headers.
#pragma once

#include <array>

#include "math/simd.h"

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1   // So that the fallback is one lane wide with every compiler.
#define HWY_IS_DEBUG_BUILD 0  // Highway's assertions call into its library.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_SCALAR))

#if defined(__aarch64__) && !defined(__clang__)
// Every such CPU has NEON. Highway would also ask for AES, which some lack and no kernel uses, by
// a pragma that GCC does not apply to implicit constructors.
#include <hwy/base.h>
#undef HWY_PUSH_ATTRIBUTES
#undef HWY_POP_ATTRIBUTES
#define HWY_PUSH_ATTRIBUTES(features)
#define HWY_POP_ATTRIBUTES
#endif

/// The versions of a per-target function, in the order of Simd. Null where one is not compiled.
#define RIPOSTE_SIMD_VERSIONS(function)                                                  \
    std::array<decltype(HWY_CHOOSE_FALLBACK(function)), ::riposte::detail::kSimdCount> { \
        HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
            HWY_CHOOSE_NEON(function), HWY_CHOOSE_FALLBACK(function)                     \
    }
