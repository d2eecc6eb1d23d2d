#include "scenes/thread_pool.h"

#include <chrono>

namespace riposte::scenes {
namespace {

/// A step forks several times in quick succession, and waking a thread that sleeps takes about as
/// long as the shortest of those jobs. So, as in a game's job system, a thread stays up a while.
template <class Test>
void await(std::unique_lock<std::mutex>& lock, std::condition_variable& signal, Test ready) {
    constexpr std::chrono::microseconds kStaysUp(500);
    lock.unlock();
    const auto bedtime = std::chrono::steady_clock::now() + kStaysUp;
    while (!(ready() && lock.try_lock()) && std::chrono::steady_clock::now() < bedtime)
        std::this_thread::yield();
    if (!lock) lock.lock();
    signal.wait(lock, ready);
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
    try {
        for (int i = 1; i < threads; ++i) workers_.emplace_back([this] { serve(); });
    } catch (...) {
        stop();
        throw;
    }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::run(int count, Job job, void* context) {
    std::unique_lock lock(mutex_);
    job_ = job;
    context_ = context;
    count_ = count;
    next_ = 0;
    done_ = 0;
    started_.notify_all();
    work(lock);
    await(lock, finished_, [this] { return done_ >= count_; });
}

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        work(lock);
        await(lock, started_, [this] { return stopping_ || next_ < count_; });
    }
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
        const int index = next_++;
        lock.unlock();
        job_(context_, index);
        lock.lock();
        if (++done_ == count_) finished_.notify_one();
    }
}

void ThreadPool::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    started_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

}  // namespace riposte::scenes
