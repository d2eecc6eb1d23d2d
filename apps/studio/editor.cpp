#include "studio/editor.h"

#include <algorithm>
#include <optional>

#include "studio/encoding.h"
#include "studio/spelling.h"
#include "studio/splices.h"

namespace riposte::studio {
namespace {

using Place = Match::Place;

Status refusal(const Path& path, std::string_view why) {
    std::string name;
    for (const Step& step : path) {
        const auto* key = std::get_if<std::string>(&step);
        if (key == nullptr) {
            name += '[' + std::to_string(std::get<std::size_t>(step)) + "]";
        } else {
            name.append(name.empty() ? "" : ".").append(spelledKey(*key));
        }
    }
    return {ErrorCode::invalidArgument, name + " " + std::string(why)};
}

Path operator/(Path path, Step step) {
    path.push_back(std::move(step));
    return path;
}

bool isIndex(const Step& step) { return std::holds_alternative<std::size_t>(step); }

/// Keys `from` up to `to` of a path, with dots between. A header leaves indices out.
std::string dotted(const Path& path, std::size_t from, std::size_t to) {
    std::string keys;
    for (std::size_t i = from; i < to; ++i) {
        if (isIndex(path[i])) continue;
        keys.append(keys.empty() ? "" : ".").append(spelledKey(std::get<std::string>(path[i])));
    }
    return keys;
}

/// The entry that writes the whole of `path`'s value after an "=" or in brackets.
std::optional<Place> valueAt(std::span<const Outline> files, const Path& path) {
    const Match match = follow(files, path);
    if (match.depth < path.size()) return {};
    const Place first = match.places.front();
    const Entry& entry = files[first.file].entries[first.entry];
    if (entry.path.size() > path.size() || entry.role == Entry::Role::section) return {};
    return first;
}

Result<std::vector<Outline>> outlinesOf(std::span<const std::string> files) {
    std::vector<Outline> outlines;
    for (const std::string& bytes : files) {
        Result<Outline> outline = outlineOf(bytes);
        if (!outline) return outline.status();
        outlines.push_back(std::move(*outline));
    }
    return outlines;
}

class Editor {
public:
    Editor(std::vector<Outline>& files, std::span<const Outline> saved)
        : files_(files), saved_(saved) {}

    Status apply(const Edit& edit) {
        if (edit.path.empty()) return {ErrorCode::invalidArgument, "an edit needs a path"};
        if (edit.op == Edit::Op::set) return set(edit.path, edit.value);
        if (edit.op == Edit::Op::append) return append(edit.path, edit.value);
        return remove(edit.path);
    }

private:
    [[nodiscard]] const Entry& entryAt(Place place) const {
        return files_[place.file].entries[place.entry];
    }

    Status rewrite(std::size_t file, const std::string& text) {
        Result<Outline> outline = outlineOf(text);
        if (outline) files_[file] = std::move(*outline);
        return outline.status();
    }

    /// The keys or indices that come next, after a path that was matched whole.
    [[nodiscard]] Path stepsAfter(const Match& match) const {
        Path steps;
        for (const Place place : match.places) {
            const Path& path = entryAt(place).path;
            if (path.size() > match.depth &&
                std::ranges::find(steps, path[match.depth]) == steps.end()) {
                steps.push_back(path[match.depth]);
            }
        }
        return steps;
    }

    Status set(const Path& path, const Value& value) {
        const Match match = follow(files_, path);
        if (match.depth < path.size()) return add(match, path, value);
        const Path steps = stepsAfter(match);
        const std::optional<Place> place = valueAt(files_, path);
        const bool isList = !steps.empty() && isIndex(steps[0]);
        if (value.kind == Value::Kind::list && isList) return setItems(path, value, steps.size());
        if (value.kind == Value::Kind::table && !isList && !(place && steps.empty())) {
            return setMembers(path, value, steps);
        }
        if (!place) return refusal(path, isList ? "is a list" : "is a table");

        const Outline& file = files_[place->file];
        const Span old = entryAt(*place).value;
        if (spells(file.at(old), value)) return {};
        std::string token = spelled(value, mannerAt(file, old.begin));
        if (const std::optional<Place> was = valueAt(saved_, path)) {
            const Outline& saved = saved_[was->file];
            const std::string_view savedToken = saved.at(saved.entries[was->entry].value);
            if (spells(savedToken, value)) token = savedToken;
        }
        return rewrite(place->file, withReplaced(file, old, token));
    }

    Status setItems(const Path& path, const Value& list, std::size_t length) {
        Status status;
        for (std::size_t i = 0; status && i < list.children.size(); ++i) {
            status = i < length ? set(path / i, list.children[i]) : append(path, list.children[i]);
        }
        while (status && length > list.children.size()) status = remove(path / --length);
        return status;
    }

    Status setMembers(const Path& path, const Value& table, const Path& oldKeys) {
        for (const Value& member : table.children) {
            if (Status status = set(path / member.key, member); !status) return status;
        }
        for (const Step& key : oldKeys) {
            const bool stays = std::ranges::any_of(table.children, [&](const Value& member) {
                return equalIgnoringCase(member.key, std::get<std::string>(key));
            });
            if (stays) continue;
            if (Status status = remove(path / key); !status) return status;
        }
        return {};
    }

