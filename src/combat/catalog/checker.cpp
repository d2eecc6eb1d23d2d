#include "combat/catalog/checker.h"

#include "math/rotation.h"

namespace riposte::detail {
namespace {

/// Whole limits in full: 10000, not 1e+04.
std::string limitText(double limit) {
    const bool whole = limit == std::floor(limit) && within(limit, 1e7);
    return whole ? std::to_string(static_cast<long long>(limit)) : numberText(limit);
}

}  // namespace

Checker::Scope Checker::enter(std::string_view key) {
    path_.push({key, 0, false});
    return Scope(*this);
}

Checker::Scope Checker::enter(std::size_t index) {
    path_.push({{}, index, true});
    return Scope(*this);
}

bool Checker::fail(std::string_view key, const std::string& message, ErrorCode code) {
    if (!ok()) return false;
    status_ = {code, message};
    for (const Step& step : path_) {
        status_.field.push_back(step.isIndex ? std::to_string(step.index) : std::string(step.key));
    }
    if (!key.empty()) status_.field.emplace_back(key);
    return false;
}

bool Checker::outOfRange(std::string_view key, const std::string& value, double low, double high) {
    return fail(key, std::string(key) + " is " + value + "; it must be from " + limitText(low) +
                         " to " + limitText(high));
}

bool Checker::rotation(std::string_view key, Quat q) {
    return isRotation(q) ||
           fail(key, std::string(key) + " is no rotation: it is zero, NaN or infinite");
}

bool Checker::name(std::string_view key, std::string_view value) {
    if (!value.empty() && value.size() <= kLongestName) return true;
    return fail(key, (key.empty() ? "a name" : std::string(key)) + " is " +
                         (value.empty() ? "empty" : "too long") + "; it must be 1 to " +
                         std::to_string(kLongestName) + " bytes");
}

bool Checker::tag(std::string_view key, std::string_view value) {
    if (!name(key, value)) return false;
    if (value.front() != '.' && value.back() != '.' && value.find("..") == std::string_view::npos)
        return true;
    return fail(key,
                "tag " + inQuotes(value) + " has an empty part; write it like \"State.Stunned\"");
}

bool Checker::data(const Data& values) {
    const Scope scope = enter("data");
    for (const auto& [key, value] : values) {
        const double* number = std::get_if<double>(&value);
        if (number && !std::isfinite(*number))
            return fail(key, "data " + inQuotes(key) + " is NaN or infinite");
    }
    return true;
}

Ticks Checker::time(std::string_view key, ActionTime value, double fps) {
    const double perSecond = value.inFrames ? fps : 1;
    if (!range(key, value.value, 0, kLongestAction * perSecond)) return 0;
    return toTicks(value.value / perSecond);
}

}  // namespace riposte::detail
