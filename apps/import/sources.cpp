// Paths, and reading through LoadOptions.
#include <algorithm>
#include <cctype>
#include <filesystem>

#include "import/steps.h"

namespace riposte::import {

Sources::Sources(std::string model, const LoadOptions& options)
    : model_(std::move(model)), options_(options) {}

const Result<std::string>& Sources::read(const std::string& path) {
    if (const auto known = read_.find(path); known != read_.end()) return known->second;
    return read_.emplace(path, options_.read ? options_.read(path) : readFile(path)).first->second;
}

std::string Sources::beside(std::string name) const {
    const auto pathOf = [](const std::string& utf8) {
        return std::filesystem::path(std::u8string(utf8.begin(), utf8.end()));
    };
    std::ranges::replace(name, '\\', '/');
    const std::u8string joined =
        (pathOf(model_).parent_path() / pathOf(name)).lexically_normal().generic_u8string();
    return {joined.begin(), joined.end()};
}

bool hasExtension(std::string_view path, std::string_view extension) {
    return path.size() >= extension.size() &&
           std::ranges::equal(path.substr(path.size() - extension.size()), extension,
                              [](unsigned char a, char b) { return std::tolower(a) == b; });
}

bool isRelative(std::string_view path) {
    return !path.empty() && path[0] != '/' && path[0] != '\\' &&
           path.find_first_of(std::string_view(":\0", 2)) == std::string_view::npos;
}

std::string printable(std::string_view text) {
    constexpr std::size_t kLongest = 300;
    std::string shown(text.substr(0, kLongest));
    std::ranges::replace_if(
        shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
    return shown;
}

}  // namespace riposte::import
