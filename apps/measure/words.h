// Names: the hints in them, and how to write them down.
#pragma once

#include <glm/vec3.hpp>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::measure {

/// In lower case: "Rig|Run_swordAttack2" has run, sword, attack and 2. What comes before a bar or
/// a colon names the armature, and is left out.
std::vector<std::string> wordsOf(std::string_view name);

/// Whether a word of `name` is one of `hints`. A hint of four letters or more also matches the
/// start or the end of a word: "handslot" has both "hand" and "slot".
bool mentions(std::string_view name, std::initializer_list<std::string_view> hints);

/// A name for the command line, such as "sword_attack". `fallback` if it has no letter or digit.
std::string slugOf(std::string_view name, std::string_view fallback);

/// UTF-8 text as a string of both TOML and JSON.
std::string quote(std::string_view text);
/// As a TOML key: bare where it can be.
std::string keyOf(std::string_view name);

/// To the thousandth, with no needless zero and no "-0".
std::string numberText(double value);
/// Three such numbers, as a list of both TOML and JSON.
std::string listOf(glm::dvec3 v);

}  // namespace riposte::measure
