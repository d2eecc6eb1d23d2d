#include "load/toml/fields.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "math/names.h"

namespace riposte::detail {
namespace {

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

std::optional<double> numberIn(std::string_view text) {
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return number;
}

std::string describe(const Node& node) {
    constexpr std::size_t kLongestShown = 60;
    switch (node.kind) {
        case NodeKind::table: return "a table";
        case NodeKind::list: return "a list";
        case NodeKind::text:
            return node.text.size() > kLongestShown ? "text" : "the text " + inQuotes(node.text);
        case NodeKind::number: return "the number " + numberText(node.number);
        case NodeKind::boolean: return node.boolean ? "true" : "false";
        case NodeKind::date: break;
    }
    return "a date or a time of day";
}

std::string_view hintFor(const Node& node, NodeKind wanted) {
    if (wanted == NodeKind::list) return "; put it in [ ]";
    if (wanted == NodeKind::text && node.kind == NodeKind::number) return "; put it in quotes";
    if (node.kind != NodeKind::text) return "";
    std::string text = node.text;
    if (wanted == NodeKind::number) {
        if (numberIn(text)) return "; remove the quotes";
        std::ranges::replace(text, ',', '.');
        if (numberIn(text)) return "; remove the quotes, and write the decimal comma as a point";
    }
    const bool boolean = equalIgnoringCase(text, "true") || equalIgnoringCase(text, "false");
    return wanted == NodeKind::boolean && boolean ? "; remove the quotes" : "";
}

void requireKind(const Node& node, NodeKind kind, std::string_view what) {
    if (node.kind == kind) return;
    node.fail(node.label() + " must be " + std::string(what) + ", not " + describe(node) +
              std::string(hintFor(node, kind)));
}

template <class Triple>
void readTriple(const Node& node, Triple& value) {
    const std::span<const Node> items = numbersOf(node, 3, "[x, y, z]");
    read(items[0], value.x);
    read(items[1], value.y);
    read(items[2], value.z);
}

}  // namespace

void read(const Node& node, bool& value) {
    requireKind(node, NodeKind::boolean, "true or false");
    value = node.boolean;
}

void read(const Node& node, double& value) {
    requireKind(node, NodeKind::number, "a number");
    if (!std::isfinite(node.number)) {
        node.fail(node.label() + " must be a finite number, not " + numberText(node.number));
    }
    value = node.number + 0.0;  // -0 becomes 0.
}

void read(const Node& node, float& value) {
    const auto number = valueOf<double>(node);
    if (std::abs(number) > std::numeric_limits<float>::max()) {
        node.fail(node.label() + " is too large: " + numberText(number));
    }
    value = static_cast<float>(number);
}

void read(const Node& node, int& value) {
    const auto number = valueOf<double>(node);
    if (number != std::floor(number)) {
        node.fail(node.label() + " must be a whole number, not " + numberText(number));
    }
    if (std::abs(number) > std::numeric_limits<int>::max()) {
        node.fail(node.label() + " is too large: " + numberText(number));
    }
    value = static_cast<int>(number);
}

void read(const Node& node, std::string& value) {
    requireKind(node, NodeKind::text, "text");
    value = node.text;
}

void read(const Node& node, Vec3& value) { readTriple(node, value); }
void read(const Node& node, Position& value) { readTriple(node, value); }
void read(const Node& node, Quat& value) { value = rotationFromDegrees(valueOf<Vec3>(node)); }

void read(const Node& node, ActionTime& value) {
    const std::string_view text = trimmed(node.text);
    if (!text.empty() && lowerCase(text.back()) == 'f') {
        if (const auto frames = numberIn(text.substr(0, text.size() - 1))) {
            value = ActionTime::frames(*frames);
            return;
        }
        std::string mended(text);
        std::ranges::replace(mended, ',', '.');
        if (numberIn(mended.substr(0, mended.size() - 1)))
            node.fail(node.label() + " has a decimal comma; write " + inQuotes(mended));
    }
    requireKind(node, NodeKind::number, "seconds (0.5) or frames (\"30f\")");
    value = valueOf<double>(node);
}

void read(const Node& node, Data& value) {
    for (const Node& member : membersOf(node)) {
        if (member.kind == NodeKind::text) {
            value[member.key] = member.text;
        } else if (member.kind == NodeKind::boolean) {
            value[member.key] = member.boolean;
        } else {
            requireKind(member, NodeKind::number, "a number, text, true or false");
            value[member.key] = valueOf<double>(member);
        }
    }
}

std::span<const Node> membersOf(const Node& node) {
    requireKind(node, NodeKind::table, "a table");
    return node.children;
}

std::span<const Node> itemsOf(const Node& node) {
    requireKind(node, NodeKind::list, "a list");
    return node.children;
}

std::span<const Node> numbersOf(const Node& node, std::size_t count, std::string_view form) {
    const std::size_t given = node.children.size();
    if (node.kind == NodeKind::list && given == count) return node.children;
    const std::string wanted =
        node.label() + " must be " + std::to_string(count) + " numbers, " + std::string(form);
    if (node.kind != NodeKind::list) node.fail(wanted + ", not " + describe(node));
    node.fail(wanted + ", but has " + std::to_string(given) +
              (given > count ? "; if one has a decimal comma, write a point: 0.5" : ""));
}

std::size_t keywordIndex(const Node& node, Keys keywords) {
    const int index = findName(keywords, valueOf<std::string>(node), std::identity());
    if (index != kNone) return static_cast<std::size_t>(index);
    std::string choices;
    for (const std::string_view keyword : keywords) {
        choices.append(choices.empty() ? "" : ", ").append(keyword);
    }
    node.fail(unknownName(node.key, node.text, keywords) + " (one of: " + choices + ")",
              ErrorCode::unknownName);
}

void readFields(const Node& table, const std::vector<Field>& fields) {
    std::vector<const Node*> given(fields.size());
    for (const Node& member : membersOf(table)) {
        const int index =
            findName(fields, member.key, [](const Field& field) { return field.key; });
        if (index == kNone) {
            std::vector<std::string_view> keys(fields.size());
            std::ranges::transform(fields, keys.begin(), &Field::key);
            member.fail(unknownName("key", member.key, keys), ErrorCode::unknownName);
        }
        if (const Node* first = given[index]) {
            member.fail(member.label() + " is given twice; it is also " + first->label() +
                        " on line " + std::to_string(first->line));
        }
        given[index] = &member;
        fields[index].take(member);
    }
}

void requireKeys(const Node& table, std::string_view what, Keys keys) {
    for (const std::string_view key : keys) {
        if (table.find(key) == nullptr) table.fail(std::string(what) + " needs " + inQuotes(key));
    }
}

void forbidKeys(const Node& table, Keys keys, std::string_view why) {
    for (const Node& member : membersOf(table)) {
        if (findName(keys, member.key, std::identity()) != kNone) {
            member.fail(member.label() + " " + std::string(why));
        }
    }
}

}  // namespace riposte::detail
