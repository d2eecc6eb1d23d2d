// The model files that one load names, each read and converted once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "load/files.h"
#include "load/toml/node.h"
#include "riposte/definitions.h"

namespace riposte::detail {

/// Each function takes the node that holds a file's path, and reports faults at its line.
class Assets {
public:
    /// `cache` may be null.
    Assets(Files& files, std::shared_ptr<ModelCache> cache);
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;
    ~Assets();

    std::shared_ptr<const Model> model(const Node& path);
    /// Adds the file's clips to `rig`, joined by bone name.
    void addClips(const Node& path, Model& rig);
    std::vector<SocketDef> sockets(const Node& path);
    /// Adds the file's triangles to `meshes` unless they are there, and returns their name.
    std::string addMesh(const Node& path, std::map<std::string, MeshDef>& meshes);

private:
    struct Entry;
    template <class Work>
    auto withEntry(const Node& path, Work work);

    Files& files_;
    std::shared_ptr<ModelCache> cache_;
    std::map<std::string, std::unique_ptr<Entry>> entries_;
};

}  // namespace riposte::detail
