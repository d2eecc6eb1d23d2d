// Paths, and reading through LoadOptions.
#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

#include "import/steps.h"

namespace riposte::import {
namespace {

/// The bytes of the first character, or 0 if it is a control character or is not UTF-8.
std::size_t printableLength(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length == 0) return first >= ' ' && first != 0x7f ? 1 : 0;
    if (length == 1 || length > 4 || length > text.size()) return 0;
    unsigned code = first & (0x7fU >> length);
    for (const unsigned char next : text.substr(1, length - 1)) {
        if (next >> 6 != 2) return 0;
        code = code << 6 | (next & 0x3fU);
    }
    constexpr std::array<unsigned, 3> kLeast = {0xa0, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= kLeast[length - 2] && code <= 0x10ffff && !surrogate ? length : 0;
}

}  // namespace

Sources::Sources(std::string model, const LoadOptions& options)
    : model_(std::move(model)), options_(options) {}

const Result<std::string>& Sources::read(const std::string& path) {
    if (const auto known = read_.find(path); known != read_.end()) return known->second;
    return read_.emplace(path, options_.read ? options_.read(path) : readFile(path)).first->second;
}

std::string Sources::beside(const std::string& name) const {
    return resolvePath(model_, name, options_);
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
    std::string shown;
    while (!text.empty() && shown.size() < kLongest) {
        const std::size_t length = printableLength(text);
        shown += length == 0 ? "?" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

}  // namespace riposte::import
