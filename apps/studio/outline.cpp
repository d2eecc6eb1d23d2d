#include "studio/outline.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>

#include "studio/encoding.h"

namespace riposte::studio {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
constexpr std::size_t kDeepest = 128;

std::size_t quoteLength(std::string_view token) {
    return token.starts_with(R"(""")") || token.starts_with("'''") ? 3 : 1;
}

class Scanner {
public:
    explicit Scanner(Outline& outline) : out_(outline), text_(outline.text) {}

    bool document() {
        at_ = out_.lineStart(0);
        out_.entries.push_back({.whole = {at_, at_}});
        std::size_t section = 0;
        while ((at_ = out_.afterBlanks(at_)) < text_.size()) {
            const bool isHeader = next() == '[';
            if (isHeader) section = out_.entries.size();
            if (!(isHeader ? header() : pair(section))) return false;
        }
        return true;
    }

private:
    [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    bool take(char wanted) {
        at_ = out_.afterSpaces(at_);
        if (next() != wanted) return false;
        ++at_;
        return true;
    }

    bool quoted() {
        const std::string_view quote = text_.substr(at_, quoteLength(text_.substr(at_)));
        for (at_ += quote.size(); at_ < text_.size(); ++at_) {
            if (next() == '\\' && quote[0] == '"') {
                ++at_;
            } else if (text_.substr(at_).starts_with(quote)) {
                at_ += quote.size();
                while (quote.size() > 1 && next() == quote[0]) ++at_;
                return true;
            }
        }
        return false;
    }

    /// A string, or a bare word up to one of `enders`.
    bool token(std::string_view enders) {
        if (next() == '"' || next() == '\'') return quoted();
        const std::size_t begin = at_;
        at_ = std::min(text_.find_first_of(enders, at_), text_.size());
        return at_ > begin;
    }

    bool key(Entry& entry) {
        do {
            const std::size_t begin = at_ = out_.afterSpaces(at_);
            if (!token(".=] \t\r\n\xc2")) return false;
            entry.keys.push_back({begin, at_});
        } while (take('.'));
        return true;
    }

    bool header() {
        Entry entry{.whole = {at_++}};
        const bool addsItem = take('[');
        if (!key(entry) || !take(']') || (addsItem && !take(']'))) return false;
        for (const Span& part : entry.keys) {
            entry.path.emplace_back(unquoted(out_.at(part)));
            if (addsItem && &part == &entry.keys.back()) ++listLengths_[entry.path];
            const auto list = listLengths_.find(entry.path);
            if (list != listLengths_.end()) entry.path.emplace_back(list->second - 1);
        }
        entry.whole.end = at_;
        out_.entries.push_back(std::move(entry));
        return true;
    }

    bool pair(std::size_t parent) {
        Entry entry{Entry::Role::pair, out_.entries[parent].path, parent, {at_}};
        if (!key(entry) || !take('=')) return false;
        for (const Span& part : entry.keys) entry.path.emplace_back(unquoted(out_.at(part)));
        return value(std::move(entry));
    }

    bool item(std::size_t parent, std::size_t index) {
        Entry entry{Entry::Role::item, out_.entries[parent].path, parent, {at_}};
        entry.path.emplace_back(index);
        return value(std::move(entry));
    }

    bool value(Entry entry) {
        if (entry.path.size() > kDeepest) return false;
        entry.value.begin = at_ = out_.afterSpaces(at_);
        const std::size_t self = out_.entries.size();
        out_.entries.push_back(std::move(entry));
        if (!(next() == '[' || next() == '{' ? members(self) : token(",]}# \t\r\n\xc2"))) {
            return false;
        }
        out_.entries[self].whole.end = out_.entries[self].value.end = at_;
        return true;
    }

    bool members(std::size_t parent) {
        const bool isList = text_[at_++] == '[';
        for (std::size_t index = 0;; ++index) {
            at_ = out_.afterBlanks(at_);
            if (take(isList ? ']' : '}')) return true;
            if (!(isList ? item(parent, index) : pair(parent))) return false;
            at_ = out_.afterBlanks(at_);
            take(',');
        }
    }

    Outline& out_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::map<Path, std::size_t> listLengths_;  ///< Of the lists written as [[sections]].
};

/// Adds what the escape at the start of `rest`, after its backslash, means. Returns its length.
std::size_t unescape(std::string_view rest, bool namesAFile, std::string& text) {
    const std::size_t digits = rest[0] == 'u' ? 4 : rest[0] == 'U' ? 8 : 0;
    if (digits > 0 && rest.size() > digits) {
        std::uint32_t code = 0;
        const char* end = rest.data() + 1 + digits;
        if (std::from_chars(rest.data() + 1, end, code, 16).ptr == end) {
            appendUtf8(text, code);
            return 1 + digits;
        }
    }
    if (rest[0] == '\\' || rest[0] == '"') {
        text += rest[0];
        return 1;
    }
    if (namesAFile) {
        text += '\\';
        return 0;
    }
    const std::size_t control = std::string_view("btnfr").find(rest[0]);
    if (control == std::string_view::npos) {
        return std::min(rest.find_first_not_of(" \t\r\n"), rest.size());
    }
    text += "\b\t\n\f\r"[control];
    return 1;
}

}  // namespace

std::size_t Outline::afterSpaces(std::size_t from) const {
    while (from < text.size()) {
        if (text[from] == ' ' || text[from] == '\t') {
            ++from;
        } else if (std::string_view(text).substr(from).starts_with(kNoBreakSpace)) {
            from += kNoBreakSpace.size();
        } else {
            break;
        }
    }
    return from;
}

std::size_t Outline::afterBlanks(std::size_t from) const {
    while ((from = afterSpaces(from)) < text.size()) {
        if (text[from] == '#') {
            from = lineEnd(from);
        } else if (text[from] == '\r' || text[from] == '\n') {
            ++from;
        } else {
            break;
        }
    }
    return from;
}

std::size_t Outline::lineStart(std::size_t within) const {
    const std::size_t mark = at({0, within}).find_last_of("\r\n");
    if (mark != std::string::npos) return mark + 1;
    return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

std::size_t Outline::lineEnd(std::size_t within) const {
    return std::min(text.find_first_of("\r\n", within), text.size());
}

Result<Outline> outlineOf(std::string_view bytes) {
    Outline outline{decoded(bytes)};
    if (!Scanner(outline).document()) return Status{ErrorCode::badFile, "it is not valid TOML"};
    return outline;
}

std::string unquoted(std::string_view token, bool namesAFile) {
    if (!token.starts_with('"') && !token.starts_with('\'')) return std::string(token);
    const std::size_t quote = quoteLength(token);
    std::string_view inside = token.substr(quote, token.size() - 2 * quote);
    if (inside.starts_with('\r')) inside.remove_prefix(1);
    if (inside.starts_with('\n')) inside.remove_prefix(1);
    std::string text;
    for (std::size_t i = 0; i < inside.size(); ++i) {
        if (inside[i] == '\\' && token[0] == '"' && i + 1 < inside.size()) {
            i += unescape(inside.substr(i + 1), namesAFile, text);
        } else {
            text += inside[i];
        }
    }
    return text;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

Match follow(std::span<const Outline> files, const Path& path) {
    Match match;
    for (std::size_t file = 0; file < files.size(); ++file) {
        for (std::size_t entry = 0; entry < files[file].entries.size(); ++entry) {
            match.places.push_back({file, entry});
        }
    }
    for (const Step& wanted : path) {
        std::vector<Match::Place> exact;
        std::vector<Match::Place> inAnyCase;
        for (const Match::Place place : match.places) {
            const Path& written = files[place.file].entries[place.entry].path;
            if (written.size() <= match.depth) continue;
            const Step& step = written[match.depth];
            const auto* key = std::get_if<std::string>(&step);
            const auto* wantedKey = std::get_if<std::string>(&wanted);
            if (step == wanted) exact.push_back(place);
            if (step == wanted || (key && wantedKey && equalIgnoringCase(*key, *wantedKey))) {
                inAnyCase.push_back(place);
            }
        }
        if (inAnyCase.empty()) break;
        // The spellings of a keyword, as in Weapon.a.Damage, are one table. Names may differ so.
        const bool isKeyword = match.depth == 0 || match.depth == 2;
        match.places = std::move(isKeyword || exact.empty() ? inAnyCase : exact);
        ++match.depth;
    }
    return match;
}

}  // namespace riposte::studio
