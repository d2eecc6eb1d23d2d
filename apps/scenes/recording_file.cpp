// After its first line a recording is a row of entries, each "NAME LENGTH\nBYTES\n", so that a
// scene's text can be read in it as it is. The last entry is a checksum of all before.
#include <fmt/core.h>

#include <charconv>

#include "scenes/recording.h"
#include "scenes/saving.h"

namespace riposte::scenes {
namespace {

constexpr std::string_view kMagic = "riposte recording ";
constexpr int kFormat = 1;

Status fault(std::string why) { return {ErrorCode::badFile, std::move(why)}; }

/// FNV-1a.
std::string checksumOf(std::string_view bytes) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hashText(sum);
}

std::string entry(std::string_view name, std::string_view bytes) {
    return fmt::format("{} {}\n{}\n", name, bytes.size(), bytes);
}

std::string encode(const Recording& recording) {
    std::string text = fmt::format("{}{}\n", kMagic, kFormat);
    text += entry("release", recording.release);
    text += entry("hz", fmt::format("{}", recording.hz));
    if (recording.beat) text += entry("beat", fmt::format("{}", *recording.beat));
    if (recording.hostPoses) text += entry("host_poses", "");
    text += entry("hash", hashText(recording.hash));
    text += entry("scene", recording.scene);
    for (const auto& [path, bytes] : recording.files)
        text += entry("path", path) + entry("file", bytes);
    return text + entry("checksum", checksumOf(text));
}

template <class Number, class... Base>
bool parse(std::string_view text, Number& value, Base... base) {
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, value, base...);
    return result.ec == std::errc() && result.ptr == end;
}

/// Takes what comes before the next `end`, and that too, off `text`.
std::optional<std::string_view> takeUpTo(std::string_view& text, char end) {
    const std::size_t size = text.find(end);
    if (size == std::string_view::npos) return std::nullopt;
    return std::exchange(text, text.substr(size + 1)).substr(0, size);
}

/// Takes the next entry off `text`, if it is whole and has this name.
std::optional<std::string_view> takeEntry(std::string_view& text, std::string_view name) {
    std::string_view rest = text;
    std::size_t size = 0;
    if (takeUpTo(rest, ' ') != name || !parse(takeUpTo(rest, '\n').value_or(""), size) ||
        size >= rest.size() || rest[size] != '\n') {
        return std::nullopt;
    }
    text = rest.substr(size + 1);
    return rest.substr(0, size);
}

std::optional<Recording> takeEntries(std::string_view text) {
    Recording recording;
    recording.release = takeEntry(text, "release").value_or("");
    if (!parse(takeEntry(text, "hz").value_or(""), recording.hz) ||
        !(recording.hz >= kSlowestHz && recording.hz <= kFastestHz)) {
        return std::nullopt;
    }
    if (const auto beat = takeEntry(text, "beat"); beat && !parse(*beat, recording.beat.emplace()))
        return std::nullopt;
    recording.hostPoses = takeEntry(text, "host_poses").has_value();
    if (!parse(takeEntry(text, "hash").value_or(""), recording.hash, 16)) return std::nullopt;
    recording.scene = takeEntry(text, "scene").value_or("");
    while (const auto path = takeEntry(text, "path")) {
        const auto bytes = takeEntry(text, "file");
        if (!bytes || !recording.files.emplace(*path, *bytes).second) return std::nullopt;
    }
    if (!text.empty()) return std::nullopt;
    return recording;
}

}  // namespace

Result<Recording> decodeRecording(std::string_view whole) {
    for (const std::string_view mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
        if (whole.starts_with(mark))
            return fault("it has a byte-order mark, as if saved as text; a recording is binary");
    }
    if (!whole.starts_with(kMagic)) return fault("this is not a Riposte recording");
    std::string_view text = whole.substr(kMagic.size());
    const std::string_view first = takeUpTo(text, '\n').value_or("");
    if (first.ends_with('\r'))
        return fault("the recording's line endings have been changed; send it as a binary file");
    int format = 0;
    if (parse(first, format) && format > kFormat) {
        return fault(fmt::format(
            "the recording is of version {}, newer than this release of Riposte, which reads up to "
            "version {}",
            format, kFormat));
    }
    const std::size_t lastSize = entry("checksum", hashText(0)).size();
    std::string_view last = text.substr(text.size() - std::min(text.size(), lastSize));
    const auto checksum = takeEntry(last, "checksum");
    if (!checksum || text.size() < lastSize) return fault("the recording is truncated");
    if (*checksum != checksumOf(whole.substr(0, whole.size() - lastSize)))
        return fault("the recording is damaged: its checksum does not match");
    std::optional<Recording> recording = takeEntries(text.substr(0, text.size() - lastSize));
    if (format < 1 || !recording) return fault("the recording is damaged: an entry is malformed");
    return std::move(*recording);
}

Status writeRecording(const std::string& path, const Recording& recording) {
    return saveFile(path, encode(recording), "a recording",
                    [](std::string_view old) { return old.starts_with(kMagic); });
}

Result<Recording> readRecording(const std::string& path) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.status();
    return decodeRecording(*bytes);
}

}  // namespace riposte::scenes
