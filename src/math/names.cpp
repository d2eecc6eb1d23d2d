#include "math/names.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

namespace riposte::detail {
namespace {

bool sameLetter(char a, char b) { return lowerCase(a) == lowerCase(b); }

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

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, sameLetter);
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
    return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(),
                                       sameLetter) != text.end();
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
