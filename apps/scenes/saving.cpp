#include "scenes/saving.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>

#include "riposte/load.h"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace riposte::scenes {
namespace {

/// The file must be new. One that fails is removed.
std::error_code writeThrough(const std::filesystem::path& path, const std::string& bytes) {
#ifdef _WIN32
    std::FILE* file = _wfopen(path.c_str(), L"wbx");
#else
    std::FILE* file = std::fopen(path.c_str(), "wbx");
#endif
    if (!file) return {errno, std::generic_category()};
    bool written =
        std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
#ifndef _WIN32
    written = written && fsync(fileno(file)) == 0;
#endif
    const int cause = errno;
    if (std::fclose(file) == 0 && written) return {};
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
    return {written ? EIO : cause, std::generic_category()};
}

}  // namespace

Status saveFile(const std::string& path, const std::string& bytes, std::string_view kind,
                bool (*isOurs)(std::string_view old)) {
    namespace fs = std::filesystem;
    const fs::path target = std::u8string(path.begin(), path.end());
    std::error_code error;
    if (fs::exists(target, error)) {
        const Result<std::string> old = readFile(path);
        if (!old) return old.status();
        if (!old->empty() && !isOurs(*old))
            return {ErrorCode::badFile,
                    fmt::format("a file of that name exists, and is not {}", kind)};
    }
    fs::path draft = target;
    draft += fmt::format(".{:08x}.part", std::random_device()());
    error = writeThrough(draft, bytes);
    if (error) return {ErrorCode::badFile, error.message()};
    fs::rename(draft, target, error);
    if (!error) return {};
    Status failure{ErrorCode::badFile, error.message()};
    fs::remove(draft, error);
    return failure;
}

}  // namespace riposte::scenes
