// What forecasts actors and finds contacts, once for each thread that the host lends.
#pragma once

#include "combat/beat/forecaster.h"
#include "combat/beat/screen.h"
#include "combat/beat/sweeper.h"

namespace riposte::detail {

/// It changes nothing in the world but the actors and strikes that it is given.
struct Worker {
    Worker(Allocator* allocator, Simd simd, OutlineCache& cache)
        : memory(allocator),
          forecaster(memory),
          outlines(cache),
          screen(memory, simd, outlines),
          asks(memory),
          sweeper(memory, simd, outlines),
          putOff(memory) {}

    /// In all that one task uses and leaves. What adds up over a beat is sized by the beat's total.
    void matchRoom(const Worker& other) {
        forecaster.ghost.matchRoom(other.forecaster.ghost);
        matchRooms(*this, other, &Worker::screen, &Worker::asks, &Worker::sweeper);
    }

    Memory memory;  ///< Its own, so that a failure is noted without a lock.
    Forecaster forecaster;
    OutlineFinder outlines;
    Screen screen;
    Array<Ask> asks;
    Sweeper sweeper;
    Array<int> putOff;  ///< Lots of strikes that need an outline which nobody has made yet.
};

class Crew {
public:
    Crew(Memory& memory, Simd simd, OutlineCache& outlines)
        : memory_(&memory),
          simd_(simd),
          outlines_(&outlines),
          first_(memory.allocator, simd, outlines),
          others_(memory) {}
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() {
        for (Worker* worker : others_) {
            std::destroy_at(worker);
            memory_->release(worker, sizeof(Worker));
        }
    }

    bool hire(int count) {
        while (others_.size() + 1 < count) {
            void* room = others_.reserveMore(1) ? memory_->allocate(sizeof(Worker)) : nullptr;
            if (!room) return false;
            others_.push(new (room) Worker(memory_->allocator, simd_, *outlines_));
        }
        return true;
    }
    /// Any worker may get any task, so one that a warmed-up world has seen must fit them all.
    void evenOut() {
        bool grew = first_.memory.grew;
        for (const Worker* worker : others_) grew |= worker->memory.grew;
        if (!grew) return;
        for (const Worker* worker : others_) first_.matchRoom(*worker);
        for (Worker* worker : others_) worker->matchRoom(first_);
        for (int i = 0; i <= others_.size(); ++i) {
            Memory& memory = (*this)[i].memory;
            memory_->failed |= std::exchange(memory.failed, false);
            memory.grew = false;
        }
    }
    /// The first is always there, and does all that is done on the stepping thread.
    Worker& operator[](int index) { return index == 0 ? first_ : *others_[index - 1]; }

private:
    Memory* memory_;
    Simd simd_;
    OutlineCache* outlines_;
    Worker first_;
    Array<Worker*> others_;
};

}  // namespace riposte::detail
