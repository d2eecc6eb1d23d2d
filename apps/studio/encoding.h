// The encodings that the loader accepts, to UTF-8 and back with no byte changed.
#pragma once

#include <string>
#include <string_view>

namespace riposte::studio {

enum class Encoding { utf8, utf16Little, utf16Big };

Encoding encodingOf(std::string_view bytes);
/// A byte-order mark stays, as a character.
std::string decoded(std::string_view bytes);
std::string encoded(std::string_view utf8, Encoding encoding);

void appendUtf8(std::string& text, char32_t code);

}  // namespace riposte::studio
