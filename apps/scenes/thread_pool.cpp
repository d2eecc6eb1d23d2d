#include "scenes/thread_pool.h"

namespace riposte::scenes {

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
    next_ = done_ = 0;
    started_.notify_all();
    work(lock);
    finished_.wait(lock, [this] { return done_ >= count_; });
}

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        work(lock);
        started_.wait(lock, [this] { return stopping_ || next_ < count_; });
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
