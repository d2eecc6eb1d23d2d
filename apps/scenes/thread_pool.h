#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "riposte/host.h"

namespace riposte::scenes {

/// A JobSystem for one world at a time. The thread that calls run is one of its threads.
class ThreadPool final : public JobSystem {
public:
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() override;

    [[nodiscard]] int threads() const override { return static_cast<int>(workers_.size()) + 1; }
    void run(int count, Job job, void* context) override;
    /// As run, for anything that can be called with an index.
    template <class Work>
    void runEach(int count, Work work) {
        run(
            count, [](void* all, int index) { (*static_cast<Work*>(all))(index); }, &work);
    }

private:
    void serve();
    /// Runs jobs until none is left to start. The lock is held except during each.
    void work(std::unique_lock<std::mutex>& lock);
    void stop();

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    Job job_ = nullptr;
    void* context_ = nullptr;
    // These change under the lock, and are watched without it.
    std::atomic<int> count_ = 0;
    std::atomic<int> next_ = 0;
    std::atomic<int> done_ = 0;
    std::atomic<bool> stopping_ = false;
    std::vector<std::thread> workers_;
};

}  // namespace riposte::scenes
