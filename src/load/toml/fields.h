// Nodes to typed values. Each `read` overload checks its node, and throws a Fault at its line.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "load/toml/node.h"
#include "riposte/definitions.h"

namespace riposte::detail {

using Keys = std::initializer_list<std::string_view>;

void read(const Node& node, bool& value);
void read(const Node& node, int& value);
void read(const Node& node, float& value);
void read(const Node& node, double& value);
void read(const Node& node, std::string& value);
void read(const Node& node, Vec3& value);
void read(const Node& node, Position& value);
/// From `[x, y, z]` in degrees.
void read(const Node& node, Quat& value);
void read(const Node& node, ActionTime& value);
void read(const Node& node, Data& value);

/// The members of a table, or the items of a list.
std::span<const Node> membersOf(const Node& node);
std::span<const Node> itemsOf(const Node& node);
/// A list of exactly `count` items. `form` shows it in a message: "[x, y, z]".
std::span<const Node> numbersOf(const Node& node, std::size_t count, std::string_view form);

template <class T>
void read(const Node& node, std::vector<T>& values) {
    values.clear();
    for (const Node& item : itemsOf(node)) read(item, values.emplace_back());
}

template <class T>
void read(const Node& node, std::map<std::string, T>& values) {
    for (const Node& member : membersOf(node)) read(member, values[member.key]);
}

template <class T>
void read(const Node& node, std::optional<T>& value) {
    read(node, value.emplace());
}

template <class T>
T valueOf(const Node& node) {
    T value{};
    read(node, value);
    return value;
}

/// Which of `keywords` the node's text is, in any letter case.
std::size_t keywordIndex(const Node& node, Keys keywords);

/// `keywords` are in the order of the enumerators.
template <class Enum>
void readKeyword(const Node& node, Enum& value, Keys keywords) {
    value = static_cast<Enum>(keywordIndex(node, keywords));
}

/// A key that a table may have, and either the variable that it sets or a function of its node.
struct Field {
    template <class Target>
    Field(std::string_view name, Target&& target) : key(name) {
        if constexpr (std::is_invocable_v<Target, const Node&>) {
            take = std::forward<Target>(target);
        } else {
            take = [&target](const Node& node) { read(node, target); };
        }
    }

    std::string_view key;
    std::function<void(const Node&)> take;
};

/// Reads each member of a table, in the file's order. A key that is not a field is a fault.
void readFields(const Node& table, const std::vector<Field>& fields);

/// `what` names the table in a message: "a capsule".
void requireKeys(const Node& table, std::string_view what, Keys keys);
/// `why` ends a message that starts with the key: "does not go with a box".
void forbidKeys(const Node& table, Keys keys, std::string_view why);

}  // namespace riposte::detail
