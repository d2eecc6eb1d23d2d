// What calls give back. Lists are copied out of the core, so they last however it changes, and
// their text ends in a zero.
#pragma once

#include <cstring>
#include <set>

#include "arguments.h"

namespace riposte::c {

/// One block for a list and all that it points to. It grows, and never shrinks.
class Shelf {
public:
    Shelf() = default;
    Shelf(const Shelf&) = delete;
    Shelf& operator=(const Shelf&) = delete;
    ~Shelf();

    /// Runs `write`, which takes room here; and if there was too little, grows and runs it again.
    template <class Write>
    void fill(Allocator& allocator, Write write) {
        used_ = 0;
        write();
        if (used_ <= capacity_) return;
        grow(allocator);
        write();
    }

    /// Null if it does not fit.
    std::byte* take(std::size_t bytes, std::size_t alignment);
    const void* copy(const void* from, std::size_t bytes);
    const char* text(std::string_view text);

    /// Lays out convert(item) for each item, cut to `stride` bytes.
    template <class Item, class Items, class Convert>
    const Item* items(const Items& all, std::size_t stride, Convert convert) {
        std::byte* first = take(all.size() * stride, alignof(Item));
        for (std::size_t i = 0; i < all.size(); ++i) {
            const Item item = convert(all[i]);
            if (first) std::memcpy(first + i * stride, &item, stride);
        }
        return reinterpret_cast<const Item*>(first);
    }

private:
    void grow(Allocator& allocator);

    Allocator* allocator_ = nullptr;
    std::byte* block_ = nullptr;
    std::size_t capacity_ = 0;
    std::size_t used_ = 0;
};

rp_event exported(const Event& event, Shelf& shelf);
rp_event exported(const NetEvent& news, Shelf& shelf);
rp_debug_shape exported(const DebugShape& shape, Shelf& shelf);
rp_explanation exported(const Explanation& explanation, Shelf& shelf);
rp_notice exported(const Notice& notice, Shelf& shelf);
rp_datagram exported(const Datagram& datagram, Shelf& shelf);
rp_lunge_comparison exported(const LungeComparison& comparison, Shelf& shelf);
inline rp_actor_id exported(ActorId actor, Shelf& /*shelf*/) { return twin(actor); }
inline const char* exported(const std::string& text, Shelf& shelf) { return shelf.text(text); }
inline double exported(double number, Shelf& /*shelf*/) { return number; }
inline std::int32_t exported(int number, Shelf& /*shelf*/) { return number; }

/// Where a call is to give a list. Making one checks the caller's arguments.
template <class Item>
class ListOut {
public:
    ListOut(const Item** items, std::size_t* count, std::size_t itemSize = sizeof(Item))
        : items_(required(items, "the list's pointer")),
          count_(required(count, "count")),
          itemSize_(itemSize) {
        checkSize(itemSize, sizeof(Item), alignof(Item), "item_size");
    }

    template <class Items>
    void give(const Items& all, Shelf& shelf, Allocator& allocator) const {
        const Item* first = nullptr;
        shelf.fill(allocator, [&] {
            first = shelf.items<Item>(all, itemSize_,
                                      [&](const auto& item) { return exported(item, shelf); });
        });
        items_ = first;
        count_ = all.size();
    }

    template <class Items>
    Status give(const Result<Items>& all, Shelf& shelf, Allocator& allocator) const {
        if (all) give(*all, shelf, allocator);
        return all.status();
    }

private:
    const Item*& items_;
    std::size_t& count_;
    std::size_t itemSize_;
};

/// Where a call is to give one struct, of which the caller's release may know only the start.
template <class Item>
class ItemOut {
public:
    ItemOut(Item* item, std::size_t size, const char* name)
        : item_(&required(item, name)), size_(size) {
        checkSize(size, sizeof(Item), alignof(Item), "size");
    }
    void give(const Item& item) const { std::memcpy(item_, &item, size_); }

private:
    Item* item_;
    std::size_t size_;
};

/// Lasting copies of a library's names, of which there are only so many.
class Names {
public:
    const char* keep(std::string_view name);

private:
    std::set<std::string, std::less<>> names_;
};

rp_actor_state exported(const ActorState& state, Names& names);
rp_sighting exported(const Sighting& sighting, Names& names);
rp_link_stats exported(const LinkStats& stats);

}  // namespace riposte::c
