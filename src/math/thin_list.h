// An actor has many lists, and most are empty most of the time. This one takes a single pointer
// then, and otherwise a block that it borrows.
#pragma once

#include <bit>
#include <new>

#include "math/sequence.h"

namespace riposte::detail {

template <class T>
class ThinStorage {
public:
    [[nodiscard]] int size() const { return head_->size; }
    [[nodiscard]] int capacity() const { return head_->capacity; }
    T* data() { return reinterpret_cast<T*>(head_ + 1); }
    const T* data() const { return reinterpret_cast<const T*>(head_ + 1); }
    /// Where its block begins, which is known without waiting for that.
    [[nodiscard]] const void* block() const { return head_; }

    /// Gives its block back, if it is empty.
    void shed() {
        if (size() > 0 || capacity() == 0) return;
        ListHead* none = &memory().noItems;
        release();
        head_ = none;
    }

protected:
    explicit ThinStorage(Memory& memory) : head_(&memory.noItems) {}

    [[nodiscard]] Memory& memory() const { return *head_->memory; }
    [[nodiscard]] bool surelyFits(int more) const { return more <= capacity() - size(); }
    /// Threads share the head of those that have no block.
    void setSize(int count) {
        if (count != size()) head_->size = count;
    }

    /// A power of two, so that blocks come in few sizes.
    static int capacityFor(int count) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(count)));
    }

    bool moveTo(int count) {
        static_assert(sizeof(ListHead) % alignof(T) == 0);
        void* room = memory().borrow(bytesFor(count));
        if (!room) return false;
        auto* head = new (room) ListHead{&memory(), size(), count};
        std::uninitialized_move_n(data(), size(), reinterpret_cast<T*>(head + 1));
        std::destroy_n(data(), size());
        release();
        head_ = head;
        return true;
    }

    void release() const {
        if (capacity() > 0) memory().giveBack(head_, bytesFor(capacity()));
    }

    void swap(ThinStorage& other) noexcept { std::swap(head_, other.head_); }

private:
    static std::size_t bytesFor(int count) {
        const std::size_t bytes = sizeof(ListHead) + sizeof(T) * static_cast<std::size_t>(count);
        return (bytes + Memory::kGrain - 1) / Memory::kGrain * Memory::kGrain;
    }

    ListHead* head_;
};

template <class T>
using ThinList = Sequence<T, ThinStorage<T>>;

}  // namespace riposte::detail
