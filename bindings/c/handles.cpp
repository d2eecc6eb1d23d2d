#include "handles.h"

#include <array>
#include <atomic>
#include <mutex>
#include <utility>

namespace riposte::c {
namespace {

// From the lowest bit: claimed (never set in a handle), kind, slot, generation.
constexpr Handle kClaimed = 1;
constexpr int kKindBits = 3;
constexpr int kSlotBits = sizeof(Handle) >= 8 ? 20 : 16;
constexpr Handle kSlots = Handle{1} << kSlotBits;
constexpr Handle kGeneration = kSlots << (1 + kKindBits);
constexpr Handle kSlotsInPage = 256;

/// A cache line each, so that worlds on different threads share none.
struct alignas(64) Slot {
    std::atomic<Handle> holder;  ///< The live handle, with kClaimed during a call; or 0.
    std::shared_ptr<Object> object;
    Handle generation = 0;  ///< In its place in a handle.
    Handle nextFree = 0;
};
static_assert(std::atomic<Handle>::is_always_lock_free);

/// Pages never move and are never freed, so a slot can be read without the lock, and a handle can
/// be destroyed at any point of a program's exit.
std::array<std::atomic<Slot*>, kSlots / kSlotsInPage> pages;
std::mutex tableLock;
Handle slotsUsed = 0;
Handle firstFree = kSlots;

Handle indexOf(Handle handle) { return handle >> (1 + kKindBits) & (kSlots - 1); }
Kind kindOf(Handle handle) { return static_cast<Kind>(handle >> 1 & ((1 << kKindBits) - 1)); }

Slot* slotAt(Handle index) {
    Slot* page = pages[index / kSlotsInPage].load(std::memory_order_acquire);
    return page ? page + index % kSlotsInPage : nullptr;
}

std::string nameOf(Kind kind) {
    constexpr std::array kNames{"model", "library", "world", "server", "client"};
    return kNames[static_cast<std::size_t>(kind) - 1];
}

[[noreturn]] void refuseStale(Kind kind, Handle handle) {
    const std::string name = nameOf(kind);
    refuse("the " + name + "'s handle " +
               (handle == 0              ? "is null"
                : kindOf(handle) != kind ? "is not that of a " + name
                                         : "is stale: it was destroyed, or never was"),
           RP_ERROR_STALE_HANDLE);
}

Slot& slotOf(Kind kind, Handle handle) {
    Slot* slot = slotAt(indexOf(handle));
    if (!slot || kindOf(handle) != kind || (handle & kClaimed) != 0) refuseStale(kind, handle);
    return *slot;
}

Object* claim(Kind kind, Handle handle) {
    Slot& slot = slotOf(kind, handle);
    Handle holder = handle;
    if (slot.holder.compare_exchange_strong(holder, handle | kClaimed, std::memory_order_acquire))
        return slot.object.get();
    if (holder != (handle | kClaimed)) refuseStale(kind, handle);
    refuse("the " + nameOf(kind) +
               " is in use by another call: on another thread, or around this callback",
           RP_ERROR_IN_USE);
}

void release(Handle handle) {
    if (handle != 0) slotAt(indexOf(handle))->holder.store(handle, std::memory_order_release);
}

/// Needs the lock. The object is returned so that it can be destroyed outside it.
std::shared_ptr<Object> vacate(Handle handle) {
    Slot& slot = *slotAt(indexOf(handle));
    slot.holder.store(0, std::memory_order_release);
    // A slot that has run through its generations is not used again.
    if (slot.generation + kGeneration != 0)
        slot.nextFree = std::exchange(firstFree, indexOf(handle));
    return std::move(slot.object);
}

void destroyClaimed(Handle handle) {
    std::shared_ptr<Object> object;
    const std::lock_guard lock(tableLock);
    object = vacate(handle);
}

}  // namespace

Handle enter(Kind kind, std::shared_ptr<Object> object) {
    const std::lock_guard lock(tableLock);
    Handle index = firstFree;
    if (index != kSlots) {
        firstFree = slotAt(index)->nextFree;
    } else {
        if (slotsUsed == kSlots)
            refuse("there are " + std::to_string(kSlots) + " handles already", RP_ERROR_LIMIT);
        if (slotsUsed % kSlotsInPage == 0) pages[slotsUsed / kSlotsInPage] = new Slot[kSlotsInPage];
        index = slotsUsed++;
    }
    Slot& slot = *slotAt(index);
    slot.generation += kGeneration;
    slot.object = std::move(object);
    const Handle handle =
        slot.generation | index << (1 + kKindBits) | static_cast<Handle>(kind) << 1;
    slot.holder.store(handle, std::memory_order_release);
    return handle;
}

std::shared_ptr<const Object> share(Kind kind, Handle handle) {
    const Slot& slot = slotOf(kind, handle);
    const std::lock_guard lock(tableLock);
    if (slot.holder != handle) refuseStale(kind, handle);
    return slot.object;
}

void withdraw(Kind kind, Handle handle) {
    const Slot& slot = slotOf(kind, handle);
    std::shared_ptr<Object> object;
    const std::lock_guard lock(tableLock);
    if (slot.holder != handle) refuseStale(kind, handle);
    object = vacate(handle);
}

Claim::Claim(Kind kind, Handle handle) : handle_(handle), object_(claim(kind, handle)) {
    if (object_->partner == 0) return;
    try {
        claim(kindOf(object_->partner), object_->partner);
        partner_ = object_->partner;
    } catch (...) {
        release(handle);
        throw;
    }
}

Claim::~Claim() {
    release(partner_);
    release(handle_);
}

void Claim::destroy() { destroyClaimed(std::exchange(handle_, 0)); }

bool destroyDependent(Handle handle) {
    Handle holder = handle;
    if (!slotAt(indexOf(handle))->holder.compare_exchange_strong(holder, handle | kClaimed))
        return false;
    destroyClaimed(handle);
    return true;
}

}  // namespace riposte::c
