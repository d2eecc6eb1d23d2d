// Where each key and value of a TOML file lies. toml++ cannot say: it reads the loader's tidied
// copy of a file, and keeps no trace of dotted keys or commas. The loader judges what is valid.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "riposte/result.h"
#include "studio/edit.h"

namespace riposte::studio {

struct Span {
    std::size_t begin = 0, end = 0;  ///< Bytes.
};

/// One thing that a file writes.
struct Entry {
    enum class Role {
        section,  ///< `[a]` or `[[a]]`; or the top of the file, which is entry 0.
        pair,     ///< `a.b = 1`
        item,     ///< Of a list in brackets.
    };

    Role role = Role::section;
    Path path;
    std::size_t parent = 0;  ///< The section, table or list that it is written in.
    Span whole;              ///< Of a section, only its header.
    std::vector<Span> keys;  ///< Each part of its dotted key.
    Span value;
};

struct Outline {
    std::string text;            ///< UTF-8.
    std::vector<Entry> entries;  ///< In the file's order.

    [[nodiscard]] std::string_view at(Span span) const {
        return std::string_view(text).substr(span.begin, span.end - span.begin);
    }
    /// The first character of its value, such as '[' or '{'; 0 for a section.
    [[nodiscard]] char opener(const Entry& entry) const {
        return entry.role == Entry::Role::section ? '\0' : text[entry.value.begin];
    }
    /// The first position from `from` that is not a space or a tab.
    [[nodiscard]] std::size_t afterSpaces(std::size_t from) const;
    /// The same, past line ends and comments too.
    [[nodiscard]] std::size_t afterBlanks(std::size_t from) const;
    [[nodiscard]] std::size_t lineStart(std::size_t within) const;
    /// Before the line's end mark.
    [[nodiscard]] std::size_t lineEnd(std::size_t within) const;
};

Result<Outline> outlineOf(std::string_view bytes);

/// What a quoted string or a key says. In a file's name, a lone backslash is only that.
std::string unquoted(std::string_view token, bool namesAFile = false);

bool equalIgnoringCase(std::string_view a, std::string_view b);

/// The entries that go furthest along a path, as the loader would match its letter case.
struct Match {
    struct Place {
        std::size_t file = 0, entry = 0;
    };
    std::size_t depth = 0;      ///< How many of its steps they share.
    std::vector<Place> places;  ///< In order. Never empty, unless there is no file.
};

Match follow(std::span<const Outline> files, const Path& path);

}  // namespace riposte::studio
