// The input is a row of calls to the C API, most of them plausible.
#include "fuzz/c_api/host.h"
#include "fuzz/mutations.h"

namespace riposte::fuzz {
namespace c_api {
namespace {

bool run(std::string_view input) {
    constexpr int kMostCalls = 200;
    Host host(input);
    host.library = sharedLibrary();
    if (host.choose.oneIn(8)) createLibrary(host);
    createWorld(host, host.worlds[0]);
    for (int i = 0; i < 4; ++i) spawn(host);
    for (int i = 0; i < kMostCalls && !host.choose.spent(); ++i) {
        host.choose.among({step,           step,        step,      step,          step,
                           giveInput,      giveInput,   giveInput, giveInput,     giveInput,
                           giveInput,      giveInput,   giveInput, givePoses,     givePoses,
                           askQuestion,    askQuestion, spawn,     saveOrRestore, useNetwork,
                           createOrDestroy})(host);
    }
    return host.hits > 0;
}

}  // namespace
}  // namespace c_api

const Target kCApi{"c_api", c_api::run, [] { return randomChoices(800); }, mutateChoices, 400};

}  // namespace riposte::fuzz
