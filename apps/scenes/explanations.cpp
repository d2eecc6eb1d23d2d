// Explanations in words that tell a designer what to change.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scenes/words.h"

namespace riposte::scenes {
namespace {

std::string distanceText(double metres) {
    if (metres < 0.01) return fmt::format("{:.1f} mm", metres * 1000);
    return metres < 1 ? fmt::format("{:.1f} cm", metres * 100) : fmt::format("{:.2f} m", metres);
}

std::string actionTimeOf(const Record& line) {
    return fmt::format("{:.3f} s (frame {:.1f})", line.number("action_time"), line.number("frame"));
}

std::string endingOf(const Record& line) {
    const std::string_view cause = line.text("cause");
    return cause.empty() ? "" : fmt::format(" The action ended early ({}).", cause);
}

/// What follows "missed bob's head by 3 cm at 0.1000".
std::string aboutMiss(const Record& line) {
    const auto height = [&](std::string_view field) {
        return std::get<std::vector<double>>(*line.find(field))[1];
    };
    const double rise = height("hitbox_point") - height("point");
    std::string text;
    if (std::abs(rise) > 0.7 * line.number("gap"))
        text = rise > 0 ? ", passing above" : ", passing below";
    if (!line.text("action").empty() && line.text("cause").empty()) {
        constexpr double kInstant = 1e-4;
        const bool opening = line.number("action_time") < line.number("window_from") + kInstant;
        const bool closing = line.number("action_time") > line.number("window_to") - kInstant;
        if (opening != closing)
            text += opening ? ", as the window opened" : ", as the window closed";
    }
    return text + "." + endingOf(line);
}

std::string aboutShutWindow(const Record& line) {
    if (line.text("action").empty()) return "the host had closed the window. Close it later.";
    if (line.text("cause") == "swapped")
        return "a change of weapon or profile had closed the window.";
    const std::string window =
        fmt::format("the window is open from {:.3f} to {:.3f} s of the action, and this was at {}.",
                    line.number("window_from"), line.number("window_to"), actionTimeOf(line));
    if (line.number("action_time") > line.number("window_from")) return window + " Close it later.";
    return window + (line.text("cause").empty() ? " Open it earlier." : endingOf(line));
}

/// What follows "touched bob's head at 0.1000, but".
std::string aboutVoidTouch(const Record& line) {
    static const std::map<std::string_view, std::string_view> kWhyNot = {
        {"already_hit",
         "the swing had hit this target already. See the row's `policy`, and the action's `tie`."},
        {"outranked", "a window or hurtbox of a lower `rank` won the tie."},
        {"wall", "the level lay between it and the attacker. See the hitbox's `through_walls`."},
        {"dodged", "the target was invulnerable."},
        {"too_slow", "it was slower than the profile's `min_speed`."},
        {"not_nearest", "a view hitbox meets only the nearest actor."},
        {"cut_short", "a parry, or a hit under `first_hit_only`, came first."},
        {"layer", "the row's `layers` leave out the target's."},
        {"teammate", "the row's `teammates` is \"ignore\"."},
        {"ignored", "the target is on the swing's ignore list."},
        {"dead", "the target was dead."},
        {"hurtbox_off", "that hurtbox was switched off."},
        {"removed", "the target was removed before the hit was decided."},
        {"undecided", "the scene ended before the tie ran out."}};
    const std::string_view outcome = line.text("outcome");
    if (outcome == "window_shut") return aboutShutWindow(line);
    return std::string(
        kWhyNot.at(outcome == "filtered" || outcome == "missed" ? line.text("cause") : outcome));
}

std::string sentenceOf(const Record& line) {
    const auto text = [&](std::string_view field) { return printable(line.text(field)); };
    const std::string swing = fmt::format(
        "{}'s {} ({}{}[{}])", text("actor"), text("action").empty() ? "window" : text("action"),
        line.number("swing") > 0 ? fmt::format("swing {}, ", line.number("swing")) : "",
        text("hitboxes"), line.number("shape"));
    const std::string target =
        text("target") + "'s " + (text("hurtbox").empty() ? "guard" : text("hurtbox"));
    const std::string when = fmt::format("at {:.4f}", line.number("t"));

    const std::string_view outcome = line.text("outcome");
    const std::string_view cause = line.text("cause");
    if (outcome == "landed") {
        return fmt::format("{} landed on {} {}{}{}.", swing, target, when,
                           cause.empty() ? "" : ", and was ", cause);
    }
    if (outcome == "missed" && cause != "undecided") {
        return fmt::format("{} missed {} by {} {}{}", swing, target,
                           distanceText(line.number("gap")), when, aboutMiss(line));
    }
    return fmt::format("{} touched {} {}, but {}", swing, target, when, aboutVoidTouch(line));
}

}  // namespace

std::vector<std::string> explanationsOf(std::span<const Record> records) {
    std::vector<const Record*> shut;
    for (const Record& record : records) {
        if (record.text("outcome") == "window_shut") shut.push_back(&record);
    }
    std::vector<std::string> sentences;
    for (const Record& record : records) {
        if (record.text("event") != "explain") continue;
        // Where only the timing was wrong, the gap while the window was open would mislead.
        const bool mistimed = record.text("outcome") == "missed" &&
                              std::ranges::any_of(shut, [&](const Record* other) {
                                  return other->number("swing") == record.number("swing") &&
                                         other->text("actor") == record.text("actor") &&
                                         other->text("target") == record.text("target");
                              });
        if (!mistimed) sentences.push_back(sentenceOf(record));
    }
    return sentences;
}

}  // namespace riposte::scenes
