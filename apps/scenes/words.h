// Records as a person reads them.
#pragma once

#include "scenes/record.h"

namespace riposte::scenes {

// sentences.cpp

/// What an event's row says beyond its time, actor, target and action.
std::string detailsOf(const Record& record);

// explanations.cpp

/// A sentence or two for each `explain` record: what happened, and what to change.
std::vector<std::string> explanationsOf(std::span<const Record> records);

}  // namespace riposte::scenes
