#include "load/toml/node.h"

#include "load/files.h"
#include "math/names.h"

namespace riposte::detail {

const Node* Node::find(std::string_view wanted) const {
    if (kind != NodeKind::table) return nullptr;
    const int index =
        findName(children, wanted, [](const Node& child) -> std::string_view { return child.key; });
    return index == kNone ? nullptr : &children[index];
}

std::string Node::where() const { return printable(*file) + ":" + std::to_string(line); }

std::string Node::label() const { return (inList ? "an item of " : "") + inQuotes(key); }

void Node::fail(const std::string& what, ErrorCode code) const { failAt(*file, line, what, code); }

void failAt(const std::string& file, int line, const std::string& what, ErrorCode code) {
    throw Fault(printable(file) + ":" + std::to_string(line) + ": " + what, code);
}

}  // namespace riposte::detail
