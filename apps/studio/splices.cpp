#include "studio/splices.h"

#include "studio/spelling.h"

namespace riposte::studio {
namespace {

bool startsItsLine(const Outline& file, std::size_t position) {
    return file.afterSpaces(file.lineStart(position)) == position;
}

bool endsItsLine(const Outline& file, std::size_t position) {
    const std::size_t next = file.afterSpaces(position);
    return next == file.lineEnd(position) || file.text[next] == '#';
}

std::string indentAt(const Outline& file, std::size_t position) {
    const std::size_t start = file.lineStart(position);
    return std::string(file.at({start, file.afterSpaces(start)}));
}

/// The end of the line before the one that starts at `start`, which is not the first.
std::size_t endOfLineBefore(const Outline& file, std::size_t start) {
    return start - (file.at({0, start}).ends_with("\r\n") ? 2 : 1);
}

bool followsBlankLine(const Outline& file, std::size_t start) {
    return start > file.lineStart(0) && startsItsLine(file, endOfLineBefore(file, start));
}

bool isInSection(const Outline& file, const Entry& entry) {
    return file.entries[entry.parent].role == Entry::Role::section;
}

/// Past the comma after an entry, or at its end if it has none.
std::size_t afterComma(const Outline& file, const Entry& entry) {
    const std::size_t next = file.afterBlanks(entry.whole.end);
    return file.text[next] == ',' ? next + 1 : entry.whole.end;
}

const Entry* siblingBefore(const Outline& file, std::size_t entry) {
    const std::size_t parent = file.entries[entry].parent;
    while (--entry > parent) {
        if (file.entries[entry].parent == parent) return &file.entries[entry];
    }
    return nullptr;
}

/// `span` is all that its lines hold, but for a comment.
std::string withoutLines(const Outline& file, Span span, bool andBlankLineBefore) {
    const std::size_t end = file.afterSpaces(span.end);
    if (file.text[end] == '#') return withReplaced(file, {span.begin, end}, "");
    std::size_t start = file.lineStart(span.begin);
    if (andBlankLineBefore && followsBlankLine(file, start)) {
        start = file.lineStart(endOfLineBefore(file, start));
    }
    if (start > file.lineStart(0)) {
        return withReplaced(file, {endOfLineBefore(file, start), end}, "");
    }
    const std::size_t mark = file.text.compare(end, 2, "\r\n") == 0 ? 2 : 1;
    return withReplaced(file, {start, end + mark}, "");
}

}  // namespace

std::string withReplaced(const Outline& file, Span span, std::string_view text) {
    return std::string(file.text).replace(span.begin, span.end - span.begin, text);
}

std::string withAddedAfter(const Outline& file, std::size_t neighbour, const std::string& member) {
    const Entry& last = file.entries[neighbour];
    const Manner manner = mannerAt(file, last.whole.end);
    const std::string line = manner.newline + indentAt(file, last.whole.begin) + member;
    const std::size_t end = afterComma(file, last);
    const std::size_t lineEnd = file.lineEnd(end);
    if (isInSection(file, last)) return withReplaced(file, {lineEnd, lineEnd}, line);

    const Span justAfter{last.whole.end, last.whole.end};
    if (!startsItsLine(file, last.whole.begin)) {
        return withReplaced(file, justAfter, manner.comma + member);
    }
    if (!endsItsLine(file, end)) return withReplaced(file, justAfter, "," + line);
    if (end > last.whole.end) return withReplaced(file, {lineEnd, lineEnd}, line + ",");
    return withReplaced(file, {lineEnd, lineEnd}, line).insert(end, 1, ',');
}

std::string withAddedFirst(const Outline& file, std::size_t container, const std::string& member) {
    const Entry& empty = file.entries[container];
    const Manner manner = mannerAt(file, empty.whole.end);
    const std::string newline = manner.newline + indentAt(file, empty.whole.begin);
    if (container == 0) return withReplaced(file, empty.whole, member + manner.newline);
    if (empty.role == Entry::Role::section) {
        const std::size_t end = file.lineEnd(empty.whole.end);
        return withReplaced(file, {end, end}, newline + member);
    }
    const Span inside{empty.value.begin + 1, empty.value.end - 1};
    if (const std::size_t end = file.lineEnd(inside.begin); end < inside.end) {
        return withReplaced(file, {end, end}, newline + "  " + member + ",");
    }
    const std::string padding = file.opener(empty) == '{' ? manner.padding : "";
    return withReplaced(file, inside, padding + member + padding);
}

std::string withSection(const Outline& file, std::size_t position, std::size_t like,
                        const std::string& header, const Value& table) {
    const Manner manner = mannerAt(file, position);
    const std::size_t model = file.entries[like].whole.begin;
    const bool hasPairs = like + 1 < file.entries.size() && file.entries[like + 1].parent == like;
    const std::string indent = indentAt(file, file.entries[like + (hasPairs ? 1 : 0)].whole.begin);
    const bool packed = like > 1 && !followsBlankLine(file, file.lineStart(model)) &&
                        file.lineStart(file.entries[like - 1].whole.end) ==
                            file.lineStart(endOfLineBefore(file, file.lineStart(model)));
    std::string text = packed ? "" : manner.newline;
    text += manner.newline + indentAt(file, model) + header;
    for (const Value& member : table.children) {
        text += manner.newline + indent + spelledKey(member.key) + manner.equals;
        text += spelled(member, manner);
    }
    const std::size_t end = file.lineEnd(position);
    return withReplaced(file, {end, end}, text);
}

std::string withRemoved(const Outline& file, std::size_t entry) {
    const Entry& gone = file.entries[entry];
    if (isInSection(file, gone)) {
        return withoutLines(file, gone.whole, gone.role == Entry::Role::section);
    }
    const Span span{gone.whole.begin, afterComma(file, gone)};
    const bool hasComma = span.end > gone.whole.end;
    if (file.at({gone.whole.end, span.end}).find('#') != std::string::npos) {
        return withReplaced(file, {span.end - 1, span.end}, "")
            .erase(span.begin, gone.whole.end - span.begin);
    }
    const Entry* before = siblingBefore(file, entry);
    const Entry& container = file.entries[gone.parent];
    const bool isLast = file.afterBlanks(span.end) == container.value.end - 1;

    if (startsItsLine(file, span.begin) && endsItsLine(file, span.end)) {
        std::string text = withoutLines(file, span, false);
        // A list with no comma after its last item stays so.
        if (!hasComma && before != nullptr) text.erase(afterComma(file, *before) - 1, 1);
        return text;
    }
    if (before != nullptr && (isLast || endsItsLine(file, span.end)) &&
        file.at({before->whole.end, span.begin}).find('#') == std::string::npos) {
        return withReplaced(file, {before->whole.end, gone.whole.end}, "");
    }
    const bool isAlone = file.afterSpaces(container.value.begin + 1) == span.begin && isLast;
    return withReplaced(
        file, {isAlone ? container.value.begin + 1 : span.begin, file.afterSpaces(span.end)}, "");
}

}  // namespace riposte::studio
