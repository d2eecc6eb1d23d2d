#include "load/assets.h"

#include <algorithm>

#include "load/gltf/gltf.h"
#include "load/toml/fields.h"
#include "math/names.h"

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
    std::string stem;
    Gltf gltf;
    std::shared_ptr<const Model> model;
    std::string mesh;
};

Assets::Assets(Files& files) : files_(files) {}
Assets::~Assets() = default;

template <class Work>
auto Assets::withEntry(const Node& path, Work work) {
    if (valueOf<std::string>(path).empty()) path.fail(path.label() + " must name a file");
    const std::string file = files_.resolve(*path.file, path.text);
    return within(path.where() + ": model " + inQuotes(file), [&] {
        std::unique_ptr<Entry>& entry = entries_[files_.identity(file)];
        if (!entry) entry = std::make_unique<Entry>(Entry{stemOf(file), parseGltf(files_, file)});
        return work(*entry);
    });
}

std::shared_ptr<const Model> Assets::model(const Node& path) {
    return withEntry(path, [](Entry& entry) {
        if (!entry.model) entry.model = std::make_shared<const Model>(modelOf(entry.gltf));
        return entry.model;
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
            if (hasClip(rig, added.name)) added.name = entry.stem + "/" + added.name;
            if (hasClip(rig, added.name)) {
                throw Fault("the rig has a clip " + inQuotes(added.name) + " already");
            }
            rig.clips.push_back(std::move(added));
        }
        if (!joined) throw Fault("none of the bones that it animates has a name that the rig has");
    });
}

std::vector<SocketDef> Assets::sockets(const Node& path) {
    return withEntry(path, [](const Entry& entry) { return socketsOf(entry.gltf); });
}

std::string Assets::addMesh(const Node& path, std::map<std::string, MeshDef>& meshes) {
    return withEntry(path, [&](Entry& entry) {
        if (!entry.mesh.empty()) return entry.mesh;
        // Not the path, which would make the library's fingerprint depend on the working folder.
        entry.mesh = entry.stem;
        for (int copy = 2; meshes.contains(entry.mesh); ++copy) {
            entry.mesh = entry.stem + "#" + std::to_string(copy);
        }
        meshes[entry.mesh] = meshOf(entry.gltf);
        return entry.mesh;
    });
}

}  // namespace riposte::detail
