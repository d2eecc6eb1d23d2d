// Events in words.
#include <fmt/core.h>

#include <cmath>

#include "scenes/words.h"

namespace riposte::scenes {
namespace {

/// Collects the phrases that apply, with commas between them.
class Phrases {
public:
    explicit Phrases(const Record& record) : record_(record) {}

    /// Adds `before`, the field and `after`, even where the field is zero.
    void always(std::string_view before, std::string_view field, std::string_view after = "") {
        const FieldValue& value = *record_.find(field);
        const auto* text = std::get_if<std::string>(&value);
        add(fmt::format("{}{}{}", before, text ? printable(*text) : valueText(value, 2), after));
    }

    /// As above, unless the field is absent, empty or zero.
    void ifSet(std::string_view before, std::string_view field, std::string_view after = "") {
        const FieldValue* value = record_.find(field);
        if (value == nullptr) return;
        const std::string text = valueText(*value, 2);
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

}  // namespace riposte::scenes
