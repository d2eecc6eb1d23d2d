// riposte-fuzz --TARGET, and then libFuzzer's own arguments, or `--seeds FOLDER` to write the seeds
// there. libFuzzer passes over what starts with two dashes, and hands it on to what it forks.
#include <fstream>

#include "fuzz/target.h"

namespace {

const riposte::fuzz::Target* chosen = nullptr;

void writeSeeds(const std::string& folder) {
    int count = 0;
    for (const std::string& seed : chosen->seeds())
        std::ofstream(folder + "/seed-" + std::to_string(count++), std::ios::binary) << seed;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names.
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    std::vector<std::string> words(*argv, *argv + *argc);
    words.resize(4);
    chosen = &riposte::fuzz::targetNamed(words[1].erase(0, 2));
    if (words[2] != "--seeds") return 0;
    writeSeeds(words[3]);
    std::exit(0);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosen->run({data, size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    static const riposte::fuzz::Inputs kSeeds = chosen->seeds();
    riposte::fuzz::Dice dice(seed);
    if (dice.oneIn(4)) return LLVMFuzzerMutate(data, size, room);
    std::string input(data, size);
    chosen->mutate(input, kSeeds[dice.below(kSeeds.size())], dice);
    return input.copy(data, room);
}
}
// NOLINTEND(readability-identifier-naming)
