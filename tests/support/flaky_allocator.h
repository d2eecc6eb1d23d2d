#pragma once

#include <gtest/gtest.h>

#include <map>

#include "riposte/host.h"

namespace riposte::support {

/// Refuses the allocations numbered from `first` to `last`, and keeps account of the others.
class FlakyAllocator : public Allocator {
public:
    FlakyAllocator() = default;
    FlakyAllocator(int first, int last) : first_(first), last_(last) {}

    /// From now on it grants `granted` allocations, refuses one, and grants the rest.
    void refuseAfter(int granted) { first_ = last_ = calls_ + granted; }
    void refuseNone() { first_ = last_ = -1; }
    /// Whether the refusal that was last asked for has come.
    [[nodiscard]] bool hasRefused() const { return first_ >= 0 && calls_ > first_; }

    void* allocate(std::size_t bytes) override {
        const int number = calls_++;
        if (number >= first_ && number <= last_) return nullptr;
        void* block = ::operator new(bytes);
        live_[block] = bytes;
        return block;
    }

    void release(void* block, std::size_t bytes) override {
        const auto found = live_.find(block);
        ASSERT_TRUE(found != live_.end()) << "Released twice, or never allocated.";
        EXPECT_EQ(found->second, bytes);
        live_.erase(found);
        ::operator delete(block);
    }

    [[nodiscard]] int calls() const { return calls_; }
    [[nodiscard]] std::size_t liveBlocks() const { return live_.size(); }

private:
    int first_ = -1;
    int last_ = -1;
    int calls_ = 0;
    std::map<void*, std::size_t> live_;
};

}  // namespace riposte::support
