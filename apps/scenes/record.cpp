#include "scenes/record.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace riposte::scenes {
namespace {

FieldValue fieldOf(bool value) { return value; }
FieldValue fieldOf(double value) { return value; }
FieldValue fieldOf(int value) { return static_cast<double>(value); }
FieldValue fieldOf(std::uint32_t value) { return static_cast<double>(value); }
FieldValue fieldOf(std::string_view value) { return std::string(value); }
FieldValue fieldOf(Vec3 v) { return std::vector<double>{v.x, v.y, v.z}; }
FieldValue fieldOf(Position v) { return std::vector<double>{v.x, v.y, v.z}; }
FieldValue fieldOf(std::optional<double> value) { return value ? *value : FieldValue(); }
FieldValue fieldOf(std::vector<std::string> value) { return value; }

FieldValue fieldOf(std::span<const DataEntry> entries) {
    Data data;
    for (const DataEntry& entry : entries) {
        auto& value = data[std::string(entry.key)];
        if (const auto* number = std::get_if<double>(&entry.value)) value = *number;
        if (const auto* flag = std::get_if<bool>(&entry.value)) value = *flag;
        if (const auto* text = std::get_if<std::string_view>(&entry.value))
            value = std::string(*text);
    }
    return data;
}

class Builder {
public:
    Builder(double t, std::string_view event) { add("t", t).add("event", event); }

    template <class T>
    Builder& add(std::string_view name, T value) {
        record_.fields.emplace_back(name, fieldOf(std::move(value)));
        return *this;
    }

    Record take() { return std::move(record_); }

private:
    Record record_;
};

void addBlow(Builder& out, const Event& e) {
    out.add("target", e.targetKey).add("action", e.action).add("swing", e.swing);
    out.add("weapon", e.weapon).add("slot", e.slot).add("hitboxes", e.hitboxes);
    out.add("profile", e.profile).add("damage_row", e.damageRow);
    out.add("group", e.group).add("rank", e.rank).add("final", e.final);
    out.add("hurtbox", e.hurtbox).add("bone", e.bone);
    out.add("point", e.point).add("normal", e.normal).add("velocity", e.velocity);
    out.add("damage", e.damage).add("launch", e.launch).add("hit_stop", e.hitStop);
    out.add("backstab", e.backstab).add("held", e.held).add("data", e.data);
}

std::string numberText(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text == "-0" ? "0" : text;
}

struct ValueWriter {
    int decimals;

    std::string operator()(std::monostate /*none*/) const { return "none"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(double value) const { return numberText(value, decimals); }
    std::string operator()(const std::string& value) const { return '"' + printable(value) + '"'; }

    template <class T>
    std::string operator()(const std::vector<T>& items) const {
        std::string text;
        for (const T& item : items) text.append(text.empty() ? "" : ", ").append((*this)(item));
        return "[" + text + "]";
    }

    std::string operator()(const Data& data) const {
        std::string text;
        for (const auto& [key, value] : data) {
            text.append(text.empty() ? "" : ", ").append(printable(key)).append(" = ");
            text.append(std::visit(*this, value));
        }
        return text.empty() ? "{}" : "{ " + text + " }";
    }
};

}  // namespace

const FieldValue* Record::find(std::string_view name) const {
    const auto field = std::ranges::find_if(fields, [&](const auto& f) { return f.first == name; });
    return field == fields.end() ? nullptr : &field->second;
}

std::string_view Record::text(std::string_view name) const {
    const auto* value = std::get_if<std::string>(find(name));
    return value == nullptr ? std::string_view() : *value;
}

double Record::number(std::string_view name) const {
    const auto* value = std::get_if<double>(find(name));
    return value == nullptr ? 0 : *value;
}

Record recordOf(const Event& event) {
    Builder out(event.t, nameOf(event.kind));
    out.add("actor", event.actorKey);
    switch (event.kind) {
        case EventKind::started: out.add("action", event.action); break;
        case EventKind::ended:
        case EventKind::refused:
            out.add("action", event.action).add("reason", nameOf(event.reason));
            break;
        case EventKind::hit:
        case EventKind::blocked:
        case EventKind::parried:
        case EventKind::dodged: addBlow(out, event); break;
        case EventKind::clash: out.add("target", event.targetKey).add("point", event.point); break;
        case EventKind::rebound:
        case EventKind::spark:
            out.add("action", event.action).add("point", event.point).add("normal", event.normal);
            out.add("surface", event.surface);
            break;
        case EventKind::died: out.add("by", event.targetKey); break;
        case EventKind::lunge:
            out.add("target", event.targetKey).add("speed", double{event.speed});
            out.add("direction", event.direction);
            break;
        case EventKind::targetStarted:
        case EventKind::targetStopped:
        case EventKind::targetFailed:
            out.add("target", event.targetKey).add("reason", nameOf(event.reason));
            out.add("message", event.message);
            break;
        case EventKind::shake: out.add("shake", event.shake); break;
        case EventKind::warning: out.add("message", event.message); break;
    }
    return out.take();
}

Record recordOf(const Explanation& explanation) {
    const Explanation& e = explanation;
    Builder out(e.t, "explain");
    out.add("actor", e.actorKey).add("target", e.targetKey).add("action", e.action);
    out.add("swing", e.swing).add("outcome", nameOf(e.outcome)).add("gap", double{e.gap});
    out.add("hitboxes", e.hitboxes).add("shape", e.shape).add("hurtbox", e.hurtbox);
    out.add("point", e.point).add("hitbox_point", e.hitboxPoint).add("cause", e.cause);
    out.add("action_time", e.actionTime).add("frame", e.frame);
    return out.add("window_from", e.windowFrom).add("window_to", e.windowTo).take();
}

Record stateRecord(double t, const ActorState& state, std::vector<std::string> tags) {
    Builder out(t, "state");
    out.add("actor", state.key).add("at", state.at).add("yaw", state.yaw);
    out.add("health", state.health).add("shield", state.shield).add("stamina", state.stamina);
    return out.add("tags", std::move(tags)).take();
}

Record endRecord(double t, std::uint64_t hash) {
    const std::string text = hashText(hash);
    return Builder(t, "end").add("hash", std::string_view(text)).take();
}

std::vector<Record> blankRecords() {
    std::vector<Record> records;
    for (int kind = 0; kind <= static_cast<int>(EventKind::warning); ++kind) {
        records.push_back(recordOf(Event{.kind = static_cast<EventKind>(kind)}));
    }
    records.push_back(recordOf(Explanation{}));
    records.push_back(stateRecord(0, {.health = 0, .stamina = 0}, {}));
    records.push_back(endRecord(0, 0));
    return records;
}

std::string hashText(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string printable(std::string_view text) {
    std::string safe;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // U+0080 to U+009F are controls too.
            safe += fmt::format("\\u{:04x}", next);
            ++i;
        } else if (byte < 0x20 || byte == 0x7f) {
            safe += fmt::format("\\u{:04x}", byte);
        } else {
            safe += text[i];
        }
    }
    return safe;
}

std::string valueText(const FieldValue& value, int decimals) {
    return std::visit(ValueWriter{decimals}, value);
}

}  // namespace riposte::scenes
