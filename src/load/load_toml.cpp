// loadCombat and loadScene: every document's top-level keys, gathered into one library.
#include <algorithm>
#include <optional>

#include "combat/state/most_actors.h"
#include "load/documents.h"
#include "load/grammar/grammar.h"
#include "math/names.h"
#include "riposte/scene.h"

namespace riposte {
namespace detail {
namespace {

constexpr double kLongestScene = 3600;

class Loader {
public:
    Loader(const std::string& path, const LoadOptions& options)
        : files_(options),
          assets_(files_, options.models),
          documents_(readDocuments(files_, path)) {
        for (const Node& document : documents_) readFields(document, topLevel());
        inheritLunges();
    }

    Result<Library> library() {
        Result<Library> built = Library::build(std::move(combat_));
        if (built) return built;
        Status failure = built.status();
        failure.message = nodeAt(documents_, failure.field).where() + ": " + failure.message;
        return failure;
    }

    Result<Scene> scene() {
        if (!duration_) {
            Status failure{ErrorCode::badFile,
                           documents_.back().where() + R"(: a scene needs "duration", in seconds)"};
            if (expectations_.empty()) failure.field = {"duration"};
            return failure;
        }
        std::vector<Command> script = readScript(lines_, actors_);
        Result<Library> built = library();
        if (!built) return built.status();
        return Scene{std::move(*built),  *duration_,        std::move(level_),
                     std::move(actors_), std::move(script), std::move(expectations_)};
    }

private:
    /// A table of named definitions, such as `[action.slash]`.
    template <class Define>
    Field named(std::string_view kind, Define define) {
        return {kind, [this, define](const Node& section) {
                    for (const Node& entry : membersOf(section)) {
                        claim(section.key, entry);
                        define(entry);
                    }
                }};
    }

    template <class Def>
    Field named(std::string_view kind, std::map<std::string, Def>* defs) {
        return named(kind, [defs](const Node& entry) { read(entry, (*defs)[entry.key]); });
    }

    template <class Add>
    static Field listed(std::string_view key, Add add) {
        return {key, [add](const Node& list) {
                    for (const Node& item : itemsOf(list)) add(item);
                }};
    }

    void claim(std::string kind, const Node& entry) {
        std::ranges::transform(kind, kind.begin(), lowerCase);
        const std::string what = kind + " " + inQuotes(entry.key);
        if (entry.key.empty()) entry.fail("a name may not be empty: " + what);
        const auto [first, added] = defined_[kind].emplace(entry.key, &entry);
        if (!added) entry.fail(what + " is defined twice; it is also at " + first->second->where());
    }

    void readDuration(const Node& node) {
        read(node, duration_);
        if (*duration_ <= 0 || *duration_ > kLongestScene) {
            node.fail(R"("duration" must be above 0 and at most 3600 seconds, not )" +
                      numberText(*duration_));
        }
    }

    std::vector<Field> topLevel() {
        const auto readAlready = [](const Node&) {};
        return {
            {"format", readAlready},
            {"include", readAlready},
            {"world", combat_.world},
            {"limits", combat_.limits},
            named("rig", [this](const Node& n) { combat_.rigs[n.key] = readRig(n, assets_); }),
            named("weapon",
                  [this](const Node& n) { combat_.weapons[n.key] = readWeapon(n, assets_); }),
            named("action", &combat_.actions),
            named("profile", &combat_.profiles),
            named("targeting", &combat_.targeting),
            named("shake", &combat_.shakes),
            {"duration", [this](const Node& n) { readDuration(n); }},
            listed(
                "level",
                [this](const Node& n) { level_.push_back(readPiece(n, assets_, combat_.meshes)); }),
            named("actor", [this](const Node& n) { addActor(n); }),
            listed("script", [this](const Node& n) { lines_.push_back(&n); }),
            listed("expect",
                   [this](const Node& n) { expectations_.push_back(readExpectation(n)); }),
        };
    }

    void addActor(const Node& node) {
        if (std::ssize(actors_) == kMostActors)
            node.fail("a scene may have at most " + std::to_string(kMostActors) + " actors");
        actors_.push_back(readActor(node));
    }

    /// A weapon's `lunge` changes only the keys that it names; the rest are its base's.
    void inheritLunges() {
        const auto& nodes = defined_["weapon"];
        const auto keyOf = [](const auto& entry) -> std::string_view { return entry.first; };
        for (auto& [name, weapon] : combat_.weapons) {
            if (!weapon.lunge) continue;
            std::vector<const Node*> chain = {nodes.at(name)};
            // Library::build reports a base that is unknown, or its own ancestor.
            while (chain.size() <= nodes.size()) {
                const int base = findName(nodes, combat_.weapons.at(chain.back()->key).base, keyOf);
                if (base == kNone) break;
                chain.push_back(std::next(nodes.begin(), base)->second);
            }
            std::ranges::reverse(chain);
            for (const Node* link : chain) {
                if (const Node* lunge = link->find("lunge")) read(*lunge, *weapon.lunge);
            }
        }
    }

    Files files_;
    Assets assets_;
    std::vector<Node> documents_;
    std::map<std::string, std::map<std::string, const Node*>> defined_;  ///< By kind and name.

    CombatDef combat_;
    std::optional<double> duration_;
    std::vector<ScenePiece> level_;
    std::vector<SceneActor> actors_;
    std::vector<const Node*> lines_;
    std::vector<Expectation> expectations_;
};

}  // namespace
}  // namespace detail

Result<Library> loadCombat(const std::string& path, const LoadOptions& options) {
    return detail::resultOf<Library>([&] { return detail::Loader(path, options).library(); });
}

Result<Scene> loadScene(const std::string& path, const LoadOptions& options) {
    return detail::resultOf<Scene>([&] { return detail::Loader(path, options).scene(); });
}

}  // namespace riposte
