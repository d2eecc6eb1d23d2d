#include "measure/combat_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "measure/hurtboxes.h"
#include "measure/words.h"

namespace riposte::measure {
namespace {

// Shares of the character's height. A human's are the defaults of a rig, or near them.
constexpr double kBodyRadius = 0.17, kEye = 0.9, kFistRadius = 0.05;

/// Nothing where it would be the default.
std::string vectorKey(std::string_view key, Vector v) {
    const std::string list = listOf(v);
    return list == "[0, 0, 0]" ? "" : fmt::format(", {} = {}", key, list);
}

/// The degrees that turn +Y to this axis.
Vector rotationTo(Vector axis) { return {axis.y < 0 ? 180 : 90 * axis.z, 0, -90 * axis.x}; }

std::string lineOf(const HurtboxDef& hurtbox) {
    const CapsuleDef& capsule = hurtbox.capsule;
    std::string line = "bone = " + quote(capsule.bone);
    line += vectorKey("offset", {capsule.offset.x, capsule.offset.y, capsule.offset.z});
    if (!capsule.toBone.empty()) line += ", to_bone = " + quote(capsule.toBone);
    if (numberText(capsule.length) != "0") {
        if (capsule.axis != Axis::y) {
            line += ", axis = " + quote(capsule.axis == Axis::x ? "x" : "z");
        }
        line += ", length = " + numberText(capsule.length);
    }
    line += ", radius = " + numberText(capsule.radius);
    if (hurtbox.multiplier != 1) line += ", multiplier = " + numberText(hurtbox.multiplier);
    return line;
}

std::string rowOf(const Blow& blow) {
    if (blow.means == Means::blade) return "blade";
    return fmt::format("{}_{}", kSideNames[blow.side], blow.means == Means::fist ? "fist" : "foot");
}

std::string unused(const std::string& name, std::set<std::string>& used) {
    std::string free = name;
    for (int n = 2; !used.insert(free).second; ++n) free = fmt::format("{}_{}", name, n);
    return free;
}

class Writer {
public:
    Writer(const Character& character, const Anatomy& anatomy, const Repertoire& repertoire)
        : character_(character), anatomy_(anatomy), idle_(repertoire.idle) {
        std::set<std::string> names;
        for (const Attack& attack : repertoire.attacks) {
            const std::string slug = slugOf(character.model.clips[attack.clip].name, "attack");
            file_.actions.push_back({unused(slug, names), "", attack});
            for (const Blow& blow : attack.blows) {
                if (blow.means != Means::blade) bareRows_.emplace(rowOf(blow), blow);
                if (blow.means == Means::blade && (!swordArm_ || blow.side == kRight)) {
                    swordArm_ = &*anatomy.arms[blow.side];
                }
            }
        }
        file_.bodyRadius = kBodyRadius * character.height();
    }

    CombatFile write(const std::string& modelPath) {
        file_.rig = slugOf(std::filesystem::path(modelPath).stem().string(), "fighter");
        if (file_.rig == "dummy") file_.rig = "fighter";
        line("# From `riposte init`. Sizes and windows are measured; damage is yours to choose.");
        line("# Play it with `riposte run FILE`, and tune it with `riposte studio FILE`.");
        line("format = 1");
        writeRig(modelPath);
        if (file_.actions.empty()) {
            writeStandIn();
            return file_;
        }
        if (swordArm_ != nullptr) writeBlades();
        if (!bareRows_.empty()) writeFists();
        line("\n# Frames are each clip's own. A window is open up to, but not at, `to`.");
        for (const CombatFile::Action& action : file_.actions) writeAction(action);
        return file_;
    }

private:
    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        file_.text += fmt::format(format, std::forward<Values>(values)...) + '\n';
    }

    void writeRig(const std::string& modelPath) {
        const double height = character_.height();
        line("\n[rig.{}]", keyOf(file_.rig));
        if (std::filesystem::path(modelPath).is_absolute()) {
            line("# A full path, so this file may be saved in any folder.");
        } else {
            line("# Relative to this file, so save it in the folder where you ran `riposte init`.");
        }
        line("model = {}", quote(modelPath));
        if (!character_.advice.empty()) {
            line("# {}\nscale = {:g}", character_.advice, character_.scale);
        }
        if (anatomy_.forward.z != 1) {
            line("# The model faces {}, but an actor's front is +Z. Export it turned that way.",
                 listOf(anatomy_.forward));
        }
        if (idle_ >= 0) line("idle = {}", quote(character_.model.clips[idle_].name));
        line("body = {{ radius = {}, height = {} }}", numberText(file_.bodyRadius),
             numberText(height));
        line("eye = {}", numberText(kEye * height));
        if (!bareRows_.empty() || file_.actions.empty()) line("unarmed = \"fists\"");
        for (const int side : {kRight, kLeft}) {
            if (!anatomy_.arms[side]) continue;
            const Grip& grip = anatomy_.arms[side]->grip;
            line("slots.{} = {{ bone = {}{}{} }}", kSideNames[side],
                 quote(character_.nameOf(grip.point.bone)), vectorKey("at", grip.point.offset),
                 vectorKey("rotate", rotationTo(grip.direction)));
        }
        line("hurtboxes = [ # fitted to the {}",
             character_.figure.parts.empty() ? "bones, since there is no mesh" : "mesh");
        for (const HurtboxDef& hurtbox : fitHurtboxes(character_, anatomy_)) {
            line("  {{ {} }},", lineOf(hurtbox));
        }
        line("]");
    }

