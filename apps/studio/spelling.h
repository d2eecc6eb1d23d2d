// Values as TOML text.
#pragma once

#include <string>
#include <string_view>

#include "studio/outline.h"

namespace riposte::studio {

/// How a file is written around some place.
struct Manner {
    std::string newline = "\n";
    std::string equals = " = ";
    std::string comma = ", ";
    std::string padding = " ";  ///< Inside braces.
    char quote = '"';
};

/// From the last example of each habit before `position`, or failing that the first after it.
Manner mannerAt(const Outline& file, std::size_t position);

std::string spelledKey(std::string_view key);
/// On one line.
std::string spelled(const Value& value, const Manner& manner);
/// Whether `token` is some spelling of the number, text or boolean `value`.
bool spells(std::string_view token, const Value& value);

}  // namespace riposte::studio
