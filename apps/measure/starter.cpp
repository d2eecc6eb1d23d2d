#include "measure/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/combat_file.h"
#include "measure/words.h"
#include "scenes/runner.h"

namespace riposte::measure {
namespace {

/// What the text is called while it exists only in memory.
constexpr const char* kDraftPath = "(the output of riposte init)";
constexpr std::size_t kMostActionsTried = 4, kMostBlowsTried = 3;

struct Staging {
    const CombatFile::Action* action = nullptr;
    /// A rig that has no pose to stand in, or no bones in the way, cannot be its own target.
    bool bareDummy = false;
    double duration = 1;
    Vector at{0, 0, 1};
    double yaw = 180;
    int hits = 0;
};

double roundedTo(double value, double parts) { return std::round(value * parts) / parts + 0.0; }

std::string textOf(const CombatFile& file, const Staging& staging, double height) {
    std::string text = file.text;
    // TOML wants a key of the top level before the first table.
    text.insert(text.find("\n\n[") + 1,
                fmt::format("duration = {} # of the scene at the end of this file\n",
                            numberText(staging.duration)));
    text += "\n# A scene to try it in. `riposte test FILE` checks what it expects.\n";
    if (staging.bareDummy) {
        text += fmt::format("\n[rig.dummy]\nbody = {{ radius = {}, height = {} }}\n",
                            numberText(file.bodyRadius), numberText(height));
    }
    const std::string action = quote(staging.action->name);
    text += fmt::format("\n[actor]\nhero = {{ rig = {}{} }}\n", quote(file.rig),
                        staging.action->weapons);
    text += fmt::format("dummy = {{ rig = {}, at = [{}, 0, {}], yaw = {}, health = 100 }}\n",
                        quote(staging.bareDummy ? "dummy" : file.rig), numberText(staging.at.x),
                        numberText(staging.at.z), numberText(staging.yaw));
    text += fmt::format("\n[[script]]\nt = 0\nactor = \"hero\"\nstart = {}\n", action);
    if (staging.hits > 0) {
        text +=
            fmt::format("\n[[expect]]\nevent = \"hit\"\ntarget = \"dummy\"\naction = {}\n", action);
    }
    if (staging.hits > 1) text += fmt::format("count = {}\n", staging.hits);
    return text;
}

/// A fault in the draft is the model's, and the user has no draft to look for its line in.
Status blameModel(Status fault, const std::string& modelPath) {
    if (fault.message.starts_with(kDraftPath))
        fault.message.replace(0, fault.message.find(": "), modelPath);
    return fault;
}

class Director {
public:
    Director(const Character& character, const Anatomy& anatomy, const CombatFile& file,
             const LoadOptions& source)
        : character_(character), anatomy_(anatomy), file_(file), source_(source) {}

    /// Armed actions first. With no hits if none that it tried lands one.
    Result<Staging> stage(bool ownRigFirst) {
        std::vector<const CombatFile::Action*> actions;
        for (const CombatFile::Action& action : file_.actions) actions.push_back(&action);
        std::stable_partition(actions.begin(), actions.end(),
                              [](const auto* action) { return !action->weapons.empty(); });
        actions.resize(std::min(actions.size(), kMostActionsTried));
        for (const bool bareDummy : {!ownRigFirst, ownRigFirst}) {
            for (const CombatFile::Action* action : actions) {
                Result<Staging> staging = stage({action, bareDummy});
                if (!staging || staging->hits > 0) return staging;
            }
        }
        return Staging{&file_.actions.front()};
    }

private:
    Result<Staging> stage(Staging staging) {
        const std::string text = textOf(file_, staging, character_.height());
        LoadOptions options = source_;
        options.read = [&](const std::string& path) {
            return path == kDraftPath ? Result<std::string>(text) : source_.read(path);
        };
        Result<Scene> scene = loadScene(kDraftPath, options);
        if (!scene) return scene.status();

        const Attack& attack = staging.action->attack;
        if (attack.blows.empty()) {
            return place(*scene, staging, Vector(0), {0, 0, 1}, character_.height());
        }
        for (std::size_t i = 0; i < std::min(attack.blows.size(), kMostBlowsTried); ++i) {
            const Blow& blow = attack.blows[i];
            const double clip = clipLength(character_.model.clips[attack.clip]);
            staging.duration = roundedTo((attack.wanders ? blow.strike.to : clip) + 0.3, 10);
            const Vector from(blow.from.x, 0, blow.from.z);
            const Vector out = Vector(blow.landing.x, 0, blow.landing.z) - from;
            const double reach = glm::length(out);
            if (!(reach > 0)) continue;
            const Vector origin = attack.rootMotion < 0 ? Vector(0) : from;
            for (const Vector way :
                 {attack.wanders ? out / reach : anatomy_.forward, out / reach}) {
                Result<Staging> placed = place(*scene, staging, origin, way, reach);
                if (!placed || placed->hits > 0) return placed;
            }
        }
        return staging;
    }

