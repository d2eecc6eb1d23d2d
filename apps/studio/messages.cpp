#include "studio/messages.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "riposte/debug.h"
#include "studio/outline.h"

namespace riposte::studio {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepestRequest = 16;

template <class T, class Read>
Result<T> readRequest(std::string_view text, Read read) {
    const auto limitDepth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepestRequest) throw std::invalid_argument("it is nested too deeply");
        return true;
    };
    try {
        return read(Json::parse(text, limitDepth));
    } catch (const std::exception& error) {
        return Status{ErrorCode::invalidArgument, std::string("bad request: ") + error.what()};
    }
}

const Json& listAt(const Json& json, const std::string& key) {
    if (!json.at(key).is_array()) throw std::invalid_argument('"' + key + "\" must be a list");
    return json.at(key);
}

Value valueOf(const Json& json) {
    if (json.is_number()) return {.number = json.get<double>()};
    if (json.is_string()) return {.kind = Value::Kind::text, .text = json.get<std::string>()};
    if (json.is_boolean()) return {.kind = Value::Kind::boolean, .boolean = json.get<bool>()};
    if (json.is_null()) throw std::invalid_argument("a value may not be null");
    Value value{json.is_array() ? Value::Kind::list : Value::Kind::table};
    for (auto child = json.begin(); child != json.end(); ++child) {
        value.children.push_back(valueOf(*child));
        if (json.is_object()) value.children.back().key = child.key();
    }
    return value;
}

Edit editOf(const Json& json) {
    Edit edit;
    const auto op = json.at("op").get<std::string>();
    if (op == "append") {
        edit.op = Edit::Op::append;
    } else if (op == "remove") {
        edit.op = Edit::Op::remove;
    } else if (op != "set") {
        throw std::invalid_argument(R"("op" must be "set", "append" or "remove")");
    }
    for (const Json& step : listAt(json, "path")) {
        if (step.is_number_unsigned()) {
            edit.path.emplace_back(step.get<std::size_t>());
        } else {
            edit.path.emplace_back(step.get<std::string>());
        }
    }
    if (edit.op != Edit::Op::remove) edit.value = valueOf(json.at("value"));
    return edit;
}

/// A name from the command line need not be UTF-8.
std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// As it was typed: 0.1, not 0.10000000149.
double typed(float value) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
    double number = 0;
    std::from_chars(text.data(), end, number);
    return number;
}

Json typed(Vec3 v) { return {typed(v.x), typed(v.y), typed(v.z)}; }

/// The element whose name is `wanted`, in another letter case if need be; or null.
template <class Items, class NameOf>
const typename Items::value_type* named(const Items& items, const std::string& wanted,
                                        NameOf nameOf) {
    const typename Items::value_type* found = nullptr;
    for (const auto& item : items) {
        const std::string& name = std::invoke(nameOf, item);
        if (name == wanted) return &item;
        if (equalIgnoringCase(name, wanted)) found = &item;
    }
    return found;
}

const auto* weaponNamed(const CombatDef& def, const std::string& name) {
    return named(def.weapons, name, &decltype(def.weapons)::value_type::first);
}

Json capsuleJson(Json path, const std::string& label, const CapsuleDef& capsule,
                 const std::optional<Vec3>& box = {}) {
    constexpr std::array kAxes = {"x", "y", "z", "-x", "-y", "-z"};
    return {{"path", std::move(path)},
            {"label", label},
            {"bone", capsule.bone},
            {"toBone", capsule.toBone},
            {"offset", typed(capsule.offset)},
            {"axis", kAxes[static_cast<std::size_t>(capsule.axis)]},
            {"length", typed(capsule.length)},
            {"extra", typed(capsule.extra)},
            {"radius", typed(capsule.radius)},
            {"box", box ? typed(*box) : Json()}};
}

