// The seeded round for any compiler: riposte-fuzz-round TARGET [--short].
#include "fuzz/target.h"

int main(int argc, char** argv) {
    using namespace riposte::fuzz;
    playRound(targetNamed(argc > 1 ? argv[1] : ""),
              argc > 2 && std::string_view(argv[2]) == "--short");
}
