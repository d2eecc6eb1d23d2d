// A change to a combat file: `Edit` in page/src/api.ts.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

namespace riposte::studio {

/// A table's key, or an index in a list.
using Step = std::variant<std::string, std::size_t>;
using Path = std::vector<Step>;

struct Value {
    enum class Kind { number, text, boolean, list, table };

    Kind kind = Kind::number;
    double number = 0;
    std::string text;
    bool boolean = false;
    std::vector<Value> children;
    std::string key;  ///< If it is a member of a table.
};

struct Edit {
    enum class Op { set, append, remove };

    Op op = Op::set;
    Path path;
    Value value;
};

}  // namespace riposte::studio
