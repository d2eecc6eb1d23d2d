#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "riposte/host.h"

namespace riposte::support {

/// Real threads that take the jobs from last to first.
class Threads : public JobSystem {
public:
    explicit Threads(int count) : count_(count) {}

    [[nodiscard]] int threads() const override { return count_; }

    void run(int count, Job job, void* context) override {
        jobsRun_ += count;
        std::atomic<int> left = count;
        const auto work = [&] {
            for (int index = --left; index >= 0; index = --left) job(context, index);
        };
        std::vector<std::thread> workers(count_);
        for (std::thread& worker : workers) worker = std::thread(work);
        for (std::thread& worker : workers) worker.join();
    }

    [[nodiscard]] int jobsRun() const { return jobsRun_; }

private:
    int count_;
    int jobsRun_ = 0;
};

}  // namespace riposte::support
