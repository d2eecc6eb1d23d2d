// Evens out encodings, line ends, Windows paths and `True` before the TOML parser sees them.
#include <algorithm>
#include <array>

#include "load/toml/node.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

constexpr std::size_t kLargestToml = std::size_t{16} << 20;
/// toml++ limits how deep values nest, but not how many parts a dotted key has.
constexpr int kMostKeyParts = 32;

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> kLeads = {0, 0xc0, 0xe0, 0xf0};
    const int more = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    text += static_cast<char>(kLeads[more] | code >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string fromUtf16(const std::string& path, std::string_view bytes, bool bigEndian) {
    if (bytes.size() % 2 != 0) failAt(path, 1, "this is neither UTF-8 nor UTF-16 text");
    const auto unit = [&](std::size_t i) {
        return char32_t{static_cast<unsigned char>(bytes[bigEndian ? i : i + 1])} << 8 |
               static_cast<unsigned char>(bytes[bigEndian ? i + 1 : i]);
    };
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if (code >> 10 == 0x36 && i + 2 < bytes.size() && unit(i + 2) >> 10 == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(i) & 0x3ff));
        }
        appendUtf8(text, code);
    }
    return text;
}

std::string decode(const std::string& path, std::string_view bytes) {
    const bool little = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0);
    const bool big = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0);
    std::string text = little || big ? fromUtf16(path, bytes, big) : std::string(bytes);
    if (text.find('\0') != std::string::npos) {
        failAt(path, 1, "this is not TOML text in UTF-8 or UTF-16: it has zero bytes");
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
    }
    return plain;
}

bool namesAFile(std::string_view text) {
    const std::string_view extension = text.substr(std::min(text.rfind('.'), text.size()));
    return std::ranges::any_of(
        std::array{".toml", ".gltf", ".glb", ".fbx", ".bvh"},
        [&](const char* known) { return equalIgnoringCase(extension, known); });
}

bool isUnicodeEscape(std::string_view text) {
    const std::size_t length = text.starts_with("\\u") ? 6 : text.starts_with("\\U") ? 10 : 0;
    return length > 0 && text.size() >= length &&
           text.find_first_not_of("0123456789abcdefABCDEF", 2) >= length;
}

/// In "..\rotor.gltf" the writer meant a backslash and an r, not a carriage return.
std::string withBackslashesEscaped(std::string_view text) {
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        escaped += text[i];
        if (text[i] != '\\' || isUnicodeEscape(text.substr(i))) continue;
        const bool escapes = text.substr(i, 2) == "\\\\" || text.substr(i, 2) == "\\\"";
        escaped += escapes ? text[++i] : '\\';
    }
    return escaped;
}

