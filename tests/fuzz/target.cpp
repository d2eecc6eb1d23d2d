#include "fuzz/target.h"

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "fuzz/invariants.h"
#include "fuzz/project_files.h"

namespace riposte::fuzz {

const Target& targetNamed(std::string_view name) {
    std::string names;
    for (const Target* target :
         {&kCombat, &kGltf, &kSnapshot, &kRecording, &kServer, &kClient, &kCApi}) {
        if (target->name == name) return *target;
        names.append(" ").append(target->name);
    }
    std::fprintf(stderr, "There is no target \"%s\". There are:%s\n", std::string(name).c_str(),
                 names.c_str());
    std::exit(2);
}

void playRound(const Target& target, bool isShort) {
    const std::string name(target.name);
    const std::string running = name + ".input";
    const auto run = [&](const std::string& input) {
        std::ofstream(running, std::ios::binary) << input;
        return target.run(input);
    };
    const Inputs finds = projectFiles("tests/fuzz/finds/" + name, "");
    for (const std::string& find : finds) run(find);

    const Inputs seeds = target.seeds();
    Dice dice(1);
    const int runs = target.runsInRound / (isShort ? 3 : 1);
    int deep = 0;
    for (int i = 0; i < runs; ++i) {
        std::string input = seeds[dice.below(seeds.size())];
        for (std::size_t count = 1 + dice.below(3); count > 0; --count)
            target.mutate(input, seeds[dice.below(seeds.size())], dice);
        deep += run(input) ? 1 : 0;
    }
    std::filesystem::remove(running);
    std::printf("%s: %zu kept finds, and %d mutations of which %d got deep\n", name.c_str(),
                finds.size(), runs, deep);
    require(deep >= runs / 20, "a twentieth of the mutations get deep");
}

}  // namespace riposte::fuzz
