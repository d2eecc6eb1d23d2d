// The input is a combat file. What loads is fought with.
#include "fuzz/mutations.h"
#include "fuzz/project_files.h"
#include "fuzz/sparring.h"

namespace riposte::fuzz {
namespace combat {
namespace {

/// Every folder holds the same files, so that a seed's paths work wherever it came from.
Result<std::string> fileNamed(const std::string& path, std::string_view input) {
    static const std::string kKit = projectFile("tests/scenes/kit.toml");
    static const std::string kRotor = projectFile("tests/scenes/rotor.gltf");
    if (path.ends_with("input.toml")) return std::string(input);
    if (path.ends_with("kit.toml")) return kKit;
    if (path.ends_with("rotor.gltf")) return kRotor;
    return Status{ErrorCode::badFile, "there is no such file"};
}

bool run(std::string_view input) {
    static const std::shared_ptr<ModelCache> kModels = makeModelCache();
    const auto read = [&](const std::string& path) { return fileNamed(path, input); };
    const Result<Library> library = loadCombat("fuzz/input.toml", {read, kModels});
    if (!accepted(library.status())) {
        const std::string& message = library.status().message;
        require(message.find(".toml:") != std::string::npos ||
                    message.find("rotor.gltf:") != std::string::npos,
                "a refusal names the file", message);
        return false;
    }
    spar(*library);
    return true;
}

Inputs seeds() {
    Inputs all = projectFiles("tests/scenes", ".toml");
    // These two have the most keys, so they come up as often as all the scenes.
    const std::size_t copies = all.size() / 2;
    all.insert(all.end(), copies, projectFile("tests/load/every_key.toml"));
    all.insert(all.end(), copies, projectFile("tests/fuzz/kit.toml"));
    return all;
}

}  // namespace
}  // namespace combat

const Target kCombat{"combat", combat::run, combat::seeds, mutateText, 600};

}  // namespace riposte::fuzz
