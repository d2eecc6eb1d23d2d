// Runs a fight in a World, through the public API alone.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "property/fight.h"
#include "property/random.h"
#include "riposte/library.h"

namespace riposte::property {

/// A hit or a spark.
struct Contact {
    std::size_t target = 0;
    std::string hurtbox;
    double time = 0;
    Vector point;
    Vector normal;
    Vector velocity;
};

struct Report {
    std::string error;  ///< Of the first call that failed.
    std::vector<Contact> contacts;
    std::vector<std::string> warnings;
    std::uint64_t hash = 0;
};

Result<Library> libraryOf(const Fight& fight);

/// The times at which steps end, steady or not, the last at the fight's end. With a host, each is
/// one of its frames.
std::vector<double> randomSteps(Random& random, const Fight& fight);

Report play(const Library& library, const Fight& fight, const std::vector<double>& stepEnds,
            std::string_view simd);

}  // namespace riposte::property
