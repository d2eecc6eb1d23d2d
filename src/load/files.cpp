#include "load/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "load/fault.h"
#include "math/names.h"

namespace riposte {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestFile = std::uintmax_t{1} << 30;

fs::path pathOf(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string textOf(const fs::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return {utf8.begin(), utf8.end()};
}

/// The one entry of `folder` that is `name` in any letter case; otherwise `name`.
fs::path entryLike(const fs::path& folder, const fs::path& name) {
    fs::path found;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (!detail::equalIgnoringCase(textOf(entry->path().filename()), textOf(name))) continue;
        if (!found.empty()) return name;
        found = entry->path().filename();
    }
    return found.empty() ? name : found;
}

fs::path inDiskCase(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    fs::path found;
    for (const fs::path& part : path) {
        found /= fs::exists(found / part, error) ? part : entryLike(found, part);
    }
    return found;
}

fs::path withoutLinks(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(inDiskCase(path), error), error);
    return error ? path : real;
}

}  // namespace

Result<std::string> readFile(const std::string& path) {
    const auto failure = [](std::string why) { return Status{ErrorCode::badFile, std::move(why)}; };
    if (path.find('\0') != std::string::npos) return failure("no such file");
    const fs::path file = inDiskCase(pathOf(path));
    std::error_code error;
    const fs::file_type type = fs::status(file, error).type();
    if (type == fs::file_type::not_found) return failure("no such file");
    if (error) return failure(error.message());
    if (type == fs::file_type::directory) return failure("it is a folder, not a file");
    // A pipe or a device could block, or never end.
    if (type != fs::file_type::regular) return failure("it is not a regular file");
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) return failure(error.message());
    if (size > kLargestFile) return Status{ErrorCode::limit, "it is larger than 1 GiB"};

    std::ifstream stream(file, std::ios::binary);
    if (!stream) return failure(std::generic_category().message(errno));
    std::string bytes(size, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return failure("it could not be read to its end");
    }
    return bytes;
}

std::string resolvePath(const std::string& from, const std::string& name,
                        const LoadOptions& options) {
    return detail::Files(options).resolve(from, name);
}

namespace detail {

std::string Files::resolve(const std::string& from, std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const fs::path joined = pathOf(from).parent_path() / pathOf(name);
    const fs::path tidy = joined.lexically_normal();
    if (!onDisk() || tidy == joined) return textOf(tidy);
    // On disk, ".." after a symbolic link leads to the parent of the link's target.
    const fs::path real = withoutLinks(joined);
    return textOf(real == withoutLinks(tidy) ? tidy : real);
}

std::string Files::identity(const std::string& path) const {
    return onDisk() ? textOf(withoutLinks(pathOf(path))) : path;
}

const std::string& Files::read(const std::string& path) {
    const std::string key = identity(path);
    if (const auto known = contents_.find(key); known != contents_.end()) return known->second;
    Result<std::string> bytes = options_.read ? options_.read(path) : readFile(path);
    if (!bytes) throw Fault(bytes.status().message, bytes.status().code);
    if (bytes->size() > kLargestFile) throw Fault("it is larger than 1 GiB", ErrorCode::limit);
    return contents_[key] = std::move(*bytes);
}

std::string stemOf(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    return std::string(name.substr(0, name.find('.', 1)));
}

std::string printable(std::string_view text) {
    const std::string quoted = inQuotes(text);
    return quoted.substr(1, quoted.size() - 2);
}

}  // namespace detail
}  // namespace riposte