    static bool cuts(const CombatFile::Action& action, int side) {
        return std::any_of(
            action.attack.blows.begin(), action.attack.blows.end(),
            [&](const Blow& blow) { return blow.means == Means::blade && blow.side == side; });
    }

    /// The quickest attack and the slowest, of those that need no blade in the left hand.
    void writeMoveset(bool armed) {
        std::vector<const CombatFile::Action*> moves;
        for (const CombatFile::Action& action : file_.actions) {
            if (!cuts(action, kLeft) && cuts(action, kRight) == armed) moves.push_back(&action);
        }
        if (moves.empty()) return;
        const auto startUp = [](const CombatFile::Action* action) {
            // One that starts in mid-swing is the middle of a move, and comes between the two.
            const double from = action->attack.blows.front().strike.from;
            return from > 0 ? from : 0.5;
        };
        std::stable_sort(moves.begin(), moves.end(),
                         [&](const auto* a, const auto* b) { return startUp(a) < startUp(b); });
        line("moveset.default = {{ light = {}{} }}", quote(moves.front()->name),
             moves.size() > 1 ? ", heavy = " + quote(moves.back()->name) : "");
    }

    void writeBlades() {
        std::set<std::string> names = {"fists"};
        std::string first;
        for (const Blade& blade : swordArm_->grip.blades) {
            const bool isMesh = blade.mesh >= 0;
            const std::string name =
                unused(isMesh ? slugOf(character_.nameOf(blade.mesh), "sword") : "sword", names);
            line("\n[weapon.{}]", keyOf(name));
            if (isMesh) {
                line("# The mesh {} ends {} m from the grip.", quote(character_.nameOf(blade.mesh)),
                     numberText(blade.to));
            } else {
                line("# The hand holds no mesh, so this length is a guess. +Y is along the blade.");
            }
            if (!first.empty()) line("base = {}", quote(first));
            line("hitboxes.blade.strike = [{{ offset = [0, {}, 0], length = {}, radius = {} }}]",
                 numberText(blade.from), numberText(blade.to - blade.radius - blade.from),
                 numberText(blade.radius));
            if (!first.empty()) continue;
            first = name;
            line("damage.blade = {{ amount = 20, knockback = 2 }}");
            writeMoveset(true);
        }
        for (CombatFile::Action& action : file_.actions) {
            for (const int side : {kRight, kLeft}) {
                if (!cuts(action, side)) continue;
                action.weapons += fmt::format(", weapons.{} = {}", kSideNames[side], quote(first));
            }
        }
    }

    void writeFists() {
        line("\n[weapon.fists] # and feet: these rows serve whatever the hands hold");
        for (const auto& [row, blow] : bareRows_) {
            line("hitboxes.{}.strike = [{{ bone = {}{}, radius = {} }}]", row,
                 quote(character_.nameOf(blow.point.bone)), vectorKey("offset", blow.point.offset),
                 numberText(kFistRadius * character_.height()));
            line("damage.{} = {{ amount = 10, knockback = 1 }}", row);
        }
        writeMoveset(false);
    }

    void writeAction(const CombatFile::Action& action) {
        const Attack& attack = action.attack;
        const Clip& clip = character_.model.clips[attack.clip];
        const double fps = frameRateOf(clip);
        line("\n[action.{}]", keyOf(action.name));
        if (attack.wanders) line("# A raw capture. For a game, cut it into a clip for each blow.");
        line("clip = {}", quote(clip.name));
        line("fps = {}", numberText(fps));
        if (attack.rootMotion >= 0) {
            line("root_motion = {}", quote(character_.nameOf(attack.rootMotion)));
        }
        line("windows = [");
        for (const Blow& blow : attack.blows) {
            const Window window = windowOf(blow.strike, fps);
            std::string keys = fmt::format("from = \"{}f\"", window.from);
            // With no `to` it ends with the action, which no rounding can put it past.
            if (window.to < clipLength(clip) * fps - 0.01) {
                keys += fmt::format(", to = \"{}f\"", window.to);
            }
            keys += ", hitboxes = " + quote(rowOf(blow));
            if (blow.means == Means::blade && blow.side == kLeft) {
                keys += ", slot = \"left\", group = 1";
            }
            line("  {{ {} }}, # up to {:.0f} m/s", keys, blow.strike.speed);
        }
        line("]");
    }

    void writeStandIn() {
        const double height = character_.height();
        line("\n# No clip of this model looks like an attack, so this one needs no animation.");
        line("# Add clips from other files with the rig's `animations`.");
        line("[weapon.fists]");
        line("hitboxes.strike.strike = [{{ view = {}, radius = {} }}]", numberText(0.7 * height),
             numberText(0.2 * height));
        line("damage.strike = {{ amount = 10, knockback = 1 }}");
        line("moveset.default = {{ light = \"strike\" }}");
        line("\n[action.strike]\nduration = 0.5\nwindows = [{{ from = 0.1, to = 0.2 }}]");
        file_.actions.push_back({"strike", "", {}});
    }

    const Character& character_;
    const Anatomy& anatomy_;
    int idle_;
    const Limb* swordArm_ = nullptr;
    std::map<std::string, Blow> bareRows_;
    CombatFile file_;
};

}  // namespace

CombatFile writeCombatFile(const std::string& modelPath, const Character& character,
                           const Anatomy& anatomy, const Repertoire& repertoire) {
    return Writer(character, anatomy, repertoire).write(modelPath);
}

}  // namespace riposte::measure
