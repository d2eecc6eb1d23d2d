#include "cli/link_option.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace riposte::cli {
namespace {

struct Setting {
    std::string_view name;
    double value = 0;
    double most = 0;
    std::string_view kind;
    bool whole = false;
    bool given = false;
};

/// What is wrong with "name=value", or nothing.
std::string assign(std::span<Setting> settings, std::string_view item) {
    const std::size_t equals = item.find('=');
    const auto setting = std::ranges::find(settings, item.substr(0, equals), &Setting::name);
    if (equals == std::string_view::npos || setting == settings.end()) {
        return fmt::format("\"{}\" is not rtt=MS, jitter=MS, loss=PERCENT or seed=N", item);
    }
    if (setting->given) return fmt::format("{} is given twice", setting->name);
    setting->given = true;

    const std::string_view text = item.substr(equals + 1);
    double& value = setting->value;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool isNumber = error == std::errc() && end == text.data() + text.size();
    if (isNumber && value >= 0 && value <= setting->most &&
        (!setting->whole || value == std::floor(value))) {
        return "";
    }
    return fmt::format("{} must be {} from 0 to {}, not \"{}\"", setting->name, setting->kind,
                       setting->most, text);
}

}  // namespace

Result<bots::LinkDef> parseLink(std::string_view text) {
    std::array<Setting, 4> settings = {{{"rtt", 150, 2000, "milliseconds"},
                                        {"jitter", 20, 1000, "milliseconds"},
                                        {"loss", 5, 90, "a percentage"},
                                        {"seed", 1, UINT32_MAX, "a whole number", true}}};
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find(','));
        if (std::string fault = assign(settings, item); !fault.empty()) {
            return Status{ErrorCode::invalidArgument, std::move(fault)};
        }
        text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    const auto& [roundTrip, jitter, loss, seed] = settings;
    return bots::LinkDef{.roundTrip = roundTrip.value / 1000,
                         .jitter = jitter.value / 1000,
                         .loss = loss.value / 100,
                         .seed = static_cast<std::uint32_t>(seed.value)};
}

}  // namespace riposte::cli