    /// Writes a key that the table at the end of `match` lacks.
    Status add(const Match& match, const Path& path, const Value& value) {
        const Path known(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(match.depth));
        const Path siblings = stepsAfter(match);
        if (std::any_of(path.begin() + std::ssize(known), path.end(), isIndex) ||
            std::ranges::any_of(siblings, isIndex)) {
            return refusal(path, "is not in the file");
        }
        std::optional<Place> pair;
        std::optional<Place> table;
        std::optional<Place> section;
        for (const Place place : match.places) {
            const Entry& entry = entryAt(place);
            if (entry.path.size() == match.depth) {
                table = place;
            } else if (entry.role == Entry::Role::section) {
                section = place;
            } else if (entryAt({place.file, entry.parent}).path.size() <= match.depth) {
                pair = place;
            }
        }
        const bool addsTable = value.kind == Value::Kind::table || path.size() > match.depth + 1;
        if (section && (addsTable || (!pair && !table))) {
            return addSection(*section, match, path, value);
        }
        const Place place = pair ? *pair : *table;
        const Outline& file = files_[place.file];
        const Entry& entry = entryAt(place);
        const Manner manner = mannerAt(file, entry.whole.end);
        std::string member =
            dotted(path, match.depth, path.size()) + manner.equals + spelled(value, manner);
        if (pair) {
            const std::size_t shared = match.depth - file.entries[entry.parent].path.size();
            member.insert(0, file.at({entry.whole.begin, entry.keys[shared].begin}));
            return rewrite(place.file, withAddedAfter(file, place.entry, member));
        }
        if (entry.role != Entry::Role::section && file.opener(entry) != '{') {
            return refusal(known, "is not a table");
        }
        return rewrite(place.file, withAddedFirst(file, place.entry, member));
    }

    /// Where the last of what `match` found in one file ends.
    [[nodiscard]] std::size_t endOf(const Match& match, std::size_t file) const {
        std::size_t end = 0;
        for (const Place place : match.places) {
            if (place.file == file) end = std::max(end, entryAt(place).whole.end);
        }
        return end;
    }

    Status addSection(Place like, const Match& match, Path path, Value value) {
        std::copy_n(entryAt(like).path.begin(), match.depth, path.begin());
        if (value.kind != Value::Kind::table) {
            value.key = std::get<std::string>(path.back());
            value = Value{.kind = Value::Kind::table, .children = {value}};
            path.pop_back();
        }
        return rewrite(like.file,
                       withSection(files_[like.file], endOf(match, like.file), like.entry,
                                   '[' + dotted(path, 0, path.size()) + "]", value));
    }

    Status append(const Path& path, const Value& value) {
        const Match match = follow(files_, path);
        if (match.depth < path.size()) {
            return add(match, path, {.kind = Value::Kind::list, .children = {value}});
        }
        std::optional<Place> last;
        for (const Place place : match.places) {
            const Path& written = entryAt(place).path;
            if (written.size() == path.size() + 1 && isIndex(written.back())) last = place;
        }
        const Place place = last.value_or(match.places.front());
        const Outline& file = files_[place.file];
        const Entry& entry = entryAt(place);
        if (last && entry.role == Entry::Role::section) {
            if (value.kind != Value::Kind::table) return refusal(path, "is a list of tables");
            return rewrite(place.file, withSection(file, endOf(match, place.file), place.entry,
                                                   std::string(file.at(entry.whole)), value));
        }
        const std::string item = spelled(value, mannerAt(file, entry.whole.end));
        if (last) return rewrite(place.file, withAddedAfter(file, place.entry, item));
        if (entry.path.size() > path.size() || file.opener(entry) != '[') {
            return refusal(path, "is not a list");
        }
        return rewrite(place.file, withAddedFirst(file, place.entry, item));
    }

    /// A key that is not there is as good as removed.
    Status remove(const Path& path) {
        const Match match = follow(files_, path);
        if (match.depth < path.size()) {
            const auto rest = path.begin() + static_cast<std::ptrdiff_t>(match.depth);
            return std::any_of(rest, path.end(), isIndex) ? refusal(path, "is not in the file")
                                                          : Status{};
        }
        // From the last, so that the earlier entries keep their numbers.
        for (std::size_t i = match.places.size(); i-- > 0;) {
            const Place place = match.places[i];
            const Entry& parent = entryAt({place.file, entryAt(place).parent});
            if (parent.role != Entry::Role::section && parent.path.size() >= path.size()) continue;
            Status status = rewrite(place.file, withRemoved(files_[place.file], place.entry));
            if (!status) return status;
        }
        return {};
    }

    std::vector<Outline>& files_;
    std::span<const Outline> saved_;
};

}  // namespace

Result<std::vector<std::string>> edited(std::span<const std::string> files,
                                        std::span<const Edit> edits,
                                        std::span<const std::string> saved) {
    Result<std::vector<Outline>> outlines = outlinesOf(files);
    if (!outlines) return outlines.status();
    const Result<std::vector<Outline>> savedOutlines = outlinesOf(saved);
    if (!savedOutlines) return savedOutlines.status();
    Editor editor(*outlines, *savedOutlines);
    for (const Edit& edit : edits) {
        if (Status status = editor.apply(edit); !status) return status;
    }
    std::vector<std::string> bytes;
    for (std::size_t i = 0; i < files.size(); ++i) {
        bytes.push_back(encoded((*outlines)[i].text, encodingOf(files[i])));
    }
    return bytes;
}

}  // namespace riposte::studio