    /// Tries the dummy along a line. The middle of the places that are hit survives some tuning.
    Result<Staging> place(Scene& scene, Staging staging, Vector origin, Vector way, double reach) {
        constexpr int kPlaces = 9;
        const double nearest = 2.05 * file_.bodyRadius;
        const double furthest = std::max(reach + 1.5 * file_.bodyRadius, nearest);
        staging.yaw = roundedTo(glm::degrees(std::atan2(0.0 - way.x, -way.z)), 1);
        scene.duration = staging.duration;
        std::vector<Staging> landed;
        for (int i = 0; i < kPlaces; ++i) {
            const Vector at = origin + way * std::lerp(nearest, furthest, i / (kPlaces - 1.0));
            staging.at = {roundedTo(at.x, 100), 0, roundedTo(at.z, 100)};
            for (SceneActor& actor : scene.actors) {
                if (actor.def.key != "dummy") continue;
                actor.def.at = {staging.at.x, 0, staging.at.z};
                actor.def.yaw = staging.yaw;
            }
            const Result<scenes::Run> run = scenes::runScene(scene);
            if (!run) return run.status();
            staging.hits = static_cast<int>(
                std::count_if(run->records.begin(), run->records.end(),
                              [](const auto& record) { return record.text("event") == "hit"; }));
            if (staging.hits > 0) landed.push_back(staging);
        }
        return landed.empty() ? staging : landed[landed.size() / 2];
    }

    const Character& character_;
    const Anatomy& anatomy_;
    const CombatFile& file_;
    const LoadOptions& source_;
};

}  // namespace

Result<Starter> makeStarter(const std::string& modelPath, const LoadOptions& source,
                            const std::function<void(double done)>& onProgress) {
    const auto report = [&](double done) {
        if (onProgress) onProgress(done);
    };
    report(0);
    LoadOptions imported = import::withImport(source);
    imported.models = makeModelCache();
    const Result<Character> character = loadCharacter(modelPath, source);
    if (!character) return character.status();
    const double height = character->height();
    if (!(height > 0.01 && height < 1000)) {
        return Status{ErrorCode::badFile,
                      fmt::format("{}: this is no character: it is {:g} m tall", modelPath, height),
                      {}};
    }
    const Anatomy anatomy = findAnatomy(*character);
    const Repertoire repertoire =
        findRepertoire(*character, anatomy, [&](double done) { report(0.3 + 0.4 * done); });
    const CombatFile file = writeCombatFile(modelPath, *character, anatomy, repertoire);

    const bool stands = repertoire.idle >= 0 || std::abs(character->bounds.low.y) < 0.1 * height;
    const Result<Staging> staging = Director(*character, anatomy, file, imported).stage(stands);
    if (!staging) return blameModel(staging.status(), modelPath);

    Starter starter{textOf(file, *staging, height), {}};
    if (!character->advice.empty()) starter.notes.push_back(character->advice);
    if (repertoire.attacks.empty()) {
        starter.notes.emplace_back("No clip looks like an attack, so the one action has no clip.");
    }
    if (staging->hits == 0) {
        starter.notes.emplace_back(
            "The dummy was not hit in any place that was tried; `riposte run --explain` says why.");
    }
    return starter;
}

}  // namespace riposte::measure
