// What Array and ThinList share: all but where their items lie.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "math/memory.h"

namespace riposte::detail {

/// Like std::vector, but a call that cannot get memory returns false and changes nothing.
template <class T, class Storage>
class Sequence : public Storage {
public:
    using Storage::capacity;
    using Storage::data;
    using Storage::size;

    explicit Sequence(Memory& memory) : Storage(memory) {}
    Sequence(Sequence&& other) noexcept : Storage(other.memory()) { this->swap(other); }
    Sequence& operator=(Sequence&& other) noexcept {
        this->swap(other);
        return *this;
    }
    Sequence(const Sequence&) = delete;
    Sequence& operator=(const Sequence&) = delete;
    ~Sequence() {
        std::destroy(begin(), end());
        this->release();
    }

    [[nodiscard]] bool empty() const { return size() == 0; }
    /// How many more items fit without moving these.
    [[nodiscard]] int room() const { return capacity() - size(); }
    T* begin() { return data(); }
    T* end() { return data() + size(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    T& operator[](int index) { return data()[index]; }
    const T& operator[](int index) const { return data()[index]; }
    T& back() { return data()[size() - 1]; }
    const T& back() const { return data()[size() - 1]; }
    std::span<const T> span() const { return {data(), static_cast<std::size_t>(size())}; }

    /// Makes room for `count` more items.
    bool reserveMore(int count) { return this->surelyFits(count) || grow(count); }

    /// Makes room for just as many as `other` has room for, unless it has more already.
    void matchRoom(const Sequence& other) {
        if (other.capacity() > capacity()) this->moveTo(other.capacity());
    }

    /// `item` may not be one of its own.
    template <class Item = T>
    bool push(Item&& item) {
        if (!reserveMore(1)) return false;
        T* place = end();
        this->setSize(size() + 1);
        std::construct_at(place, std::forward<Item>(item));
        return true;
    }
    /// Builds an item in its place, where `push` would build it elsewhere and copy it.
    template <class Make>
    bool pushMade(Make make) {
        if (!reserveMore(1)) return false;
        new (end()) T(make());
        this->setSize(size() + 1);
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
        this->setSize(size() + count);
        return end() - count;
    }
    /// The caller must write any that this adds.
    bool resize(int count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (!reserveMore(count - size())) return false;
        this->setSize(count);
        return true;
    }
    bool assign(int count, const T item) {
        if (!reserveMore(count - size())) return false;
        clear();
        std::uninitialized_fill_n(data(), count, item);
        this->setSize(count);
        return true;
    }

    /// They may not be its own.
    bool append(std::span<const T> items) {
        if (items.empty()) return true;
        const auto count = static_cast<int>(items.size());
        if (!reserveMore(count)) return false;
        std::uninitialized_copy(items.begin(), items.end(), end());
        this->setSize(size() + count);
        return true;
    }
    bool copyFrom(const Sequence& other) {
        if (!reserveMore(other.size() - size())) return false;
        clear();
        return append(other.span());
    }

    void truncate(int count) {
        std::destroy(begin() + count, end());
        this->setSize(count);
    }
    void clear() { truncate(0); }
    void pop() { truncate(size() - 1); }
    void erase(int index, int count = 1) {
        if (count == 0) return;
        std::move(begin() + index + count, end(), begin() + index);
        truncate(size() - count);
    }
    template <class Test>
    void eraseIf(Test test) {
        truncate(static_cast<int>(std::remove_if(begin(), end(), test) - begin()));
    }

private:
    [[gnu::noinline]] bool grow(int more) {
        constexpr int kMostItems = 1 << 30;
        if (more <= room()) return true;
        if (more > kMostItems - size()) {
            this->memory().failed = true;
            return false;
        }
        return this->moveTo(this->capacityFor(size() + more));
    }
};

}  // namespace riposte::detail
