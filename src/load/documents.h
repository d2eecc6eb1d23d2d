// A TOML file and all that it includes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "load/files.h"
#include "load/toml/node.h"

namespace riposte::detail {

/// Each file once, and after those that it includes, so the last is `path` itself.
std::vector<Node> readDocuments(Files& files, const std::string& path);

/// The node at the longest prefix of a Status::field that any document has.
const Node& nodeAt(std::span<const Node> documents, std::span<const std::string> field);

}  // namespace riposte::detail