/// The length of the comment or string that `text` starts with, or 0.
std::size_t opaqueLength(std::string_view text) {
    if (text[0] == '#') return std::min(text.find('\n'), text.size());
    if (text[0] != '"' && text[0] != '\'') return 0;
    const bool manyLines = text.starts_with(R"(""")") || text.starts_with("'''");
    const std::string_view quote = text.substr(0, manyLines ? 3 : 1);
    for (std::size_t i = quote.size(); i < text.size(); ++i) {
        if (text[i] == '\n' && !manyLines) return i;
        if (text[i] == '\\' && quote[0] == '"') {
            ++i;
        } else if (text.substr(i).starts_with(quote)) {
            return manyLines ? std::min(text.find_first_not_of(quote[0], i), text.size()) : i + 1;
        }
    }
    return text.size();
}

/// The length of `true` or `false`, in any letter case, if that is the value that `text` starts
/// with; otherwise 0.
std::size_t booleanLength(std::string_view text) {
    for (const std::string_view word : {"true", "false"}) {
        if (!equalIgnoringCase(text.substr(0, word.size()), word)) continue;
        if (text.size() == word.size() ||
            text.substr(word.size(), 1).find_first_of(" \t\n,}#") == 0) {
            return word.size();
        }
    }
    return 0;
}

/// toml++ 3.3 has undefined behaviour when it asks whether an accented letter is a space. Inside a
/// string, it asks only of what comes after a backslash in a multi-line one.
bool continuesWithNonAscii(std::string_view token) {
    if (!token.starts_with(R"(""")")) return false;
    for (std::size_t i = token.find('\\'); i < token.size(); i = token.find('\\', i + 2)) {
        const std::size_t next = token.find_first_not_of(" \t\n", i + 1);
        if (next < token.size() && static_cast<unsigned char>(token[next]) >= 0x80) return true;
    }
    return false;
}

/// Follows the punctuation outside strings and comments, to tell values from keys.
class Cursor {
public:
    void pass(char c) {
        if (c == '=') inValue_ = true;
        if (inValue_ && (c == '[' || c == '{')) open_ += c;
        if (!open_.empty() && (c == ']' || c == '}')) {
            open_.pop_back();
            inValue_ = true;
        }
        if (!open_.empty() && (c == '{' || c == ',')) inValue_ = open_.back() == '[';
        if (open_.empty() && c == '\n') inValue_ = false;
        last_ = c;
    }
    [[nodiscard]] bool insideAValue() const {
        return inValue_ && std::string_view(" \t\n=[,").find(last_) == std::string_view::npos;
    }

private:
    std::string open_;  ///< The brackets of the lists and inline tables around it.
    bool inValue_ = false;
    char last_ = '\n';
};

const char* whyNotAscii(std::string_view text) {
    for (const char* quote : {"“", "”", "„", "‘", "’"}) {
        if (text.starts_with(quote)) return "curly quotes are not TOML; type straight ones (\")";
    }
    for (const char* dash : {"−", "–", "—"}) {
        if (text.starts_with(dash)) return "a typographic dash is not a minus sign; type -";
    }
    return "a character that is not ASCII stands outside quotes; put the name in double quotes";
}

}  // namespace

std::string standardToml(const std::string& path, std::string_view bytes) {
    if (bytes.size() > kLargestToml) {
        failAt(path, 1, "a TOML file may be at most 16 MiB", ErrorCode::limit);
    }
    const std::string text = withPlainLineEnds(decode(path, bytes));
    std::string standard;
    const auto line = [&] { return 1 + static_cast<int>(std::ranges::count(standard, '\n')); };
    constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
    int keyParts = 1;
    bool valueIsNext = false;
    Cursor cursor;
    for (std::string_view rest = text; !rest.empty();) {
        std::size_t length = opaqueLength(rest);
        if (length > 0) {
            const std::string_view token = rest.substr(0, length);
            if (continuesWithNonAscii(token)) {
                failAt(path, line(),
                       "after a backslash, write a letter that is not ASCII as \\uXXXX");
            }
            // toml++ would read on as if it were part of a number, and ask that of its letters.
            if (token[0] != '#' && cursor.insideAValue()) {
                failAt(path, line(),
                       "a quote comes straight after a value; text needs one at each end, and "
                       "numbers have no units");
            }
            const bool isPath = token[0] == '"' && namesAFile(token.substr(0, length - 1));
            standard += isPath ? withBackslashesEscaped(token) : std::string(token);
            valueIsNext = false;
        } else if (valueIsNext && booleanLength(rest) > 0) {
            length = booleanLength(rest);
            for (const char c : rest.substr(0, length)) standard += lowerCase(c);
            valueIsNext = false;
        } else if (rest.starts_with(kNoBreakSpace)) {
            length = kNoBreakSpace.size();
            standard += ' ';
        } else {
            const char c = rest[0];
            if (static_cast<unsigned char>(c) >= 0x80) failAt(path, line(), whyNotAscii(rest));
            if (c == '\n' || c == ',' || c == '=') keyParts = 1;
            if (c == '.' && ++keyParts > kMostKeyParts) {
                failAt(path, line(), "a dotted key may have at most 32 parts", ErrorCode::limit);
            }
            if (c != ' ' && c != '\t') valueIsNext = c == '=';
            length = 1;
            standard += c;
        }
        cursor.pass(rest.starts_with(kNoBreakSpace) ? ' ' : rest[0]);
        rest.remove_prefix(length);
    }
    return standard;
}

}  // namespace riposte::detail
