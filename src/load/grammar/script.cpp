// A scene's script.
#include <algorithm>
#include <utility>

#include "load/grammar/grammar.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

/// Reads one line. It may have several verbs, which act in the order written.
class LineReader {
public:
    explicit LineReader(const Node& line) : line_(line) {}

    std::vector<Command> commands() && {
        readFields(line_, fields());
        requireKeys(line_, "a script line", {"t", "actor"});
        if (t_ < 0) line_.find("t")->fail(R"("t" must be 0 or more)");
        if (line_.find("open") == nullptr) forbidKeys(line_, {"id"}, R"(needs "open")");
        if (line_.find("trace") == nullptr) {
            forbidKeys(line_, {"on", "damage"}, R"(needs "trace")");
        } else {
            requireKeys(line_, R"("trace")", {"on"});
            if (!on_) forbidKeys(line_, {"damage"}, "does not go with on = false");
        }
        if (commands_.empty())
            line_.fail(R"(this script line does nothing; add a verb such as "start")");
        for (Command& command : commands_) {
            command.t = t_;
            command.actor = actor_;
            if (command.verb == Verb::open) command.name = id_;
            if (command.verb == Verb::trace) {
                command.on = on_;
                command.damageRow = damageRow_;
            }
        }
        return std::move(commands_);
    }

private:
    Command& add(Verb verb, const Node& node) {
        Command& command = commands_.emplace_back(Command{.verb = verb, .origin = originOf(line_)});
        command.origin.line = node.line;
        return command;
    }

    template <class T>
    Field verbWith(std::string_view key, Verb verb, T Command::*argument) {
        return {key, [=, this](const Node& node) { read(node, add(verb, node).*argument); }};
    }

    Field plainVerb(std::string_view key, Verb verb) {
        return {key, [=, this](const Node& node) {
                    if (!valueOf<bool>(node)) node.fail(node.label() + " can only be true");
                    add(verb, node);
                }};
    }

    std::vector<Field> fields() {
        const auto open = [this](const Node& node) {
            forbidKeys(node, {"from", "to", "at"},
                       R"(does not belong here: the window opens at "t", until a "close")");
            read(node, add(Verb::open, node).window);
        };
        const auto equip = [this](const Node& node) {
            for (const Node& slot : membersOf(node)) {
                Command& command = add(Verb::equip, slot);
                command.slot = slot.key;
                read(slot, command.name);
            }
        };
        const auto switchTarget = [this](const Node& node) {
            readKeyword(node, add(Verb::switchTarget, node).side, {"left", "right"});
        };
        return {{"t", t_},
                {"actor", actor_},
                verbWith("start", Verb::start, &Command::name),
                verbWith("press", Verb::press, &Command::name),
                verbWith("release", Verb::release, &Command::name),
                plainVerb("cancel", Verb::cancel),
                {"open", open},
                {"id", id_},
                verbWith("close", Verb::close, &Command::name),
                {"equip", equip},
                verbWith("stance", Verb::stance, &Command::name),
                verbWith("velocity", Verb::velocity, &Command::velocity),
                verbWith("yaw", Verb::yaw, &Command::degrees),
                verbWith("pitch", Verb::pitch, &Command::degrees),
                verbWith("teleport", Verb::teleport, &Command::to),
                verbWith("trace", Verb::trace, &Command::name),
                {"on", on_},
                {"damage", damageRow_},
                verbWith("add_tag", Verb::addTag, &Command::name),
                verbWith("remove_tag", Verb::removeTag, &Command::name),
                verbWith("lock", Verb::lock, &Command::name),
                {"switch", switchTarget},
                plainVerb("unlock", Verb::unlock),
                plainVerb("remove", Verb::remove)};
    }

    const Node& line_;
    std::vector<Command> commands_;
    double t_ = 0;
    std::string actor_;
    std::string id_;
    bool on_ = false;
    std::string damageRow_;
};

/// The key of `names` that `wanted` means, in any letter case.
template <class Value>
std::string resolve(const std::map<std::string, Value>& names, const std::string& wanted,
                    std::string_view kind, const std::string& where) {
    if (const auto exact = names.find(wanted); exact != names.end()) return exact->first;
    std::vector<std::string_view> valid;
    valid.reserve(names.size());
    for (const auto& entry : names) valid.push_back(entry.first);
    Result<std::string> found = resolveName(kind, wanted, valid);
    if (!found) throw Fault(where + ": " + found.status().message, found.status().code);
    return std::move(*found);
}

/// Whether each id that an actor has used is open.
using WindowIds = std::map<std::string, bool>;

void followWindow(Command& command, WindowIds& ids) {
    if (command.verb == Verb::open && !command.name.empty()) {
        if (std::exchange(ids[command.name], true)) {
            throw Fault(command.origin.at("id") + ": window id " + inQuotes(command.name) +
                        " is in use; close that window first, or choose another id");
        }
    } else if (command.verb == Verb::close) {
        if (ids.empty()) {
            throw Fault(command.origin.at() + ": actor " + inQuotes(command.actor) +
                            " has opened no window with id " + inQuotes(command.name) + " by then",
                        ErrorCode::unknownName);
        }
        command.name = resolve(ids, command.name, "window id", command.origin.at());
        ids[command.name] = false;
    }
}

}  // namespace

std::vector<Command> readScript(const std::vector<const Node*>& lines,
                                const std::vector<SceneActor>& actors) {
    std::map<std::string, WindowIds> windowsOf;
    for (const SceneActor& actor : actors) windowsOf[actor.def.key];

    std::vector<Command> script;
    for (const Node* line : lines) {
        for (Command& command : LineReader(*line).commands()) {
            command.actor = resolve(windowsOf, command.actor, "actor", command.origin.at("actor"));
            script.push_back(std::move(command));
        }
    }
    std::ranges::stable_sort(script, {}, &Command::t);
    for (Command& command : script) followWindow(command, windowsOf[command.actor]);
    return script;
}

}  // namespace riposte::detail
