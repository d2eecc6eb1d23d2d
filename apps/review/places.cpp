#include "review/places.h"

// As the loader has them, because both copies end up in one program.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include "review/rehearsal.h"

namespace riposte::review {
namespace {

const toml::node* childOf(const toml::node& node, const std::string& key, bool anyCase) {
    if (const toml::array* list = node.as_array())
        return list->get(std::strtoul(key.c_str(), nullptr, 10));
    const toml::table* table = node.as_table();
    if (!table) return nullptr;
    if (const toml::node* exact = table->get(key); exact || !anyCase) return exact;
    for (const auto& [name, child] : *table) {
        if (sameName(name.str(), key)) return &child;
    }
    return nullptr;
}

int lineOf(const toml::table& document, std::span<const std::string> keys) {
    const toml::node* node = &document;
    int line = 0;
    for (std::size_t depth = 0; depth < keys.size(); ++depth) {
        // The second key is a defined name, and two of those may differ only in case.
        node = childOf(*node, keys[depth], depth != 1);
        if (!node) break;
        if (depth > 0) line = static_cast<int>(node->source().begin.line);
    }
    return line;
}

}  // namespace

LoadOptions Places::reader() {
    const auto read = [this](const std::string& path) {
        constexpr std::string_view kSuffix = ".toml";
        Result<std::string> text = readFile(path);
        if (text && path.size() >= kSuffix.size() &&
            sameName(std::string_view(path).substr(path.size() - kSuffix.size()), kSuffix)) {
            texts_[path] = *text;
        }
        return text;
    };
    return {.read = read, .readsDisk = true};
}

std::optional<Place> Places::find(std::span<const std::string> keys) const {
    for (const auto& [path, text] : texts_) {
        try {
            if (const int line = lineOf(toml::parse(text), keys); line > 0)
                return Place{path, line};
        } catch (const toml::parse_error&) {
            // The loader forgives more than TOML does. Such a file's findings have no line.
            continue;
        }
    }
    return std::nullopt;
}

}  // namespace riposte::review
