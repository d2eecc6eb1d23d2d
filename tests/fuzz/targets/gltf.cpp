// The input is a GLB, or a glTF's JSON, a zero and its buffer. It is read as a character, a
// weapon and a level, and what loads is sampled and fought with.
#include <cstring>

#include "fuzz/mutations.h"
#include "fuzz/project_files.h"
#include "fuzz/sparring.h"
#include "riposte/scene.h"

namespace riposte::fuzz {
namespace gltf {
namespace {

constexpr std::string_view kProps = R"(
duration = 1
level = [{ model = "input.gltf" }]
weapon.sword.model = "input.gltf"
)";

void sampleClips(const Model& model) {
    std::vector<Transform> pose(model.bones.size());
    for (const Clip& clip : model.clips) {
        for (const double part : {0.0, 0.3, 0.7, 1.0}) {
            must(sampleClip(model, clip, part * clipLength(clip), pose));
            must(toModelSpace(model, pose));
        }
    }
}

CombatDef kitAround(Model model) {
    const auto bone = [&](std::size_t i) { return model.bones[i % model.bones.size()].name; };
    CombatDef kit;
    kit.weapons["sword"].hitboxes["cut"].strike = {{{.length = 1, .radius = 0.05F}}};
    kit.weapons["sword"].damage["cut"].amount = 10;
    RigDef& rig = kit.rigs["figure"];
    rig = {.aimBone = bone(1),
           .slots = {{.name = "right", .bone = bone(2)}},
           .hurtboxes = {{"body", {.length = 1.5F, .radius = 0.3F}},
                         {"arm", {.bone = bone(1), .toBone = bone(3), .radius = 0.1F}}}};
    for (std::size_t i = 0; i < std::min<std::size_t>(model.clips.size(), 3); ++i) {
        rig.idle = model.clips[i].name;
        kit.actions["play" + std::to_string(i)] = {.clip = rig.idle,
                                                   .blendIn = 0.05,
                                                   .rootMotion = i == 1 ? bone(0) : "",
                                                   .windows = {{.hitboxes = "cut"}}};
    }
    rig.model = std::make_shared<Model>(std::move(model));
    return kit;
}

bool run(std::string_view input) {
    const std::size_t split =
        input.starts_with("glTF") ? input.size() : std::min(input.find('\0'), input.size());
    const LoadOptions files{[&](const std::string& path) -> Result<std::string> {
        if (path == "props.toml") return std::string(kProps);
        if (path == "input.gltf") return std::string(input.substr(0, split));
        return std::string(input.substr(std::min(split + 1, input.size())));
    }};
    const Result<Scene> props = loadScene("props.toml", files);
    Result<Model> model = loadModel("input.gltf", files);
    if (!accepted(model.status()) || model->bones.empty()) return false;
    sampleClips(*model);
    CombatDef kit = kitAround(std::move(*model));
    if (accepted(props.status())) kit.meshes = props->library.def().meshes;
    const Result<Library> library = Library::build(std::move(kit));
    if (accepted(library.status())) spar(*library);
    return library.ok() && props.ok();
}

template <class Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

std::string chunk(std::string_view type, const std::string& data) {
    return bytesOf({static_cast<std::uint32_t>(data.size())}).append(type).append(data);
}

Inputs seeds() {
    const std::string json = projectFile("tests/fuzz/figure.gltf");
    // Its key times, rotations, indices and scales.
    const std::string buffer =
        bytesOf<float>({0, 0.1F, 0.2F, 0.5F}) +
        bytesOf<float>({0,    -0.7F, 0, 0.7F, 0, 0,    0, 1,    0, 0.7F, 0, 0.7F,
                        0.1F, 0.7F,  0, 0.7F, 0, 0.7F, 0, 0.7F, 0, 0,    0, 1}) +
        bytesOf<std::uint8_t>({0, 1, 2, 3}) +
        bytesOf<std::int16_t>({32767, 32767, 32767, 20000, 30000, 32767});
    std::string embedded = json;
    const std::string_view uri = R"(,"uri":"figure.bin")";
    embedded.erase(embedded.find(uri), uri.size());
    const std::string chunks = chunk("JSON", embedded) + chunk({"BIN\0", 4}, buffer);
    Inputs all(6, json + '\0' + buffer);
    all.push_back("glTF" +
                  bytesOf<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) +
                  chunks);
    all.push_back(projectFile("tests/scenes/rotor.gltf"));
    return all;
}

void mutate(std::string& input, std::string_view donor, Dice& dice) {
    const std::size_t split = std::min(input.find('\0'), input.size());
    const std::size_t words = (input.size() - split) / sizeof(float);
    if (words > 1 && (dice.oneIn(3) || input.starts_with("glTF"))) {
        const double odd = kOddNumbers[dice.below(kOddNumbers.size())];
        const float value = narrowed(dice.oneIn(3)   ? dice.between(-2, 2)
                                     : dice.oneIn(4) ? -odd
                                                     : odd);
        std::memcpy(&input[input.size() - sizeof value * (1 + dice.below(words))], &value,
                    sizeof value);
        return;
    }
    std::string json = input.substr(0, split);
    mutateText(json, donor.substr(0, donor.find('\0')), dice);
    input.replace(0, split, json);
}

}  // namespace
}  // namespace gltf

const Target kGltf{"gltf", gltf::run, gltf::seeds, gltf::mutate, 500};

}  // namespace riposte::fuzz
