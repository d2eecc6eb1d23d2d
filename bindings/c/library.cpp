// Models and libraries, from code, from text and from files.
#include "definitions.h"
#include "glb.h"
#include "objects.h"
#include "riposte/load.h"
#include "riposte/scene.h"
#include "riposte/shake.h"

namespace riposte::c {
namespace {

template <class Value>
struct Holder : Object {
    explicit Holder(Value held) : value(std::move(held)) {}
    Value value;
};

rp_model* enterModel(std::shared_ptr<const Model> model) {
    using ModelObject = Holder<std::shared_ptr<const Model>>;
    return pointerOf<rp_model>(enter(Kind::model, std::make_shared<ModelObject>(std::move(model))));
}

LoadOptions optionsFor(const rp_file_reader* reader) {
    if (!reader) return {.read = readFile, .readsDisk = true};
    if (!reader->read) refuse("a file reader needs read");
    return {.read = [host = *reader](const std::string& path) -> Result<std::string> {
        const void* bytes = nullptr;
        std::size_t count = 0;
        Mishap mishap;
        bool found = false;
        mishap.run([&] { found = host.read(host.user, path.c_str(), &bytes, &count) != 0; });
        if (mishap.threw) return Status{ErrorCode::badFile, "the reader threw an exception"};
        if (!found) return Status{ErrorCode::badFile, "the reader has no such file"};
        if (count > kMostBytes) return Status{ErrorCode::limit, "it is larger than 1 GiB"};
        if (count == 0) return std::string();
        if (!bytes) return Status{ErrorCode::badFile, "the reader gave a size but no bytes"};
        return std::string(static_cast<const char*>(bytes), count);
    }};
}

Result<Library> loadFile(const rp_library_def& def) {
    const LoadOptions elsewhere = optionsFor(def.reader);
    const std::string path = def.path ? def.path : "text";
    std::map<std::string, std::string> given;
    if (def.text) given[resolvePath("", path, elsewhere)] = def.text;
    for (const rp_model_file& file : listOf(def.models, def.model_count, "models")) {
        const std::string name(textOf(file.path, "a model's path"));
        if (!given.emplace(resolvePath(path, name, elsewhere), glbOf(*modelOf(file.model))).second)
            refuse("models has " + inQuotes(name) + " twice");
    }
    const auto read = [&](const std::string& asked) -> Result<std::string> {
        const auto found = given.find(asked);
        return found != given.end() ? found->second : elsewhere.read(asked);
    };
    return loadCombat(path, {.read = read, .readsDisk = elsewhere.readsDisk});
}

bool definesInCode(const rp_library_def& def) {
    return def.world || def.limits ||
           (def.rig_count | def.weapon_count | def.action_count | def.profile_count |
            def.targeting_count | def.shake_count | def.mesh_count) != 0;
}

Result<Library> build(const rp_library_def& def) {
    CombatDef combat;
    if (def.path || def.text) {
        Result<Library> loaded = loadFile(def);
        if (!loaded || !definesInCode(def)) return loaded;
        combat = loaded->def();
    } else if (def.model_count > 0) {
        refuse("models stand for files that TOML names, but there is neither a path nor text");
    }
    addDefinitions(def, combat);
    return Library::build(std::move(combat));
}

template <class Item>
const Item& itemAt(const std::vector<Item>& items, std::int32_t index, const char* name) {
    return items[inRange(index, static_cast<std::int32_t>(items.size()) - 1, name)];
}

}  // namespace

std::shared_ptr<const Model> modelOf(rp_model* model) {
    const auto object = share(Kind::model, handleOf(model));
    return static_cast<const Holder<std::shared_ptr<const Model>>&>(*object).value;
}

Library libraryOf(rp_library* library) {
    const auto object = share(Kind::library, handleOf(library));
    return static_cast<const Holder<Library>&>(*object).value;
}

}  // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

rp_result rp_model_create(const rp_model_def* def, rp_model** model) {
    return guarded([&] {
        rp_model*& out = required(model, "model");
        Model made = convert(requiredDef(def, "def"));
        Status status = validateModel(made);
        if (status) out = enterModel(std::make_shared<const Model>(std::move(made)));
        return status;
    });
}

rp_result rp_model_load(const char* path, const rp_file_reader* reader, rp_model** model) {
    return guarded([&] {
        rp_model*& out = required(model, "model");
        Result<Model> loaded = loadModel(std::string(textOf(path, "path")), optionsFor(reader));
        if (loaded) out = enterModel(std::make_shared<const Model>(std::move(*loaded)));
        return loaded.status();
    });
}

