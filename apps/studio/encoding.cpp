#include "studio/encoding.h"

#include <array>

namespace riposte::studio {

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> kLeads = {0, 0xc0, 0xe0, 0xf0};
    const int more = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    text += static_cast<char>(kLeads[more] | code >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

Encoding encodingOf(std::string_view bytes) {
    if (bytes.size() < 2) return Encoding::utf8;
    if (bytes.starts_with("\xfe\xff") || bytes[0] == 0) return Encoding::utf16Big;
    if (bytes.starts_with("\xff\xfe") || bytes[1] == 0) return Encoding::utf16Little;
    return Encoding::utf8;
}

std::string decoded(std::string_view bytes) {
    const Encoding encoding = encodingOf(bytes);
    if (encoding == Encoding::utf8) return std::string(bytes);
    const std::size_t high = encoding == Encoding::utf16Big ? 0 : 1;
    const auto unit = [&](std::size_t i) {
        return char32_t{static_cast<unsigned char>(bytes[i + high])} << 8 |
               static_cast<unsigned char>(bytes[i + 1 - high]);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if (code >> 10 == 0x36 && i + 3 < bytes.size() && unit(i + 2) >> 10 == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(i) & 0x3ff));
        }
        appendUtf8(text, code);
    }
    return text;
}

std::string encoded(std::string_view utf8, Encoding encoding) {
    if (encoding == Encoding::utf8) return std::string(utf8);
    const int firstShift = encoding == Encoding::utf16Big ? 8 : 0;
    std::string bytes;
    const auto put = [&](char32_t unit) {
        bytes += static_cast<char>(unit >> firstShift & 0xff);
        bytes += static_cast<char>(unit >> (8 - firstShift) & 0xff);
    };
    for (std::size_t i = 0; i < utf8.size();) {
        char32_t code = static_cast<unsigned char>(utf8[i++]);
        int more = int{code >= 0xc0} + int{code >= 0xe0} + int{code >= 0xf0};
        if (more > 0) code &= 0x3fU >> more;
        for (; more > 0 && i < utf8.size(); --more) code = code << 6 | (utf8[i++] & 0x3f);
        if (code < 0x10000) {
            put(code);
        } else {
            put(0xd800 | (code - 0x10000) >> 10);
            put(0xdc00 | (code & 0x3ff));
        }
    }
    return bytes;
}

}  // namespace riposte::studio
