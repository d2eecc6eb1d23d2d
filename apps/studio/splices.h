// The least change to one file's text that adds or removes an entry, as its neighbours are written.
#pragma once

#include <string>

#include "studio/outline.h"

namespace riposte::studio {

// Each returns the new text. `entry`, `container` and the like are indices in `file.entries`.

std::string withReplaced(const Outline& file, Span span, std::string_view text);
/// `member` is a whole pair or item. It goes after `neighbour`, in the same container.
std::string withAddedAfter(const Outline& file, std::size_t neighbour, const std::string& member);
/// Into a section, or an empty table or list.
std::string withAddedFirst(const Outline& file, std::size_t container, const std::string& member);
/// A section after the line where `position` is, spaced and indented as the section `like`.
std::string withSection(const Outline& file, std::size_t position, std::size_t like,
                        const std::string& header, const Value& table);
/// Of a section, only the header goes. Comments beside the entry stay.
std::string withRemoved(const Outline& file, std::size_t entry);

}  // namespace riposte::studio
