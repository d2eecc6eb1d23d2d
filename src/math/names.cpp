#include "math/names.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

namespace riposte::detail {
namespace {

bool sameLetter(char a, char b) { return lowerCase(a) == lowerCase(b); }

unsigned lowerCaseOfCode(unsigned code) {
    const auto in = [code](unsigned first, unsigned last) { return first <= code && code <= last; };
    if ((in(0xC0, 0xDE) && code != 0xD7) || in(0x391, 0x3A9) || in(0x410, 0x42F))
        return code + 0x20;
    if (in(0x400, 0x40F)) return code + 0x50;
    // Here each capital is followed by its small letter.
    if (in(0x100, 0x12F) || in(0x132, 0x137) || in(0x14A, 0x177)) return code | 1U;
    if (in(0x139, 0x148) || in(0x179, 0x17E)) return code + (code & 1U);
    return code == 0x178 ? 0xFF : code;
}

/// Edits between two names, where swapping two neighbouring letters is one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
    constexpr std::size_t kLongestCompared = 128;
    a = a.substr(0, kLongestCompared);
    b = b.substr(0, kLongestCompared);
    std::vector<std::size_t> twoAbove(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = sameLetter(a[i - 1], b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && sameLetter(a[i - 1], b[j - 2]) &&
                sameLetter(a[i - 2], b[j - 1])) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.back();
}

template <class Number>
std::string shortestText(Number value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace

char lowerCaseAt(std::string_view text, std::size_t index) {
    const auto byte = [text](std::size_t at) -> unsigned {
        return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
    };
    if (byte(index) < 0x80) return lowerCase(text[index]);
    const bool leads = byte(index) >= 0xC0;
    const std::size_t lead = leads ? index : index - 1;
    if (byte(lead) < 0xC2 || byte(lead) > 0xDF || byte(lead + 1) >> 6 != 2) return text[index];
    const unsigned code = lowerCaseOfCode((byte(lead) & 0x1F) << 6 | (byte(lead + 1) & 0x3F));
    return static_cast<char>(leads ? 0xC0 | code >> 6 : 0x80 | (code & 0x3F));
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (lowerCaseAt(a, i) != lowerCaseAt(b, i)) return false;
    }
    return true;
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
    for (; text.size() >= part.size(); text.remove_prefix(1)) {
        if (equalIgnoringCase(text.substr(0, part.size()), part)) return true;
    }
    return false;
}

std::string unknownName(std::string_view kind, std::string_view name,
                        std::span<const std::string_view> valid) {
    std::string message = "unknown " + std::string(kind) + " " + inQuotes(name);
    if (valid.empty()) return message + "; there are none";
    const auto nearest = std::ranges::min_element(
        valid, {}, [&](std::string_view candidate) { return editDistance(name, candidate); });
    return message + "; did you mean " + inQuotes(*nearest) + "?";
}

std::string inQuotes(std::string_view text) {
    constexpr std::string_view kHex = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7f) {
            quoted.append("\\u00").append(1, kHex[byte >> 4]).append(1, kHex[byte & 15]);
        } else {
            quoted += c;
        }
    }
    return quoted + "\"";
}

std::string numberText(double value) { return shortestText(value); }
std::string numberText(float value) { return shortestText(value); }

}  // namespace riposte::detail
