#include "studio/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace riposte::studio {
namespace {

/// Nine digits lose nothing that a person types, and drop the dust of 0.1 + 0.2.
std::string spelledNumber(double number) {
    constexpr int kDigits = 9;
    constexpr double kDust = 1e-12;
    if (std::abs(number) < kDust) return "0";
    std::array<char, 32> text{};
    char* const last = text.data() + text.size();
    char* end = std::to_chars(text.data(), last, number, std::chars_format::general, kDigits).ptr;
    return {text.data(), end};
}

std::optional<double> numberIn(std::string_view token) {
    std::string digits(token.substr(token.starts_with('+') ? 1 : 0));
    std::erase(digits, '_');
    double number = 0;
    const char* end = digits.data() + digits.size();
    if (digits.empty() || std::from_chars(digits.data(), end, number).ptr != end) return {};
    return number;
}

bool isControl(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

std::string spelledText(std::string_view text, char quote) {
    if (quote == '\'' && text.find('\'') == std::string::npos &&
        std::ranges::none_of(text, isControl)) {
        return quote + std::string(text) + quote;
    }
    constexpr std::string_view kHex = "0123456789ABCDEF";
    std::string token = "\"";
    for (const char c : text) {
        if (isControl(c)) {
            token += {'\\', 'u', '0', '0', kHex[c >> 4], kHex[c & 15]};
            continue;
        }
        if (c == '"' || c == '\\') token += '\\';
        token += c;
    }
    return token + '"';
}

void learnFrom(const Outline& file, const Entry& entry, Manner& manner) {
    const char opener = file.opener(entry);
    if (opener == '"' || opener == '\'') manner.quote = opener;
    if (entry.role == Entry::Role::pair) {
        // Spaces that line up a column suit only the key that they follow.
        manner.equals = std::string(entry.value.begin - entry.keys.back().end == 1 ? "=" : " = ");
    }
    if (opener == '{' && entry.value.end - entry.value.begin > 2) {
        manner.padding.assign(file.text[entry.value.begin + 1] == ' ' ? 1 : 0, ' ');
    }
    if (entry.whole.begin < 2) return;
    const std::string_view before = file.at({entry.whole.begin - 2, entry.whole.begin});
    if (before == ", " || before[1] == ',') manner.comma = before.substr(before.rfind(','));
}

}  // namespace

Manner mannerAt(const Outline& file, std::size_t position) {
    Manner manner;
    for (std::size_t i = file.entries.size(); i-- > 0;) learnFrom(file, file.entries[i], manner);
    for (const Entry& entry : file.entries) {
        if (entry.whole.begin <= position) learnFrom(file, entry, manner);
    }
    std::size_t mark = file.lineEnd(position);
    if (mark == file.text.size()) mark = file.lineEnd(0);
    if (file.text[mark] == '\r') manner.newline = file.text[mark + 1] == '\n' ? "\r\n" : "\r";
    return manner;
}

std::string spelledKey(std::string_view key) {
    const bool bare = !key.empty() && std::ranges::all_of(key, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '-';
    });
    return bare ? std::string(key) : spelledText(key, '"');
}

std::string spelled(const Value& value, const Manner& manner) {
    if (value.kind == Value::Kind::number) return spelledNumber(value.number);
    if (value.kind == Value::Kind::text) return spelledText(value.text, manner.quote);
    if (value.kind == Value::Kind::boolean) return value.boolean ? "true" : "false";
    std::string inside;
    for (const Value& child : value.children) {
        if (!inside.empty()) inside += manner.comma;
        if (value.kind == Value::Kind::table) inside += spelledKey(child.key) + manner.equals;
        inside += spelled(child, manner);
    }
    if (value.kind == Value::Kind::list) return "[" + inside + "]";
    return inside.empty() ? "{}" : "{" + manner.padding + inside + manner.padding + "}";
}

bool spells(std::string_view token, const Value& value) {
    switch (value.kind) {
        case Value::Kind::number: {
            const std::optional<double> number = numberIn(token);
            return number && spelledNumber(*number) == spelledNumber(value.number);
        }
        case Value::Kind::text:
            return token.find_first_of("\"'") == 0 && unquoted(token) == value.text;
        case Value::Kind::boolean:
            return equalIgnoringCase(token, value.boolean ? "true" : "false");
        default: return false;
    }
}

}  // namespace riposte::studio
