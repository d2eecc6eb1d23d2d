#include "measure/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace riposte::measure {
namespace {

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool isInWord(char c) { return isUpper(c) || isLower(c) || isDigit(c) || !isAscii(c); }

std::vector<std::string> split(std::string_view name, bool atDigits) {
    const std::size_t bar = name.find_last_of("|:");
    if (bar != std::string_view::npos && bar + 1 < name.size()) name.remove_prefix(bar + 1);
    std::vector<std::string> words;
    char before = ' ';
    for (const char c : name) {
        if (isInWord(c)) {
            if (!isInWord(before) || (isLower(before) && isUpper(c)) ||
                (atDigits && isDigit(before) != isDigit(c))) {
                words.emplace_back();
            }
            words.back() += isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
        }
        before = c;
    }
    return words;
}

}  // namespace

std::vector<std::string> wordsOf(std::string_view name) { return split(name, true); }

bool mentions(std::string_view name, std::initializer_list<std::string_view> hints) {
    for (const std::string& word : wordsOf(name)) {
        for (const std::string_view hint : hints) {
            if (word == hint) return true;
            if (hint.size() >= 4 && (word.starts_with(hint) || word.ends_with(hint))) return true;
        }
    }
    return false;
}

std::string slugOf(std::string_view name, std::string_view fallback) {
    std::string slug;
    for (const std::string& word : split(name, false)) slug += (slug.empty() ? "" : "_") + word;
    return slug.empty() ? std::string(fallback) : slug;
}

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        if (isAscii(c) && (c < ' ' || c == '\x7f')) {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            quoted += c;
        }
    }
    return quoted + '"';
}

std::string keyOf(std::string_view name) {
    const bool bare = std::all_of(name.begin(), name.end(), [](char c) {
        return c == '_' || c == '-' || (isAscii(c) && isInWord(c));
    });
    return bare && !name.empty() ? std::string(name) : quote(name);
}

std::string numberText(double value) {
    return fmt::format("{}", std::isfinite(value) ? std::round(value * 1000) / 1000 + 0.0 : 0.0);
}

std::string listOf(glm::dvec3 v) {
    return fmt::format("[{}, {}, {}]", numberText(v.x), numberText(v.y), numberText(v.z));
}

}  // namespace riposte::measure
