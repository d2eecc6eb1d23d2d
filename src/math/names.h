// Matching the names that people type.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::detail {

/// For keys and keywords, which are ASCII.
constexpr char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

/// One byte of UTF-8 text in lower case. The letters of Latin-1, Latin Extended-A, unaccented Greek
/// and basic Cyrillic keep their length in either case; all others are left as they are.
char lowerCaseAt(std::string_view text, std::size_t index);

bool equalIgnoringCase(std::string_view a, std::string_view b);
bool containsIgnoringCase(std::string_view text, std::string_view part);

inline constexpr int kNone = -1;

/// The index of the item whose name is `wanted`, or failing that of the only one that differs
/// from it in letter case; otherwise kNone.
template <class Items, class NameOf>
int findName(const Items& items, std::string_view wanted, NameOf nameOf) {
    int index = 0;
    for (const auto& item : items) {
        if (nameOf(item) == wanted) return index;
        ++index;
    }
    int found = kNone;
    index = 0;
    for (const auto& item : items) {
        if (equalIgnoringCase(nameOf(item), wanted)) {
            if (found != kNone) return kNone;
            found = index;
        }
        ++index;
    }
    return found;
}

template <class Items>
int findName(const Items& items, std::string_view wanted) {
    return findName(items, wanted, [](const auto& item) -> std::string_view { return item.name; });
}

/// `unknown bone "hnad"; did you mean "hand"?`, with the nearest of the valid names.
std::string unknownName(std::string_view kind, std::string_view name,
                        std::span<const std::string_view> valid);

template <class Items, class NameOf>
std::string unknownAmong(std::string_view kind, std::string_view name, const Items& items,
                         NameOf nameOf) {
    std::vector<std::string_view> valid;
    valid.reserve(items.size());
    for (const auto& item : items) valid.push_back(nameOf(item));
    return unknownName(kind, name, valid);
}

template <class Items>
std::string unknownAmong(std::string_view kind, std::string_view name, const Items& items) {
    return unknownAmong(kind, name, items,
                        [](const auto& item) -> std::string_view { return item.name; });
}

/// In double quotes, with control characters escaped, so that a name cannot forge a line of a log.
std::string inQuotes(std::string_view text);

/// The shortest text that reads back as `value`.
std::string numberText(double value);
std::string numberText(float value);

}  // namespace riposte::detail
