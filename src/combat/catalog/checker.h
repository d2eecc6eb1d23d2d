#pragma once

#include <string>
#include <string_view>

#include "math/array.h"
#include "math/names.h"
#include "math/ticks.h"
#include "riposte/definitions.h"
#include "riposte/result.h"

namespace riposte::detail {

// The limits on values. Each is far above what a game needs, and keeps the arithmetic sound.
inline constexpr double kLargestSize = 1e3;       ///< Metres: lengths, offsets and radii.
inline constexpr double kFurthest = 1e9;          ///< Metres from the origin.
inline constexpr double kFastest = 1e4;           ///< Metres a second.
inline constexpr double kLargestAngle = 1e9;      ///< Degrees.
inline constexpr double kLargestAmount = 1e12;    ///< Damage, health, stamina and multipliers.
inline constexpr double kLongestAction = 86'400;  ///< Seconds.
inline constexpr double kLongestStep = 3600;      ///< Seconds.
inline constexpr double kHighestRate = 100;
inline constexpr std::size_t kLongestName = 255;  ///< Bytes.

/// Checks values and names, and keeps the first fault with the keys that lead to it. It costs no
/// allocation until there is one.
class Checker {
public:
    /// While it lives, faults lie under its key.
    class Scope {
    public:
        explicit Scope(Checker& checker) : checker_(checker) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { checker_.path_.erase(checker_.path_.size() - 1); }

    private:
        Checker& checker_;
    };

    [[nodiscard]] Scope enter(std::string_view key);
    [[nodiscard]] Scope enter(std::size_t index);

    [[nodiscard]] bool ok() const { return status_.ok(); }
    [[nodiscard]] const Status& status() const { return status_; }

    /// `key` may be empty. These return whether the check passed.
    bool fail(std::string_view key, const std::string& message,
              ErrorCode code = ErrorCode::invalidArgument);
    bool require(bool condition, std::string_view key, const char* message) {
        return condition || fail(key, message);
    }
    template <class Number>
    bool range(std::string_view key, Number value, double low, double high) {
        const auto number = static_cast<double>(value);
        return (number >= low && number <= high) || outOfRange(key, text(value), low, high);
    }
    template <class Number>
    bool positive(std::string_view key, Number value, double high) {
        return value <= 0
                   ? fail(key, std::string(key) + " is " + text(value) + "; it must be above 0")
                   : range(key, value, 0, high);
    }
    bool size(std::string_view key, float metres) { return range(key, metres, 0, kLargestSize); }
    bool amount(std::string_view key, double value) { return range(key, value, 0, kLargestAmount); }
    template <class Triple>
    bool vector(std::string_view key, Triple v, double limit = kLargestSize) {
        return range(key, v.x, -limit, limit) && range(key, v.y, -limit, limit) &&
               range(key, v.z, -limit, limit);
    }
    bool sizes(std::string_view key, Vec3 v) {
        return size(key, v.x) && size(key, v.y) && size(key, v.z);
    }
    bool rotation(std::string_view key, Quat q);
    template <class Enum>
    bool keyword(std::string_view key, Enum value, Enum last) {
        return range(key, static_cast<int>(value), 0, static_cast<int>(last));
    }
    bool name(std::string_view key, std::string_view value);
    bool tag(std::string_view key, std::string_view value);
    bool data(const Data& values);
    /// 0 on a fault.
    Ticks time(std::string_view key, ActionTime value, double fps);

    /// The index of the item with that name, or kNone and a fault that offers the nearest.
    template <class Items>
    int lookUp(std::string_view key, std::string_view kind, const Items& items,
               std::string_view wanted) {
        const int index = findName(items, wanted);
        if (index == kNone) fail(key, unknownAmong(kind, wanted, items), ErrorCode::unknownName);
        return index;
    }

private:
    struct Step {
        std::string_view key;
        std::size_t index;
        bool isIndex;
    };

    static std::string text(float value) { return numberText(value); }
    static std::string text(double value) { return numberText(value); }
    static std::string text(int value) { return std::to_string(value); }
    bool outOfRange(std::string_view key, const std::string& value, double low, double high);

    SmallList<Step, 8> path_;
    Status status_;
};

}  // namespace riposte::detail
