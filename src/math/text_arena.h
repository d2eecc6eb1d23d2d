#pragma once

#include <cstring>
#include <string_view>

#include "math/array.h"

namespace riposte::detail {

/// Storage that never moves, for text and small arrays that are handed out by reference.
class TextArena {
public:
    explicit TextArena(Memory& memory) : memory_(&memory), blocks_(memory) {}

    /// Ends the life of all that was stored, and keeps the memory.
    void clear() {
        for (Array<char>& block : blocks_) block.clear();
        current_ = 0;
    }

    /// Makes room for short items of about this many bytes in all.
    void reserve(int bytes) {
        for (int i = current_; bytes > 0 && (i < blocks_.size() || addBlock(kBlockBytes)); ++i)
            bytes -= blocks_[i].room();
    }

    /// Empty without memory.
    template <class T>
    std::span<const T> store(std::span<const T> items) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
        if (items.empty()) return {};
        char* room =
            take(static_cast<int>((items.size_bytes() + kAlignment - 1) / kAlignment * kAlignment));
        if (!room) return {};
        std::memcpy(room, items.data(), items.size_bytes());
        return {reinterpret_cast<const T*>(room), items.size()};
    }
    std::string_view store(std::string_view text) {
        const auto stored = store(std::span(text.data(), text.size()));
        return {stored.data(), stored.size()};
    }

private:
    static constexpr int kBlockBytes = 4096;
    static constexpr std::size_t kAlignment = 8;

    char* take(int bytes) {
        for (; current_ < blocks_.size(); ++current_) {
            if (blocks_[current_].room() >= bytes) return blocks_[current_].extend(bytes);
        }
        return addBlock(std::max(bytes, kBlockBytes)) ? blocks_.back().extend(bytes) : nullptr;
    }

    bool addBlock(int bytes) {
        Array<char> block(*memory_);
        return block.reserveMore(bytes) && blocks_.push(std::move(block));
    }

    Memory* memory_;
    Array<Array<char>> blocks_;
    int current_ = 0;
};

}  // namespace riposte::detail
