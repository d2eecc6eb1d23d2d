// A scene's expectations against a run's events.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenes/record.h"

namespace riposte::scenes {

/// The scene's expectations with every name in its own letter case. An event, field or name that
/// does not exist is a failure at its line, since with `count = 0` it would hold for ever.
Result<std::vector<Expectation>> resolveExpectations(const Scene& scene);

/// Whether any is about `explain` events, which a run gives only when asked.
bool needsExplanations(std::span<const Expectation> expectations);

struct Miss {
    std::string summary;  ///< "file:line: expected 1 ..., found 0".
    /// The events that matched, or those that came nearest and how they differ.
    std::vector<std::string> evidence;
};

/// None if the resolved expectation holds.
std::optional<Miss> check(const Expectation& expectation, std::span<const Record> records);

}  // namespace riposte::scenes
