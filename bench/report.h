#pragma once

#include "measure.h"

namespace riposte::bench {

/// One line for each entry.
void printJson(const Case& wanted, const CaseResult& result);

void printTableHead(const std::string& simd);
void printTableRows(const Case& wanted, const CaseResult& result);

}  // namespace riposte::bench
