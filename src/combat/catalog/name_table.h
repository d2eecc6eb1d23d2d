#pragma once

#include <cstdint>

#include "math/names.h"
#include "math/text_arena.h"

namespace riposte::detail {

/// An index in a NameTable, or kNone. It depends on the order of calls, so nothing is ever sorted
/// or hashed by it.
using NameId = int;

/// All but `text` ignore letter case, and keep the spelling that came first.
enum class NameKind : std::uint8_t { text, tag, layer, input, stance, slot, profile };

/// The tags that the rules themselves read.
enum TagFlag : unsigned {
    kDead = 1,
    kInvulnerable = 2,
    kArmor = 4,
    kLockMove = 8,
    kLockTurn = 16,
    kLockJump = 32,
};

inline constexpr std::string_view kDeadTag = "State.Dead";

/// Whether `held` is `wanted`, or below it.
bool tagMatches(std::string_view held, std::string_view wanted);

/// Strings as small numbers, so that state stays flat. A world's table extends its library's.
class NameTable {
public:
    static constexpr int kMostNames = 1 << 20;

    explicit NameTable(Memory& memory, const NameTable* base = nullptr);

    [[nodiscard]] NameId find(NameKind kind, std::string_view name) const;
    /// Finds or adds. kNone only without memory, or past kMostNames; both mark the memory failed.
    NameId add(NameKind kind, std::string_view name);

    /// Empty for kNone.
    [[nodiscard]] std::string_view operator[](NameId id) const {
        return id == kNone ? std::string_view() : entry(id).text;
    }
    [[nodiscard]] NameKind kindOf(NameId id) const { return entry(id).kind; }
    /// The TagFlags that holding this tag sets.
    [[nodiscard]] unsigned flagsOf(NameId tag) const { return tag == kNone ? 0 : entry(tag).flags; }
    [[nodiscard]] int size() const { return first_ + entries_.size(); }
    /// The message for a name that is not there.
    [[nodiscard]] std::string unknown(NameKind kind, std::string_view word,
                                      std::string_view name) const;

private:
    struct Entry {
        std::string_view text;
        NameKind kind;
        unsigned flags;
    };
    struct Hashed {
        std::uint64_t hash;
        NameId id;
    };

    [[nodiscard]] const Entry& entry(NameId id) const {
        return base_ && id < first_ ? base_->entries_[id] : entries_[id - first_];
    }
    [[nodiscard]] NameId findOwn(std::uint64_t hash, NameKind kind, std::string_view name) const;

    Memory* memory_;
    const NameTable* base_;
    int first_;
    TextArena text_;
    Array<Entry> entries_;
    Array<Hashed> index_;  ///< Sorted.
};

}  // namespace riposte::detail
