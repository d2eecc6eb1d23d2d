// The input is a recording's entries, each a name and its bytes that end in zeros, or the text of
// a recording. It gets its lengths and checksum here, and what loads is replayed.
#include "scenes/recording.h"

#include "fuzz/mutations.h"
#include "fuzz/project_files.h"
#include "scenes/expectations.h"

namespace riposte::fuzz {
namespace recording {
namespace {

using namespace std::string_literals;

/// The longest replay, in steps or in beats.
constexpr double kMostSteps = 60;

std::string entry(std::string_view name, std::string_view bytes) {
    return std::string(name) + ' ' + std::to_string(bytes.size()) + '\n' + std::string(bytes) +
           '\n';
}

/// With the files that every scene shares, which would take most of the mutations.
std::string framed(std::string_view input) {
    static const std::string kShared =
        entry("path", "../kit.toml") + entry("file", projectFile("tests/scenes/kit.toml")) +
        entry("path", "../rotor.gltf") + entry("file", projectFile("tests/scenes/rotor.gltf"));
    const auto take = [&] {
        const std::string_view part = input.substr(0, input.find('\0'));
        input.remove_prefix(std::min(part.size() + 1, input.size()));
        return part;
    };
    std::string text = "riposte recording 1\n";
    while (!input.empty()) {
        const std::string_view name = take();
        text += entry(name, take());
    }
    return text + kShared;
}

std::string sealed(const std::string& text) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char byte : text) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return text + entry("checksum", scenes::hashText(sum));
}

void checkRecord(const scenes::Record& record) {
    for (const auto& [name, value] : record.fields) {
        const auto* list = std::get_if<std::vector<double>>(&value);
        for (const double number : list ? *list : std::vector{record.number(name)})
            require(std::isfinite(number), "a record's numbers are finite", name);
    }
}

bool run(std::string_view input) {
    accepted(scenes::decodeRecording(input).status());
    const auto recording = scenes::decodeRecording(
        sealed(input.starts_with("riposte") ? std::string(input) : framed(input)));
    if (!accepted(recording.status())) return false;
    Result<Scene> scene = scenes::sceneOf(*recording, [](LoadOptions files) { return files; });
    if (!accepted(scene.status())) return false;
    accepted(scenes::resolveExpectations(*scene).status());

    const double beat = recording->beat.value_or(scene->library.def().world.beat);
    scene->duration = std::min(scene->duration, kMostSteps / std::max({recording->hz, beat, 1.0}));
    const auto played = scenes::runScene(*scene, scenes::optionsOf(*recording, {.explain = true}));
    if (!accepted(played.status())) return false;
    for (const scenes::Record& record : played->records) checkRecord(record);
    const auto again = scenes::runScene(*scene, scenes::optionsOf(*recording, {.simd = "scalar"}));
    require(again && again->hash == played->hash, "a replay gives the same hash on any SIMD path");
    return true;
}

Inputs seeds() {
    Inputs all = projectFiles("tests/scenes", ".toml");
    for (std::size_t i = 0; i < all.size(); ++i) {
        std::string options = "hz\0"s + (i % 2 == 0 ? "60" : "7") + '\0';
        if (i % 3 == 0) options += "beat\0"s + (i % 9 == 0 ? "0" : "30") + '\0';
        if (i % 4 == 0) options += "host_poses\0\0"s;
        all[i] = options + "hash\0f\0scene\0s.toml\0path\0s.toml\0file\0"s + all[i];
    }
    const std::string whole = projectFile("tests/snapshot/fixtures/version-1.recording");
    all.push_back(whole.substr(0, whole.rfind("checksum")));
    return all;
}

}  // namespace
}  // namespace recording

const Target kRecording{"recording", recording::run, recording::seeds, mutateText, 400};

}  // namespace riposte::fuzz
