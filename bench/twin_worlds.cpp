// Two worlds that share nothing, each on a thread of its own: the most that two threads can give.
#include <array>

#include "engine.h"
#include "scenes/thread_pool.h"

namespace riposte::bench {
namespace {

class TwinWorlds final : public Engine {
public:
    TwinWorlds(const Battle& battle, EngineOptions options) {
        options.threads = 1;
        for (Twin& twin : twins_) twin.engine = makeRiposte(battle, options);
    }

    /// The second's, as the hits are the first's, so that both are checked.
    [[nodiscard]] std::optional<std::uint64_t> hash() const override {
        return twins_[1].engine->hash();
    }

    void step(const StepInput& input, std::vector<Hit>& hits) override {
        input_ = &input;
        pool_.runEach(kWorlds, [this](int index) { stepOne(index); });
        for (const Twin& twin : twins_) {
            if (twin.fault) std::rethrow_exception(twin.fault);
        }
        hits.insert(hits.end(), twins_[0].hits.begin(), twins_[0].hits.end());
    }

private:
    static constexpr int kWorlds = 2;

    struct Twin {
        std::unique_ptr<Engine> engine;
        std::vector<Hit> hits;
        std::exception_ptr fault;
    };

    void stepOne(int index) {
        Twin& twin = twins_.at(index);
        twin.hits.clear();
        try {
            twin.engine->step(*input_, twin.hits);
        } catch (...) {
            twin.fault = std::current_exception();
        }
    }

    scenes::ThreadPool pool_{kWorlds};
    std::array<Twin, kWorlds> twins_;
    const StepInput* input_ = nullptr;
};

}  // namespace

std::unique_ptr<Engine> makeTwinWorlds(const Battle& battle, const EngineOptions& options) {
    return std::make_unique<TwinWorlds>(battle, options);
}

}  // namespace riposte::bench
