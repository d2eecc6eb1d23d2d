// Changes that leave most of an input's structure standing.
#pragma once

#include "fuzz/choices.h"
#include "fuzz/target.h"

namespace riposte::fuzz {

/// For TOML and JSON: changes a number or a name, or drops, repeats or borrows an item.
void mutateText(std::string& text, std::string_view donor, Dice& dice);

/// For an input that is read as Choices.
void mutateChoices(std::string& input, std::string_view donor, Dice& dice);
Inputs randomChoices(std::size_t bytesEach);

/// For fields as a snapshot stores them: overwrites one, or moves a run of bytes.
void corruptFields(std::vector<std::byte>& bytes, Choices& choose);

}  // namespace riposte::fuzz
