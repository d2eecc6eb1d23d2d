// Events and explanations in words.
#include <fmt/core.h>

#include <cmath>
#include <map>

#include "cli/output.h"

namespace riposte::cli {
namespace {

using scenes::printable;
using scenes::Record;

/// Collects the phrases that apply, with commas between them.
class Phrases {
public:
    explicit Phrases(const Record& record) : record_(record) {}

    /// Adds `before`, the field and `after`, even where the field is zero.
    void always(std::string_view before, std::string_view field, std::string_view after = "") {
        const FieldValue& value = *record_.find(field);
        const auto* text = std::get_if<std::string>(&value);
        add(fmt::format("{}{}{}", before, text ? printable(*text) : scenes::valueText(value, 2),
                        after));
    }

    /// As above, unless the field is absent, empty or zero.
    void ifSet(std::string_view before, std::string_view field, std::string_view after = "") {
        const FieldValue* value = record_.find(field);
        if (value == nullptr) return;
        const std::string text = scenes::valueText(*value, 2);
        for (const char* unset : {"none", "0", "\"\"", "[]", "{}", "[0, 0, 0]"}) {
            if (text == unset) return;
        }
        always(before, field, after);
    }

    void add(std::string_view phrase) { text_.append(text_.empty() ? "" : ", ").append(phrase); }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    const Record& record_;
    std::string text_;
};

void addBlow(Phrases& out, const Record& record) {
    if (record.text("event") == "hit" || record.text("event") == "blocked") {
        out.always("", "damage", fmt::format(" damage to {}", printable(record.text("hurtbox"))));
    }
    if (std::get<bool>(*record.find("backstab"))) out.add("backstab");
    if (record.text("hitboxes") != record.text("action")) out.ifSet("by ", "hitboxes");
    out.ifSet("by ", "profile");
    const auto& v = std::get<std::vector<double>>(*record.find("velocity"));
    out.add(fmt::format("{:.0f} m/s", std::hypot(v[0], v[1], v[2])));
    out.always("at ", "point");
    out.ifSet("launch ", "launch");
    out.ifSet("hit-stop ", "hit_stop", " s");
    out.ifSet("held ", "held", " s");
    out.ifSet("", "data");
}

void addState(Phrases& out, const Record& record) {
    out.always("at ", "at");
    out.always("yaw ", "yaw");
    if (std::holds_alternative<double>(*record.find("health"))) out.always("health ", "health");
    out.ifSet("shield ", "shield");
    if (std::holds_alternative<double>(*record.find("stamina"))) out.always("stamina ", "stamina");
    out.ifSet("tags ", "tags");
}

std::string distanceText(double metres) {
    if (metres < 0.01) return fmt::format("{:.1f} mm", metres * 1000);
    return metres < 1 ? fmt::format("{:.1f} cm", metres * 100) : fmt::format("{:.2f} m", metres);
}

}  // namespace

std::string detailsOf(const Record& record) {
    Phrases out(record);
    const std::string_view event = record.text("event");
    if (record.find("damage") != nullptr) {
        addBlow(out, record);
    } else if (event == "state") {
        addState(out, record);
    } else {
        if (event != "target_started") out.ifSet("", "reason");
        out.ifSet("", "message");
        out.ifSet("by ", "by");
        out.ifSet("", "shake");
        out.ifSet("", "speed", " m/s");
        out.ifSet("along ", "direction");
        out.ifSet("on ", "surface");
        if (record.find("point") != nullptr) out.always("at ", "point");
        out.ifSet("hash ", "hash");
    }
    return out.text();
}

std::string sentenceOf(const Record& explanation) {
    static const std::map<std::string_view, std::string_view> kWhyNot = {
        {"window_shut", "the window was not open"},
        {"already_hit", "the swing had hit this target already"},
        {"outranked", "another contact won the tie"},
        {"wall", "the level was in the way"},
        {"dodged", "the target was invulnerable"},
        {"too_slow", "it was slower than min_speed"},
        {"not_nearest", "another actor was nearer"},
        {"filtered", "a layer, team, ignore list, death or disabled hurtbox ruled it out"},
        {"cut_short", "another target was hit first"}};
    const auto text = [&](std::string_view field) { return printable(explanation.text(field)); };
    const std::string swing =
        fmt::format("{}'s {} (swing {}, {}[{}])", text("actor"),
                    text("action").empty() ? "window" : text("action"), explanation.number("swing"),
                    text("hitboxes"), explanation.number("shape"));
    const std::string target =
        text("target") + (text("hurtbox").empty() ? "" : "'s " + text("hurtbox"));
    const std::string when = fmt::format("at {:.4f}", explanation.number("t"));

    const std::string_view outcome = explanation.text("outcome");
    if (outcome == "landed") return fmt::format("{} landed on {} {}.", swing, target, when);
    if (outcome == "missed") {
        return fmt::format("{} missed {} by {} {}.", swing, target,
                           distanceText(explanation.number("gap")), when);
    }
    const auto why = kWhyNot.find(outcome);
    return fmt::format("{} touched {} {}, but {}.", swing, target, when,
                       why == kWhyNot.end() ? outcome : why->second);
}

}  // namespace riposte::cli
