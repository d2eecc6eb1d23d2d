// An event as named fields: what `riposte run` prints and what expectations are matched against.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "riposte/scene.h"
#include "riposte/world.h"

namespace riposte::scenes {

struct Record {
    /// `t` and `event` come first. Every record of one event has the same fields.
    std::vector<std::pair<std::string_view, FieldValue>> fields;

    /// Null if it has no such field.
    [[nodiscard]] const FieldValue* find(std::string_view name) const;
    /// Empty, or 0, if it has no such field of that type.
    [[nodiscard]] std::string_view text(std::string_view name) const;
    [[nodiscard]] double number(std::string_view name) const;
};

Record recordOf(const Event& event);
Record recordOf(const Explanation& explanation);
Record stateRecord(double t, const ActorState& state, std::vector<std::string> tags);
Record endRecord(double t, std::uint64_t hash);

/// One record of each event, which shows its fields and their types.
std::vector<Record> blankRecords();

/// 16 hexadecimal digits.
std::string hashText(std::uint64_t hash);
/// With control characters escaped, so that it cannot forge a line or steer a terminal.
std::string printable(std::string_view text);
/// As a scene would write it, with numbers rounded to `decimals`.
std::string valueText(const FieldValue& value, int decimals = 4);

}  // namespace riposte::scenes
