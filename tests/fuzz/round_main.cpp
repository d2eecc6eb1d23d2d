// The seeded round for any compiler: riposte-fuzz-round TARGET.
#include "fuzz/target.h"

int main(int argc, char** argv) {
    using namespace riposte::fuzz;
    playRound(targetNamed(argc > 1 ? argv[1] : ""));
}
