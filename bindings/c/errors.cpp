#include "errors.h"

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>

namespace riposte::c {
namespace {

/// Of a fixed size, so that reporting needs no memory and a thread's end runs no code of ours,
/// which may have been unloaded by then.
template <std::size_t Size>
struct Line {
    std::array<char, Size> text{};
    std::size_t length = 0;

    void append(std::string_view more) {
        std::size_t fits = std::min(more.size(), Size - 1 - length);
        const auto isMidCharacter = [&] { return (more[fits] & 0xc0) == 0x80; };
        while (fits > 0 && fits < more.size() && isMidCharacter()) --fits;
        length += more.copy(text.data() + length, fits);
        text[length] = '\0';
    }
    void assign(std::string_view all) {
        length = 0;
        append(all);
    }
};

thread_local Line<2048> lastMessage;
thread_local Line<512> lastField;

rp_result record(rp_result code, std::string_view message) {
    lastMessage.assign(message);
    lastField.assign({});
    return code;
}

rp_result codeOf(ErrorCode code) {
    switch (code) {
        case ErrorCode::none: return RP_OK;
        case ErrorCode::invalidArgument: return RP_ERROR_INVALID_ARGUMENT;
        case ErrorCode::unknownName: return RP_ERROR_UNKNOWN_NAME;
        case ErrorCode::staleHandle: return RP_ERROR_STALE_HANDLE;
        case ErrorCode::limit: return RP_ERROR_LIMIT;
        case ErrorCode::outOfMemory: return RP_ERROR_OUT_OF_MEMORY;
        case ErrorCode::badFile: return RP_ERROR_BAD_FILE;
    }
    return RP_ERROR_INTERNAL;
}

}  // namespace

void refuse(std::string message, rp_result code) { throw Refusal{code, std::move(message)}; }

rp_result report(const Status& status) noexcept {
    if (status) return RP_OK;
    const rp_result code = record(codeOf(status.code), status.message);
    for (const std::string& key : status.field) {
        if (lastField.length > 0) lastField.append(".");
        lastField.append(key);
    }
    return code;
}

rp_result reportWhatWasThrown() noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return record(refusal.code, refusal.message);
    } catch (const std::bad_alloc&) {
        return record(RP_ERROR_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& exception) {
        return record(RP_ERROR_INTERNAL, exception.what());
    } catch (...) {
        return record(RP_ERROR_INTERNAL, "a callback threw an exception");
    }
}

std::string inQuotes(std::string_view text) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7f) {
            quoted += {'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
            continue;
        }
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += c;
    }
    return quoted + '"';
}

}  // namespace riposte::c

const char* rp_last_error() { return riposte::c::lastMessage.text.data(); }
const char* rp_last_error_field() { return riposte::c::lastField.text.data(); }
