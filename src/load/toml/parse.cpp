// The only file that sees toml++.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
// Its assertions trip on some malformed headers, which it goes on to report properly without them.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>

#include "load/files.h"
#include "load/toml/node.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

void fill(Node& node, const toml::node& source);

void fillTable(Node& node, const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> members;
    for (const auto& [key, value] : table) members.emplace_back(&key, &value);
    std::ranges::stable_sort(members, [](const auto& a, const auto& b) {
        return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [key, value] : members) {
        node.children.push_back({.key = std::string(key->str()),
                                 .file = node.file,
                                 .line = static_cast<int>(key->source().begin.line)});
        fill(node.children.back(), *value);
    }
}

void fill(Node& node, const toml::node& source) {
    if (const auto* table = source.as_table()) {
        fillTable(node, *table);
    } else if (const auto* list = source.as_array()) {
        node.kind = NodeKind::list;
        for (const toml::node& item : *list) {
            node.children.push_back({.key = node.key,
                                     .inList = true,
                                     .file = node.file,
                                     .line = static_cast<int>(item.source().begin.line)});
            fill(node.children.back(), item);
        }
    } else if (const auto* text = source.as_string()) {
        node.kind = NodeKind::text;
        node.text = text->get();
    } else if (const auto* whole = source.as_integer()) {
        node.kind = NodeKind::number;
        node.number = static_cast<double>(whole->get());
    } else if (const auto* decimal = source.as_floating_point()) {
        node.kind = NodeKind::number;
        node.number = decimal->get();
    } else if (const auto* boolean = source.as_boolean()) {
        node.kind = NodeKind::boolean;
        node.boolean = boolean->get();
    } else {
        node.kind = NodeKind::date;
    }
}

std::string_view lineOf(std::string_view text, int line) {
    for (; line > 1; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, text.find('\n'));
}

bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Whether the parser stopped at a second word in a key.
bool isSpaceInName(std::string_view line, std::size_t column) {
    if (column == 0 || column >= line.size() || line[column - 1] != ' ') return false;
    const std::size_t start = line.find_last_of("={,", column - 1);
    const bool inKey = start == std::string_view::npos || line[start] != '=';
    const bool keyEnds = line.find_first_of("=]", column) != std::string_view::npos;
    const char stop = lowerCase(line[column]);
    return inKey && keyEnds && ((stop >= 'a' && stop <= 'z') || isDigit(stop));
}

/// The likely cause of a syntax error at `column` (from 0), in the writer's terms.
std::string_view hintFor(std::string_view problem, std::string_view line, std::size_t column) {
    if (containsIgnoringCase(problem, "utf-8")) return "; save the file as UTF-8";
    if (line.starts_with("```")) return "; this is a Markdown code fence, so remove the line";
    if (containsIgnoringCase(problem, "redefine")) return "";
    if (containsIgnoringCase(problem, "escape")) return "; write a backslash as \\\\";
    const bool ofKey =
        containsIgnoringCase(problem, "key") || containsIgnoringCase(problem, "header");
    if (ofKey && isSpaceInName(line, column))
        return "; a name with a space goes in quotes: \"long sword\"";
    constexpr std::size_t kNear = 12;
    const std::size_t from = std::min(column - std::min(column, kNear), line.size());
    const std::string_view near = line.substr(from, column - from + 3);
    for (std::size_t i = 1; i + 1 < near.size(); ++i) {
        if (near[i] == ',' && isDigit(near[i - 1]) && isDigit(near[i + 1])) {
            return "; if that is a decimal comma, write a point: 0.5";
        }
        if (near[i] == '.' && !isDigit(near[i - 1]) && isDigit(near[i + 1])) {
            return "; a number needs a digit before its point: 0.5";
        }
        if (near[i] == 'f' && isDigit(near[i - 1])) return "; frames go in quotes: \"65f\"";
    }
    if (containsIgnoringCase(problem, "inline table") && column >= line.size()) {
        return "; a table in { } must end on the line where it starts";
    }
    if (containsIgnoringCase(problem, "value type") || containsIgnoringCase(problem, "boolean") ||
        containsIgnoringCase(problem, "floating-point")) {
        return "; text goes in double quotes";
    }
    return "";
}

}  // namespace

Node parseToml(const std::string& path, std::string_view bytes) {
    const std::string text = standardToml(path, bytes);
    Node root{.file = std::make_shared<const std::string>(path)};
    try {
        fillTable(root, toml::parse(text));
    } catch (const toml::parse_error& error) {
        const int line = std::max(1, static_cast<int>(error.source().begin.line));
        const std::size_t column = std::max<std::size_t>(1, error.source().begin.column);
        std::string problem = printable(error.description());
        constexpr std::string_view kPreamble = "Error while parsing ";
        if (problem.starts_with(kPreamble)) problem.replace(0, kPreamble.size(), "bad ");
        failAt(path, line,
               problem + " (column " + std::to_string(column) + ")" +
                   std::string(hintFor(problem, lineOf(text, line), column - 1)));
    }
    return root;
}

}  // namespace riposte::detail
