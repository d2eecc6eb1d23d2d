// The containers of a running world: they take the host's allocator, and survive its refusal.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <utility>

#include "riposte/host.h"

namespace riposte::detail {

/// An allocator that remembers a failure, so that a long job need only ask once at its end.
struct Memory {
    Allocator* allocator = nullptr;  ///< None: malloc.
    bool failed = false;
    bool grew = false;  ///< For its owner to clear.

    void* allocate(std::size_t bytes) {
        void* block = allocator ? allocator->allocate(bytes) : std::malloc(bytes);
        if (!block) failed = true;
        grew = true;
        return block;
    }
    void release(void* block, std::size_t bytes) const {
        if (!allocator) {
            std::free(block);
        } else if (block) {
            allocator->release(block, bytes);
        }
    }
};

/// Like std::vector, but a call that cannot get memory returns false and changes nothing.
template <class T>
class Array {
public:
    explicit Array(Memory& memory) : memory_(&memory) {}
    Array(Array&& other) noexcept : memory_(other.memory_) { swap(other); }
    Array& operator=(Array&& other) noexcept {
        swap(other);
        return *this;
    }
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    ~Array() {
        clear();
        release();
    }

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// How many more items fit without moving these.
    [[nodiscard]] int room() const { return std::abs(capacity_) - size_; }
    T* data() { return data_; }
    const T* data() const { return data_; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    const T* begin() const { return data_; }
    const T* end() const { return data_ + size_; }
    T& operator[](int index) { return data_[index]; }
    const T& operator[](int index) const { return data_[index]; }
    T& back() { return data_[size_ - 1]; }
    const T& back() const { return data_[size_ - 1]; }
    std::span<const T> span() const { return {data_, static_cast<std::size_t>(size_)}; }

    /// Makes room for `count` more items.
    bool reserveMore(int count) { return count <= capacity_ - size_ || grow(count); }

    /// Makes room for just as many as `other` has room for, unless it has more already.
    void matchRoom(const Array& other) {
        if (other.capacity_ > std::abs(capacity_)) moveTo(other.capacity_);
    }

    /// Moves the items into `room`, which fits them and is the caller's. It stays in use until the
    /// array outgrows it or dies.
    void lodgeIn(std::span<T> room) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (data_ == room.data()) return;
        std::copy(begin(), end(), room.begin());
        release();
        data_ = room.data();
        capacity_ = -static_cast<int>(room.size());
    }

    /// `item` may not be one of this array's own.
    template <class Item = T>
    bool push(Item&& item) {
        if (!reserveMore(1)) return false;
        std::construct_at(data_ + size_++, std::forward<Item>(item));
        return true;
    }
    bool insert(int index, T item) {
        if (!push(std::move(item))) return false;
        std::rotate(begin() + index, end() - 1, end());
        return true;
    }
    /// Adds `count` items that the caller must write, and returns the first, or null.
    T* extend(int count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (!reserveMore(std::max(count, 1))) return nullptr;
        size_ += count;
        return end() - count;
    }
    /// The caller must write any that this adds.
    bool resize(int count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (!reserveMore(count - size_)) return false;
        size_ = count;
        return true;
    }
    bool assign(int count, const T item) {
        if (!reserveMore(count - size_)) return false;
        clear();
        std::uninitialized_fill_n(data_, count, item);
        size_ = count;
        return true;
    }

    /// They may not be this array's own.
    bool append(std::span<const T> items) {
        const auto count = static_cast<int>(items.size());
        if (!reserveMore(count)) return false;
        std::uninitialized_copy(items.begin(), items.end(), end());
        size_ += count;
        return true;
    }
    bool copyFrom(const Array& other) {
        if (!reserveMore(other.size_ - size_)) return false;
        clear();
        return append(other.span());
    }

    void truncate(int count) {
        std::destroy(begin() + count, end());
        size_ = count;
    }
    void clear() { truncate(0); }
    void pop() { truncate(size_ - 1); }
    void erase(int index, int count = 1) {
        if (count == 0) return;
        std::move(begin() + index + count, end(), begin() + index);
        truncate(size_ - count);
    }
    template <class Test>
    void eraseIf(Test test) {
        truncate(static_cast<int>(std::remove_if(begin(), end(), test) - begin()));
    }

private:
    static std::size_t bytesFor(int count) { return sizeof(T) * static_cast<std::size_t>(count); }

    void release() const {
        if (capacity_ > 0) memory_->release(data_, bytesFor(capacity_));
    }

    void swap(Array& other) noexcept {
        std::swap(memory_, other.memory_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    [[gnu::noinline]] bool grow(int more) {
        constexpr int kMostItems = 1 << 30;
        if (more <= room()) return true;
        if (more > kMostItems - size_) {
            memory_->failed = true;
            return false;
        }
        // Spare room counts against every actor: in its own short lists, and in the list of them.
        constexpr std::size_t kLarge = 65'536;
        const int old = std::abs(capacity_);
        const int spare = old < 4 ? 1 : old / (bytesFor(old) < kLarge ? 2 : 8) + 1;
        return moveTo(std::max(size_ + more, old + spare));
    }

    bool moveTo(int capacity) {
        auto* data = static_cast<T*>(memory_->allocate(bytesFor(capacity)));
        if (!data) return false;
        std::uninitialized_move(begin(), end(), data);
        std::destroy(begin(), end());
        release();
        data_ = data;
        capacity_ = capacity;
        return true;
    }

    Memory* memory_;
    T* data_ = nullptr;
    int size_ = 0;
    int capacity_ = 0;  ///< Negated while it lodges, which costs the usual array no test.
};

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

/// The first item that passes, or null.
template <class Items, class Test>
auto* findIf(Items& items, Test test) {
    for (auto& item : items) {
        if (test(item)) return &item;
    }
    return static_cast<decltype(&*items.begin())>(nullptr);
}

}  // namespace riposte::detail