Json rigJson(const CombatDef& def, const std::string& name, const RigDef& rig) {
    Json hurtboxes = Json::array();
    for (const HurtboxDef& hurtbox : rig.hurtboxes) {
        std::string label = hurtbox.name.empty() ? hurtbox.capsule.bone : hurtbox.name;
        if (label.empty()) label = "body";
        hurtboxes.push_back(capsuleJson({"rig", name, "hurtboxes", hurtboxes.size()}, label,
                                        hurtbox.capsule, hurtbox.box));
    }
    const auto* unarmed = weaponNamed(def, rig.unarmed);
    return {{"name", name},
            {"unarmed", unarmed != nullptr ? unarmed->first : ""},
            {"hurtboxes", std::move(hurtboxes)}};
}

Json hitboxesJson(const std::string& weapon, const std::string& name, const HitboxRowDef& row) {
    Json capsules = Json::array();
    const auto add = [&](const std::string& list, std::size_t i, const CapsuleDef& capsule) {
        capsules.push_back(capsuleJson({"weapon", weapon, "hitboxes", name, list, i},
                                       list + " " + std::to_string(i), capsule));
    };
    for (std::size_t i = 0; i < row.strike.size(); ++i) add("strike", i, row.strike[i].capsule);
    for (std::size_t i = 0; i < row.rebound.size(); ++i) add("rebound", i, row.rebound[i]);
    for (std::size_t i = 0; i < row.spark.size(); ++i) add("spark", i, row.spark[i]);
    return {{"name", name}, {"capsules", std::move(capsules)}};
}

Json damageJson(const std::string& weapon, const std::string& name, const DamageRowDef& row) {
    return {{"name", name},
            {"path", {"weapon", weapon, "damage", name}},
            {"values",
             {{"amount", row.amount},
              {"knockback", typed(row.knockback)},
              {"lift", typed(row.lift)},
              {"hit_stop", row.hitStop},
              {"backstab", row.backstab},
              {"cleave", row.cleave},
              {"blockable", row.blockable},
              {"parryable", row.parryable}}}};
}

Json weaponJson(const CombatDef& def, const std::string& name) {
    Json hitboxes = Json::array();
    Json damage = Json::array();
    const auto lacks = [](const Json& rows, const std::string& row) {
        return std::none_of(rows.begin(), rows.end(), [&](const Json& other) {
            return equalIgnoringCase(other.at("name").get<std::string>(), row);
        });
    };
    // A library has no cycle of bases.
    for (const auto* link = weaponNamed(def, name); link != nullptr;
         link = weaponNamed(def, link->second.base)) {
        const bool own = link->first == name;
        for (const auto& [row, shapes] : link->second.hitboxes) {
            if (own || lacks(hitboxes, row)) {
                hitboxes.push_back(hitboxesJson(link->first, row, shapes));
            }
        }
        for (const auto& [row, values] : link->second.damage) {
            if (own || lacks(damage, row)) damage.push_back(damageJson(link->first, row, values));
        }
    }
    return {{"name", name}, {"hitboxes", std::move(hitboxes)}, {"damage", std::move(damage)}};
}

double secondsOf(ActionTime time, const ActionDef& action) {
    return time.inFrames ? time.value / action.fps : time.value;
}

/// On the rig where it is longest.
double durationOf(const CombatDef& def, const ActionDef& action) {
    if (action.duration) return secondsOf(*action.duration, action);
    double longest = 0;
    for (const auto& [name, rig] : def.rigs) {
        const Clip* clip = rig.model ? named(rig.model->clips, action.clip, &Clip::name) : nullptr;
        if (clip != nullptr) longest = std::max(longest, clipLength(*clip));
    }
    return longest;
}

std::string colorText(std::uint32_t color) {
    std::string text = "#";
    for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[color >> shift & 15];
    return text;
}

