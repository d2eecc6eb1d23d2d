#include "combat/catalog/name_table.h"

namespace riposte::detail {
namespace {

std::uint64_t hashIgnoringCase(std::string_view name) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < name.size(); ++i)
        hash = hash * 131 + static_cast<unsigned char>(lowerCaseAt(name, i));
    return hash;
}

unsigned flagsOfTag(std::string_view tag) {
    constexpr std::array<std::pair<std::string_view, TagFlag>, 6> kBuiltIn{{
        {kDeadTag, kDead},
        {"State.Invulnerable", kInvulnerable},
        {"State.Armor", kArmor},
        {"Lock.Move", kLockMove},
        {"Lock.Turn", kLockTurn},
        {"Lock.Jump", kLockJump},
    }};
    unsigned flags = 0;
    for (const auto& [name, flag] : kBuiltIn) flags |= tagMatches(tag, name) ? flag : 0U;
    return flags;
}

}  // namespace

bool tagMatches(std::string_view held, std::string_view wanted) {
    return equalIgnoringCase(held.substr(0, wanted.size()), wanted) &&
           (held.size() == wanted.size() || held[wanted.size()] == '.');
}

NameTable::NameTable(Memory& memory, const NameTable* base)
    : memory_(&memory),
      base_(base),
      first_(base ? base->size() : 0),
      text_(memory),
      entries_(memory),
      index_(memory) {}

NameId NameTable::findOwn(std::uint64_t hash, NameKind kind, std::string_view name) const {
    const Hashed* at = std::ranges::lower_bound(index_, hash, {}, &Hashed::hash);
    for (; at != index_.end() && at->hash == hash; ++at) {
        const Entry& known = entry(at->id);
        if (known.kind != kind) continue;
        if (kind == NameKind::text ? known.text == name : equalIgnoringCase(known.text, name))
            return at->id;
    }
    return kNone;
}

NameId NameTable::find(NameKind kind, std::string_view name) const {
    const std::uint64_t hash = hashIgnoringCase(name);
    const NameId inBase = base_ ? base_->findOwn(hash, kind, name) : kNone;
    return inBase != kNone ? inBase : findOwn(hash, kind, name);
}

NameId NameTable::add(NameKind kind, std::string_view name) {
    if (const NameId known = find(kind, name); known != kNone) return known;
    if (size() >= kMostNames) memory_->failed = true;
    if (size() >= kMostNames || !entries_.reserveMore(1) || !index_.reserveMore(1)) return kNone;
    const std::string_view stored = text_.store(name);
    if (stored.size() != name.size()) return kNone;
    const std::uint64_t hash = hashIgnoringCase(name);
    const auto place = std::ranges::upper_bound(index_, hash, {}, &Hashed::hash) - index_.begin();
    index_.insert(static_cast<int>(place), {hash, size()});
    entries_.push({stored, kind, kind == NameKind::tag ? flagsOfTag(name) : 0});
    return size() - 1;
}

std::string NameTable::unknown(NameKind kind, std::string_view word, std::string_view name) const {
    std::vector<std::string_view> valid;
    for (NameId id = 0; id < size(); ++id) {
        if (entry(id).kind == kind) valid.push_back(entry(id).text);
    }
    return unknownName(word, name, valid);
}

}  // namespace riposte::detail
