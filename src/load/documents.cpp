#include "load/documents.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "load/toml/fields.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kDeepestInclude = 32;
constexpr std::size_t kMostFiles = 4096;

void checkFormat(const Node& document) {
    const Node* format = document.find("format");
    if (format == nullptr) return;
    const int version = valueOf<int>(*format);
    if (version > kFormat) {
        format->fail("format " + std::to_string(version) +
                     " is newer than this release of Riposte" + ", which reads format " +
                     std::to_string(kFormat));
    }
    if (version < 1) format->fail("\"format\" must be " + std::to_string(kFormat));
}

void mergeInto(Node& table, Node other) {
    for (Node& member : other.children) {
        const auto same = std::ranges::find(table.children, member.key, &Node::key);
        if (same == table.children.end()) {
            table.children.push_back(std::move(member));
        } else if (same->kind == NodeKind::table && member.kind == NodeKind::table) {
            mergeInto(*same, std::move(member));
        } else {
            member.fail(member.label() + " is given twice; it is also on line " +
                        std::to_string(same->line));
        }
    }
}

/// To TOML `Actor.a` and `actor.b` are in two tables, and to Riposte in one. Keywords, whose case
/// does not matter, are the keys of a document and of each definition in it.
void mergeSpellings(Node& table) {
    constexpr std::size_t kMoreThanAnyTableHas = 64;
    std::vector<Node>& members = table.children;
    if (table.kind != NodeKind::table || members.size() > kMoreThanAnyTableHas) return;
    for (auto member = members.begin(); member != members.end();) {
        const auto first = std::find_if(members.begin(), member, [&](const Node& earlier) {
            return earlier.kind == NodeKind::table && equalIgnoringCase(earlier.key, member->key);
        });
        if (first == member || member->kind != NodeKind::table) {
            ++member;
            continue;
        }
        mergeInto(*first, std::move(*member));
        member = members.erase(member);
    }
}

class Includer {
public:
    explicit Includer(Files& files) : files_(files) {}

    /// `context` starts the message if the file cannot be read.
    void add(const std::string& path, const std::string& context) {
        const std::string& bytes =
            within(context, [&]() -> const std::string& { return files_.read(path); });
        Node document = parseToml(path, bytes);
        checkFormat(document);
        mergeSpellings(document);
        for (Node& section : document.children)
            std::ranges::for_each(section.children, mergeSpellings);
        seen_.insert(files_.identity(path));
        open_.push_back(path);
        if (const Node* includes = document.find("include")) {
            for (const Node& include : itemsOf(*includes)) follow(include);
        }
        open_.pop_back();
        documents.push_back(std::move(document));
    }

    std::vector<Node> documents;

private:
    void follow(const Node& include) {
        if (valueOf<std::string>(include).empty()) include.fail("an include must name a file");
        const std::string path = files_.resolve(*include.file, include.text);
        const std::string identity = files_.identity(path);
        if (seen_.contains(identity)) {
            requireNoCycle(include, identity);
            return;
        }
        if (open_.size() > kDeepestInclude || seen_.size() >= kMostFiles) {
            include.fail("includes may be at most 32 deep, and 4096 files in all",
                         ErrorCode::limit);
        }
        add(path, include.where() + ": cannot include " + inQuotes(path));
    }

    void requireNoCycle(const Node& include, const std::string& identity) const {
        const auto first = std::ranges::find_if(
            open_, [&](const std::string& path) { return files_.identity(path) == identity; });
        if (first == open_.end()) return;
        std::string cycle;
        for (auto path = first; path != open_.end(); ++path) cycle += printable(*path) + " -> ";
        include.fail("the includes form a cycle: " + cycle + printable(*first));
    }

    Files& files_;
    std::set<std::string> seen_;
    std::vector<std::string> open_;  ///< The chain of files that led here.
};

const Node* childAt(const Node& node, const std::string& part) {
    if (node.kind != NodeKind::list) return node.find(part);
    std::size_t index = node.children.size();
    std::from_chars(part.data(), part.data() + part.size(), index);
    return index < node.children.size() ? &node.children[index] : nullptr;
}

}  // namespace

std::vector<Node> readDocuments(Files& files, const std::string& path) {
    Includer includer(files);
    includer.add(files.resolve("", path), printable(path) + ":1: cannot read this file");
    return std::move(includer.documents);
}

const Node& nodeAt(std::span<const Node> documents, std::span<const std::string> field) {
    const Node* best = &documents.back();
    std::pair<std::size_t, std::size_t> bestMatch;
    for (const Node& document : documents) {
        const Node* node = &document;
        std::size_t depth = 0;
        for (; depth < field.size(); ++depth) {
            const Node* child = childAt(*node, field[depth]);
            if (child == nullptr) break;
            node = child;
        }
        // Two files may define names that differ only in letter case.
        const Node* section = field.size() < 2 ? nullptr : document.find(field[0]);
        const Node* entry = section == nullptr ? nullptr : section->find(field[1]);
        const bool sameCase = entry != nullptr && (entry->key == field[1] || field.size() == 2);
        // On a tie the later file wins, as its [world] keys do.
        if (const std::pair<std::size_t, std::size_t> match(sameCase, depth); match >= bestMatch) {
            best = node;
            bestMatch = match;
        }
    }
    return *best;
}

}  // namespace riposte::detail