Json windowJson(const CombatDef& def, const std::string& name, const ActionDef& action,
                std::size_t index) {
    constexpr std::array kKinds = {"damage", "iframes", "parry",  "block",
                                   "armor",  "tags",    "buffer", "cancel"};
    const WindowDef& window = action.windows[index];
    const std::optional<ActionTime> from = window.at ? window.at : window.from;
    const std::optional<ActionTime> to = window.at ? window.at : window.to;
    std::string hitboxes = window.hitboxes;
    std::string damage = window.damage;
    if (window.kind == WindowKind::damage) {
        if (damage.empty()) damage = hitboxes.empty() ? name : hitboxes;
        if (hitboxes.empty() && window.profile.empty()) hitboxes = name;
    }
    return {{"path", {"action", name, "windows", index}},
            {"kind", kKinds[static_cast<std::size_t>(window.kind)]},
            {"from", from ? secondsOf(*from, action) : 0.0},
            {"to", to ? secondsOf(*to, action) : durationOf(def, action)},
            {"instant", window.at.has_value()},
            {"inFrames", (from && from->inFrames) || (to && to->inFrames)},
            {"rank", window.rank},
            {"group", window.group},
            {"hitboxes", hitboxes},
            {"damage", damage},
            {"color", colorText(hitboxColor(window.rank, window.group))}};
}

Json actionJson(const CombatDef& def, const std::string& name, const ActionDef& action) {
    Json windows = Json::array();
    for (std::size_t i = 0; i < action.windows.size(); ++i) {
        windows.push_back(windowJson(def, name, action, i));
    }
    return {{"name", name},        {"path", Json::array({"action", name})},
            {"clip", action.clip}, {"fps", action.fps},
            {"rate", action.rate}, {"windows", std::move(windows)}};
}

}  // namespace

Result<EditRequest> readEditRequest(std::string_view json) {
    return readRequest<EditRequest>(json, [](const Json& body) {
        EditRequest request{.gesture = body.value("gesture", "")};
        if (body.contains("reloads")) request.reloads = body.at("reloads").get<std::uint64_t>();
        for (const Json& edit : listAt(body, "edits")) request.edits.push_back(editOf(edit));
        return request;
    });
}

Result<PlayRequest> readPlayRequest(std::string_view json) {
    return readRequest<PlayRequest>(json, [](const Json& body) {
        PlayRequest request{{body.at("action").get<std::string>(), body.value("rig", ""),
                             body.value("weapon", ""), body.value("targetRig", "")}};
        request.cell = body.value("cell", request.cell);
        if (const auto dummy = body.find("dummy"); dummy != body.end()) {
            request.dummy = {dummy->at("x").get<double>(), dummy->at("z").get<double>(),
                             dummy->at("yaw").get<double>()};
        }
        return request;
    });
}

Result<bool> readSaveRequest(std::string_view json) {
    return readRequest<bool>(json, [](const Json& body) { return body.value("overwrite", false); });
}

std::string stateJson(const Workspace& workspace) {
    const CombatDef& def = workspace.loaded()->library.def();
    Json rigs = Json::array();
    Json weapons = Json::array();
    Json actions = Json::array();
    for (const auto& [name, rig] : def.rigs) rigs.push_back(rigJson(def, name, rig));
    for (const auto& weapon : def.weapons) weapons.push_back(weaponJson(def, weapon.first));
    for (const auto& [name, action] : def.actions) actions.push_back(actionJson(def, name, action));
    return textOf({{"revision", workspace.revision()},
                   {"reloads", workspace.reloads()},
                   {"file", workspace.file()},
                   {"error", workspace.error() ? Json(*workspace.error()) : Json()},
                   {"unsaved", !workspace.unsaved().empty()},
                   {"conflicts", workspace.conflicts()},
                   {"canUndo", workspace.can(History::Way::undo)},
                   {"canRedo", workspace.can(History::Way::redo)},
                   {"rigs", std::move(rigs)},
                   {"weapons", std::move(weapons)},
                   {"actions", std::move(actions)}});
}

std::string errorJson(const std::string& message) { return textOf({{"error", message}}); }

}  // namespace riposte::studio