rp_result rp_model_destroy(rp_model* model) {
    return model ? guarded([&] { withdraw(Kind::model, handleOf(model)); }) : RP_OK;
}

rp_result rp_model_bone_count(rp_model* model, int32_t* count) {
    return guarded([&] {
        required(count, "count") = static_cast<std::int32_t>(modelOf(model)->bones.size());
    });
}

rp_result rp_model_bone(rp_model* model, int32_t index, rp_bone_info* bone, size_t size) {
    return guarded([&] {
        const auto held = modelOf(model);
        const Bone& found = itemAt(held->bones, index, "the bone's index");
        ItemOut(bone, size, "bone").give({found.name.c_str(), found.parent, twin(found.rest)});
    });
}

rp_result rp_model_clip_count(rp_model* model, int32_t* count) {
    return guarded([&] {
        required(count, "count") = static_cast<std::int32_t>(modelOf(model)->clips.size());
    });
}

rp_result rp_model_clip(rp_model* model, int32_t index, rp_clip_info* clip, size_t size) {
    return guarded([&] {
        const auto held = modelOf(model);
        const Clip& found = itemAt(held->clips, index, "the clip's index");
        ItemOut(clip, size, "clip").give({found.name.c_str(), clipLength(found)});
    });
}

rp_result rp_model_sample(rp_model* model, int32_t clip, double seconds, rp_space space,
                          rp_transform* bones, size_t bone_count) {
    return guarded([&] {
        const auto held = modelOf(model);
        const std::span<Transform> pose = twins(bones, bone_count, "bones");
        const Space wanted = enumOf(space, Space::model, "space");
        const Status status = sampleClip(*held, itemAt(held->clips, clip, "the clip's index"),
                                         finite(seconds, "seconds"), pose);
        return status && wanted == Space::model ? toModelSpace(*held, pose) : status;
    });
}

rp_result rp_library_create(const rp_library_def* def, rp_library** library) {
    return guarded([&] {
        rp_library*& out = required(library, "library");
        const Result<Library> built = build(requiredDef(def, "def"));
        if (built) {
            out = pointerOf<rp_library>(
                enter(Kind::library, std::make_shared<Holder<Library>>(*built)));
        }
        return built.status();
    });
}

rp_result rp_library_load(const char* path, rp_library** library) {
    if (!path) return guarded([] { refuse("path is null"); });
    const rp_library_def def{.struct_size = sizeof def, .path = path};
    return rp_library_create(&def, library);
}

rp_result rp_library_destroy(rp_library* library) {
    return library ? guarded([&] { withdraw(Kind::library, handleOf(library)); }) : RP_OK;
}

rp_result rp_library_fingerprint(rp_library* library, uint64_t* fingerprint) {
    return guarded(
        [&] { required(fingerprint, "fingerprint") = libraryOf(library).fingerprint(); });
}

rp_result rp_library_settings(rp_library* library, rp_world_settings* settings) {
    return guarded([&] {
        rp_world_settings found = settingsOf(libraryOf(library).def().world);
        found.struct_size = requiredDef(settings, "settings").struct_size;
        std::memcpy(settings, &found, found.struct_size);
    });
}

rp_result rp_library_rig_model(rp_library* library, const char* rig, rp_model** model) {
    return guarded([&] {
        const Library held = libraryOf(library);
        rp_model*& out = required(model, "model");
        std::vector<std::string_view> names;
        for (const auto& [name, def] : held.def().rigs) names.push_back(name);
        const Result<std::string> name = resolveName("rig", textOf(rig, "rig"), names);
        if (!name) return name.status();
        const std::shared_ptr<const Model>& found = held.def().rigs.at(*name).model;
        out = enterModel(found ? found : std::make_shared<const Model>());
        return Status();
    });
}

rp_result rp_library_shake_offset(rp_library* library, const char* shake, double seconds,
                                  rp_shake_offset* offset) {
    return guarded([&] {
        const Library held = libraryOf(library);
        const ShakeDef* def = held.shake(textOf(shake, "shake"));
        if (!def) refuse("unknown shake " + inQuotes(shake), RP_ERROR_UNKNOWN_NAME);
        const ShakeOffset o = shakeOffset(*def, finite(seconds, "seconds"));
        required(offset, "offset") = {o.pitch, o.yaw, o.roll, o.fov, o.forward, o.side, o.up};
    });
}
