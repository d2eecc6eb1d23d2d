#include "load/assets.h"

#include <algorithm>
#include <optional>

#include "load/gltf/gltf.h"
#include "load/toml/fields.h"
#include "math/names.h"

namespace riposte {

struct ModelCache {
    /// Each part is made when it is first asked for.
    struct Parts {
        std::shared_ptr<const Model> model;
        std::optional<std::vector<SocketDef>> sockets;
        std::optional<MeshDef> mesh;
    };
    std::map<std::string, Parts> files;  ///< By Files::identity.
};

std::shared_ptr<ModelCache> makeModelCache() { return std::make_shared<ModelCache>(); }

}  // namespace riposte

namespace riposte::detail {
namespace {

bool hasClip(const Model& model, const std::string& name) {
    return std::ranges::find(model.clips, name, &Clip::name) != model.clips.end();
}

/// Channels of bones that the rig lacks are left out.
Clip retarget(const Clip& clip, const std::vector<int>& boneInRig) {
    Clip joined{clip.name};
    for (const Channel& channel : clip.channels) {
        if (boneInRig[channel.bone] == kNone) continue;
        joined.channels.push_back(channel);
        joined.channels.back().bone = boneInRig[channel.bone];
    }
    return joined;
}

/// Nodes may share a name. The second of that name in `source` is then the second in `rig`.
std::vector<int> matchBones(const Model& source, const Model& rig) {
    std::multimap<std::string_view, int> unmatched;
    for (std::size_t i = 0; i < rig.bones.size(); ++i) {
        unmatched.emplace(rig.bones[i].name, static_cast<int>(i));
    }
    const auto take = [&](std::string_view name) {
        const auto first = unmatched.lower_bound(name);
        if (first == unmatched.end() || first->first != name) return kNone;
        return unmatched.extract(first).mapped();
    };
    std::vector<int> matches;
    matches.reserve(source.bones.size());
    for (const Bone& bone : source.bones) matches.push_back(take(bone.name));
    for (std::size_t i = 0; i < matches.size(); ++i) {
        if (matches[i] != kNone) continue;
        const int inOtherCase = findName(rig.bones, source.bones[i].name);
        if (inOtherCase != kNone) matches[i] = take(rig.bones[inOtherCase].name);
    }
    return matches;
}

}  // namespace

struct Assets::Entry {
    std::string file;
    ModelCache::Parts& parts;
    std::optional<Gltf> parsed;
    std::string mesh;

    const Gltf& gltf(Files& files) {
        if (!parsed) parsed.emplace(parseGltf(files, file));
        return *parsed;
    }
};

Assets::Assets(Files& files, std::shared_ptr<ModelCache> cache)
    : files_(files), cache_(cache ? std::move(cache) : makeModelCache()) {}
Assets::~Assets() = default;

template <class Work>
auto Assets::withEntry(const Node& path, Work work) {
    if (valueOf<std::string>(path).empty()) path.fail(path.label() + " must name a file");
    const std::string file = files_.resolve(*path.file, path.text);
    return within(path.where() + ": model " + inQuotes(file), [&] {
        const std::string identity = files_.identity(file);
        std::unique_ptr<Entry>& entry = entries_[identity];
        if (!entry) entry = std::make_unique<Entry>(Entry{file, cache_->files[identity]});
        return work(*entry);
    });
}

std::shared_ptr<const Model> Assets::model(const Node& path) {
    return withEntry(path, [&](Entry& entry) {
        std::shared_ptr<const Model>& kept = entry.parts.model;
        if (!kept) kept = std::make_shared<const Model>(modelOf(entry.gltf(files_)));
        return kept;
    });
}

void Assets::addClips(const Node& path, Model& rig) {
    const std::shared_ptr<const Model> source = model(path);
    withEntry(path, [&](const Entry& entry) {
        if (source->clips.empty()) throw Fault("it has no clips");
        const std::vector<int> boneInRig = matchBones(*source, rig);
        bool joined = false;
        for (const Clip& clip : source->clips) {
            Clip added = retarget(clip, boneInRig);
            joined = joined || !added.channels.empty();
            // Exporters give every file's clip one name, such as "Take 001".
            if (hasClip(rig, added.name)) added.name = stemOf(entry.file) + "/" + added.name;
            if (hasClip(rig, added.name)) {
                throw Fault("the rig has a clip " + inQuotes(added.name) + " already");
            }
            rig.clips.push_back(std::move(added));
        }
        if (!joined) throw Fault("none of the bones that it animates has a name that the rig has");
    });
}

std::vector<SocketDef> Assets::sockets(const Node& path) {
    return withEntry(path, [&](Entry& entry) {
        if (!entry.parts.sockets) entry.parts.sockets = socketsOf(entry.gltf(files_));
        return *entry.parts.sockets;
    });
}

std::string Assets::addMesh(const Node& path, std::map<std::string, MeshDef>& meshes) {
    return withEntry(path, [&](Entry& entry) {
        if (!entry.mesh.empty()) return entry.mesh;
        // Not the path, which would make the library's fingerprint depend on the working folder.
        entry.mesh = stemOf(entry.file);
        for (int copy = 2; meshes.contains(entry.mesh); ++copy) {
            entry.mesh = stemOf(entry.file) + "#" + std::to_string(copy);
        }
        if (!entry.parts.mesh) entry.parts.mesh = meshOf(entry.gltf(files_));
        meshes[entry.mesh] = *entry.parts.mesh;
        return entry.mesh;
    });
}

}  // namespace riposte::detail
