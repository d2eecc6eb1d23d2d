#include "fight.h"

#include <algorithm>

#include "riposte/load.h"
#include "support/must.h"

namespace riposte::support {
namespace {

Kept keep(const Event& event) {
    Kept kept{event, std::string(nameOf(event.kind)), std::string(event.message),
              std::string(event.hurtbox)};
    const std::string_view reason = event.reason == Reason::none ? "" : nameOf(event.reason);
    for (const std::string_view word : {event.action, event.shake, event.targetKey, reason}) {
        if (!word.empty()) kept.line.append(" ").append(word);
    }
    return kept;
}

}  // namespace

CombatDef loaded(const std::string& path) {
    return must(loadCombat(RIPOSTE_SOURCE_DIR "/" + path)).def();
}

CombatDef kit(const std::string& toml) {
    const auto read = [&](const std::string& path) -> Result<std::string> {
        if (path.ends_with("/added.toml")) return "include = ['kit.toml']\n" + toml;
        return readFile(path);
    };
    return must(loadCombat(RIPOSTE_SOURCE_DIR "/tests/scenes/added.toml", {read})).def();
}

Fight::Fight(const CombatDef& def, const WorldDef& world)
    : World(must(create(must(Library::build(def)), world))) {}

ActorId Fight::add(ActorDef def) {
    if (def.movement == Movement::host) def.movement = Movement::walking;
    if (def.rig == "rotor") def.weapons.emplace("right", "sword");
    return must(spawn(def));
}

PieceId Fight::addBox(Position low, Position high) {
    return must(
        addPiece({.at = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2},
                  .size = {static_cast<float>(high.x - low.x), static_cast<float>(high.y - low.y),
                           static_cast<float>(high.z - low.z)}}));
}

void Fight::runTo(double time) {
    while (now() < time - 1e-9) {
        ASSERT_TRUE(isOk(step(std::min(kBeat, time - now()))));
        for (const Event& event : events()) log_.push_back(keep(event));
    }
}

ActorState Fight::of(ActorId actor) const { return must(state(actor)); }

std::vector<Kept> Fight::all(EventKind kind) const {
    std::vector<Kept> found;
    for (const Kept& event : log_) {
        if (event.kind == kind) found.push_back(event);
    }
    return found;
}

Kept Fight::only(const std::string& line) const {
    if (std::ranges::count(log_, line, &Kept::line) != 1) {
        std::string seen;
        for (const Kept& event : log_) seen += "\n  " + event.line;
        throw std::runtime_error("wanted one \"" + line + "\" among:" + seen);
    }
    return *std::ranges::find(log_, line, &Kept::line);
}

std::string Fight::story(ActorId actor) const {
    std::string lines;
    for (const Kept& event : log_) {
        if (event.actor == actor) lines += (lines.empty() ? "" : ", ") + event.line;
    }
    return lines;
}

}  // namespace riposte::support
