// A TOML document as a tree that keeps the file's order and lines.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "load/fault.h"

namespace riposte::detail {

enum class NodeKind { table, list, text, number, boolean, date };

struct Node {
    NodeKind kind = NodeKind::table;
    std::string key;  ///< An item of a list has the list's key.
    bool inList = false;
    std::shared_ptr<const std::string> file;
    int line = 1;

    std::string text;
    double number = 0;
    bool boolean = false;
    std::vector<Node> children;

    /// A table's member, whose key may be in another letter case; or null.
    [[nodiscard]] const Node* find(std::string_view wanted) const;
    /// "file:line".
    [[nodiscard]] std::string where() const;
    /// How a message names it: `"radius"`, or `an item of "strike"`.
    [[nodiscard]] std::string label() const;
    [[noreturn]] void fail(const std::string& what, ErrorCode code = ErrorCode::badFile) const;
};

/// Throws a Fault of the form "file:line: what".
[[noreturn]] void failAt(const std::string& file, int line, const std::string& what,
                         ErrorCode code = ErrorCode::badFile);

/// The bytes of a file, as editors and people on any system write them, as standard TOML in UTF-8
/// with the same lines.
std::string standardToml(const std::string& path, std::string_view bytes);

Node parseToml(const std::string& path, std::string_view bytes);

}  // namespace riposte::detail
