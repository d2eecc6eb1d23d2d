#include "math/simd_targets.h"

#include <hwy/detect_targets.h>

namespace riposte::detail {
namespace {

#if HWY_ARCH_X86 && defined(__GNUC__)
// Each list is what Highway compiles that target with. F16C, which older compilers cannot ask
// for, came before AVX2 on every CPU.
bool cpuRuns(Simd path) {
    __builtin_cpu_init();
    const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                      __builtin_cpu_supports("aes");
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
    return (path == Simd::sse4 && sse4) || (path == Simd::avx2 && avx2) ||
           (path == Simd::avx512 && avx512);
}
#else
// 32-bit ARM has no exact vector division or square root.
bool cpuRuns(Simd path) { return path == Simd::neon && HWY_ARCH_ARM_A64; }
#endif

}  // namespace

bool runsHere(Simd path) {
    constexpr std::array<long long, kSimdCount> kTargets{HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_NEON, 0};
    if (path == Simd::scalar) return true;
    return (HWY_TARGETS & kTargets[static_cast<std::size_t>(path)]) != 0 && cpuRuns(path);
}

Simd bestSimd() {
    int path = 0;
    while (!runsHere(static_cast<Simd>(path))) ++path;
    return static_cast<Simd>(path);
}

std::string_view nameOf(Simd path) {
    constexpr std::array<std::string_view, kSimdCount> kNames{"avx512", "avx2", "sse4", "neon",
                                                              "scalar"};
    return kNames[static_cast<std::size_t>(path)];
}

}  // namespace riposte::detail
