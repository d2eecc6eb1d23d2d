// The containers of a running world: they take the host's allocator, and survive its refusal.
#pragma once

#include <array>
#include <cstdint>

#include "math/sequence.h"

namespace riposte::detail {

template <class T>
class ArrayStorage {
public:
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int capacity() const { return std::abs(capacity_); }
    T* data() { return data_; }
    const T* data() const { return data_; }

    /// Moves the items into `room`, which fits them and is the caller's. It stays in use until the
    /// array outgrows it or dies.
    void lodgeIn(std::span<T> room) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (data_ == room.data()) return;
        std::copy_n(data_, size_, room.begin());
        release();
        data_ = room.data();
        capacity_ = -static_cast<int>(room.size());
    }

    // These are for a list of an actor's that is short in all but a few beats. Its blocks are
    // borrowed, so a crowd needs room for its busiest beat, and not for each actor's own.

    /// Makes room for one more item.
    bool stretch() { return size_ < capacity() || trade(std::max(2 * size_, 2)); }
    /// Goes back to room for `usual` items, where they fit and such a block is spare.
    void relax(int usual) {
        if (mayRelax(usual)) trade(usual);
    }
    [[nodiscard]] bool mayRelax(int usual) const {
        return capacity_ > usual && size_ <= usual && memory_->hasSpare(bytesFor(usual));
    }

protected:
    explicit ArrayStorage(Memory& memory) : memory_(&memory) {}

    [[nodiscard]] Memory& memory() const { return *memory_; }
    [[nodiscard]] bool surelyFits(int more) const { return more <= capacity_ - size_; }
    void setSize(int count) { size_ = count; }

    /// Spare room counts against every actor: in its own lists, and in the list of them.
    [[nodiscard]] int capacityFor(int count) const {
        constexpr std::size_t kLarge = 1 << 16, kHuge = 1 << 20;
        const int old = capacity();
        const int share = bytesFor(old) < kLarge ? 2 : bytesFor(old) < kHuge ? 8 : 32;
        return std::max(count, old + (old < 4 ? 1 : old / share + 1));
    }

    bool moveTo(int count) {
        auto* block = static_cast<T*>(memory_->allocate(bytesFor(count)));
        if (!block) return false;
        std::uninitialized_move_n(data_, size_, block);
        std::destroy_n(data_, size_);
        release();
        data_ = block;
        capacity_ = count;
        return true;
    }

    void release() const {
        if (capacity_ > 0) memory_->release(data_, bytesFor(capacity_));
    }

    void swap(ArrayStorage& other) noexcept {
        std::swap(memory_, other.memory_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

private:
    bool trade(int count) {
        static_assert(std::is_trivially_copyable_v<T>);
        auto* block = static_cast<T*>(memory_->borrow(bytesFor(count)));
        if (!block) return false;
        std::uninitialized_copy_n(data_, size_, block);
        if (capacity_ > 0) memory_->giveBack(data_, bytesFor(capacity_));
        data_ = block;
        capacity_ = count;
        return true;
    }

    static std::size_t bytesFor(int count) { return sizeof(T) * static_cast<std::size_t>(count); }

    Memory* memory_;
    T* data_ = nullptr;
    int size_ = 0;
    int capacity_ = 0;  ///< Negated while it lodges, which costs the usual array no test.
};

template <class T>
using Array = Sequence<T, ArrayStorage<T>>;

/// Calls matchRoom on each of these members.
template <class Owner, class... Lists>
void matchRooms(Owner& owner, const Owner& other, Lists Owner::*... lists) {
    ((owner.*lists).matchRoom(other.*lists), ...);
}

/// Up to kCapacity items, held in place.
template <class T, int kCapacity>
class SmallList {
public:
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == kCapacity; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }
    T& operator[](int index) { return begin()[index]; }
    const T& operator[](int index) const { return begin()[index]; }
    [[nodiscard]] bool contains(const T& item) const {
        return std::count(begin(), end(), item) > 0;
    }

    bool push(const T& item) {
        if (full()) return false;
        begin()[size_++] = item;
        return true;
    }
    void clear() { size_ = 0; }
    void erase(int index) {
        std::move(begin() + index + 1, end(), begin() + index);
        --size_;
    }
    template <class Test>
    void eraseIf(Test test) {
        size_ = static_cast<int>(std::remove_if(begin(), end(), test) - begin());
    }
    friend bool operator==(const SmallList& a, const SmallList& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    int size_ = 0;
    std::array<T, kCapacity> items_{};
};

/// Room for rows of `lanes` floats, aligned so that no row lies across two cache lines. Or null.
inline float* alignedRows(Array<float>& floats, int rows, int lanes) {
    if (!floats.resize((rows + 1) * lanes)) return nullptr;
    const auto address = reinterpret_cast<std::uintptr_t>(floats.data());
    return floats.data() + (-(address / sizeof(float)) & (lanes - 1U));
}

/// Puts in each place the item from sourceOf(place), which it overwrites. Each is moved only once.
template <class T, class SourceOf>
void rearrange(std::span<T> items, SourceOf sourceOf) {
    for (int first = 0; first < std::ssize(items); ++first) {
        if (sourceOf(first) == first) continue;
        const T displaced = items[first];
        int gap = first;
        for (; sourceOf(gap) != first; gap = std::exchange(sourceOf(gap), gap))
            items[gap] = items[sourceOf(gap)];
        items[gap] = displaced;
        sourceOf(gap) = gap;
    }
}

/// The first item that passes, or null.
template <class Items, class Test>
auto* findIf(Items& items, Test test) {
    for (auto& item : items) {
        if (test(item)) return &item;
    }
    return static_cast<decltype(&*items.begin())>(nullptr);
}

}  // namespace riposte::detail
