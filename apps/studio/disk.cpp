#include "studio/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "studio/outline.h"

namespace riposte::studio {
namespace {

namespace fs = std::filesystem;

Status failure(int error) { return {ErrorCode::badFile, std::generic_category().message(error)}; }

fs::path entryLike(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return name;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        fs::path found = entry->path().filename();
        if (equalIgnoringCase(found.string(), name.string())) return found;
    }
    return name;
}

fs::path realPathOf(const std::string& path) {
    fs::path found;
    for (const fs::path& part : fs::path(path)) found /= entryLike(found, part);
    // By hand, since canonical() does not follow a link to a file that has been removed.
    constexpr int kMostLinks = 40;
    std::error_code error;
    for (int i = 0; i < kMostLinks && fs::is_symlink(found, error); ++i) {
        found = found.parent_path() / fs::read_symlink(found, error);
    }
    return fs::absolute(found, error);
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace

Stamp stampOf(const std::string& path) {
    const fs::path file = realPathOf(path);
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return {};
    std::error_code error;
    return {static_cast<std::int64_t>(status.st_ino), status.st_size,
            static_cast<std::int64_t>(fs::last_write_time(file, error).time_since_epoch().count())};
}

Replacement::Replacement(const std::string& path) : target_(realPathOf(path).string()) {}

Replacement::~Replacement() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

Status Replacement::prepare(std::string_view bytes) {
    struct stat old {};
    const bool exists = stat(target_.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return {ErrorCode::badFile, "it is not a regular file"};
    // A rename would get past this, but version control marks a file so to protect it.
    if (exists && ((old.st_mode & 0222) == 0 || access(target_.c_str(), W_OK) != 0)) {
        return {ErrorCode::badFile, "it is read-only"};
    }
    std::string name = (fs::path(target_).parent_path() / ".riposte-XXXXXX").string();
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) return failure(errno);
    temporary_ = name;
    // Only root may give a file away, and some file systems have no permissions to keep.
    if (exists && fchown(descriptor, old.st_uid, old.st_gid) != 0) {
        [[maybe_unused]] const int kept = fchown(descriptor, getuid(), old.st_gid);
    }
    fchmod(descriptor, exists ? old.st_mode & 07777 : 0644);
    Status status =
        writeAll(descriptor, bytes) && fsync(descriptor) == 0 ? Status{} : failure(errno);
    if (close(descriptor) != 0 && status) status = failure(errno);
    return status;
}

Status Replacement::commit() {
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) return failure(errno);
    temporary_.clear();
    const int folder = open(fs::path(target_).parent_path().c_str(), O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return {};
}

}  // namespace riposte::studio
