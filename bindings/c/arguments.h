// Checking a call's plain arguments, and the values that C and C++ lay out alike.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <string_view>

#include "errors.h"
#include "riposte/net.h"

namespace riposte::c {

/// Far more of anything than a game has, and far less than a negative count becomes.
inline constexpr std::size_t kLongestList = std::size_t{1} << 24;
inline constexpr std::size_t kMostBytes = std::size_t{1} << 30;

template <class T>
T& required(T* pointer, const char* name) {
    if (!pointer) refuse(std::string(name) + " is null");
    return *pointer;
}

inline std::string_view textOf(const char* text, const char* name) { return &required(text, name); }

void checkList(const void* items, std::size_t count, std::size_t most, const char* name);

template <class T>
std::span<T> listOf(T* items, std::size_t count, const char* name) {
    checkList(items, count, kLongestList, name);
    return {items, count};
}

inline std::span<const std::byte> bytesOf(const void* bytes, std::size_t count, const char* name) {
    checkList(bytes, count, kMostBytes, name);
    return {static_cast<const std::byte*>(bytes), count};
}

/// `value` if it is from 0 to `last`.
std::int32_t inRange(std::int32_t value, std::int32_t last, const char* name);

template <class Enum>
Enum enumOf(std::int32_t value, Enum last, const char* name) {
    return static_cast<Enum>(inRange(value, static_cast<std::int32_t>(last), name));
}

double finite(double value, const char* name);

/// Checks a caller's sizeof a struct that is `ours` bytes here: an earlier release's is allowed.
void checkSize(std::size_t size, std::size_t ours, std::size_t alignment, const char* name);

inline When whenOf(double when) { return when == RP_NOW ? When() : When(when); }

/// The C++ type that has a C type's layout, and the other way round.
template <class T>
struct Twin;
#define RP_TWINS(C, Cpp)                                                   \
    static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp)); \
    template <>                                                            \
    struct Twin<C> : std::type_identity<Cpp> {};                           \
    template <>                                                            \
    struct Twin<Cpp> : std::type_identity<C> {};
RP_TWINS(rp_vec3, Vec3)
RP_TWINS(rp_position, Position)
RP_TWINS(rp_quat, Quat)
RP_TWINS(rp_transform, Transform)
RP_TWINS(rp_oscillation, Oscillation)
RP_TWINS(rp_actor_id, ActorId)
RP_TWINS(rp_window_id, WindowId)
RP_TWINS(rp_piece_id, PieceId)
RP_TWINS(rp_client_id, ClientId)
RP_TWINS(rp_target_match, TargetMatch)
RP_TWINS(rp_lunge, Lunge)
#undef RP_TWINS

template <class T>
typename Twin<T>::type twin(const T& value) {
    return std::bit_cast<typename Twin<T>::type>(value);
}

/// The caller's list as the core takes it, with no copy.
template <class T>
auto twins(T* items, std::size_t count, const char* name) {
    using Plain = typename Twin<std::remove_const_t<T>>::type;
    using Item = std::conditional_t<std::is_const_v<T>, const Plain, Plain>;
    return listOf(reinterpret_cast<Item*>(items), count, name);
}

/// Writes a call's value if there is one.
template <class T, class Out>
Status give(const Result<T>& result, Out& out) {
    if (result) out = twin(*result);
    return result.status();
}

}  // namespace riposte::c
