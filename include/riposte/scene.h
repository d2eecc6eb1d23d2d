// A scene file as data: a level, actors, timed inputs and the events expected of them.
// docs/scenes.md describes the format. Part of riposte::load.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "riposte/actor.h"
#include "riposte/library.h"
#include "riposte/load.h"

namespace riposte {

/// Where a table was written.
struct Origin {
    std::string file;
    int line = 0;
    std::map<std::string, int> keyLines;  ///< Of its keys and theirs, in lower case.

    /// "file:line" of `key`, or of the table if it has no such key.
    [[nodiscard]] std::string at(std::string_view key = {}) const;
    /// A World's refusal of this table, as "file:line: what is wrong".
    [[nodiscard]] Status locate(Status failure) const;
};

struct ScenePiece {
    PieceDef def;
    Origin origin;
};

struct SceneActor {
    ActorDef def;
    Origin origin;
};

enum class Verb {
    start,
    press,
    release,
    cancel,
    open,
    close,
    equip,
    stance,
    velocity,
    yaw,
    pitch,
    teleport,
    trace,
    addTag,
    removeTag,
    lock,
    switchTarget,
    unlock,
    remove,
};

/// One verb of a script line. Only the fields that the verb uses are set.
struct Command {
    double t = 0;
    std::string actor;  ///< The key of one of the scene's actors.
    Verb verb = Verb::start;
    /// The action, input, window id, weapon, stance, tag or targeting. A `close` has the id of an
    /// earlier `open` by the same actor.
    std::string name;
    std::string slot;
    double degrees = 0;
    Vec3 velocity;
    Position to;
    WindowDef window;
    bool on = false;
    std::string damageRow;  ///< Of a trace.
    Side side = Side::left;
    Origin origin;
};

/// The value of an event's field. An empty list is a list of text.
using FieldValue = std::variant<std::monostate, bool, double, std::string, std::vector<double>,
                                std::vector<std::string>, Data>;

/// Holds when exactly `count` events have all these fields. Whoever runs the scene knows which
/// events and fields there are, and checks those names.
struct Expectation {
    std::vector<std::pair<std::string, FieldValue>> fields;  ///< In the file's order.
    int count = 1;
    double within = 0.002;
    Origin origin;
};

struct Scene {
    Library library;
    double duration = 0;  ///< Seconds.
    std::vector<ScenePiece> level;
    std::vector<SceneActor> actors;
    std::vector<Command> script;  ///< By time, then in the file's order.
    std::vector<Expectation> expectations;
};

/// A failure's message is "file:line: what is wrong". A well-formed file with neither `duration`
/// nor `expect` is not a scene, and fails with Status::field {"duration"}.
Result<Scene> loadScene(const std::string& path, const LoadOptions& options = {});

/// The one of `valid` that `name` means, in any letter case; or, as the loader words it,
/// `unknown actor "bbo"; did you mean "bob"?`.
Result<std::string> resolveName(std::string_view kind, std::string_view name,
                                std::span<const std::string_view> valid);

}  // namespace riposte
