// Checks the names and types in expectations.
#include <algorithm>
#include <array>
#include <map>

#include "scenes/expectations.h"

namespace riposte::scenes {
namespace {

using Names = std::vector<std::string_view>;

template <class Map>
void addKeys(Names& names, const Map& map) {
    for (const auto& entry : map) names.push_back(entry.first);
}

template <class Items>
void addNames(Names& names, const Items& items) {
    for (const auto& item : items) names.push_back(item.name);
}

/// The text that each field can hold in this scene, for the fields where that is known.
std::map<std::string_view, Names> namesByField(const Scene& scene) {
    const CombatDef& def = scene.library.def();
    std::map<std::string_view, Names> names = {
        {"actor", {}},   {"hitboxes", {}},    {"damage_row", {}},    {"bone", {}},
        {"surface", {}}, {"slot", {"right"}}, {"hurtbox", {"body"}}, {"shake", {"swing", "thud"}}};
    for (const SceneActor& actor : scene.actors) names["actor"].push_back(actor.def.key);
    names["target"] = names["by"] = names["actor"];
    addKeys(names["action"], def.actions);
    addKeys(names["weapon"], def.weapons);
    addKeys(names["profile"], def.profiles);
    addKeys(names["shake"], def.shakes);
    for (const auto& [name, weapon] : def.weapons) {
        addKeys(names["hitboxes"], weapon.hitboxes);
        addKeys(names["damage_row"], weapon.damage);
    }
    for (const auto& [name, rig] : def.rigs) {
        addNames(names["slot"], rig.slots);
        addNames(names["bone"], rig.sockets);
        addNames(names["bone"], rig.slots);
        if (rig.model) addNames(names["bone"], rig.model->bones);
        for (const HurtboxDef& hurtbox : rig.hurtboxes) {
            names["hurtbox"].push_back(hurtbox.name.empty() ? hurtbox.capsule.bone : hurtbox.name);
        }
    }
    for (const ScenePiece& piece : scene.level) names["surface"].push_back(piece.def.surface);
    for (int reason = 0; reason <= static_cast<int>(Reason::hidden); ++reason) {
        names["reason"].push_back(nameOf(static_cast<Reason>(reason)));
    }
    for (int outcome = 0; outcome <= static_cast<int>(Outcome::cutShort); ++outcome) {
        names["outcome"].push_back(nameOf(static_cast<Outcome>(outcome)));
    }
    for (auto& [field, valid] : names) {
        std::ranges::sort(valid);
        valid.erase(std::unique(valid.begin(), valid.end()), valid.end());
    }
    return names;
}

Status checkType(std::string_view field, const FieldValue& value, const FieldValue& blank) {
    constexpr std::array kTypes = {"none",   "true or false",        "a number",
                                   "text",   "3 numbers, [x, y, z]", "a list of text",
                                   "a table"};
    static_assert(kTypes.size() == std::variant_size_v<FieldValue>);
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    if (value.index() == blank.index() && (numbers == nullptr || numbers->size() == 3)) return {};
    return {ErrorCode::invalidArgument, '"' + std::string(field) + "\" must be " +
                                            kTypes[blank.index()] + ", not " + valueText(value, 9)};
}

class Resolver {
public:
    explicit Resolver(const Scene& scene) : names_(namesByField(scene)), blanks_(blankRecords()) {
        for (const Record& blank : blanks_) names_["event"].push_back(blank.text("event"));
        // An explanation's `hitboxes` is a row or a profile.
        rowsAndProfiles_ = names_["hitboxes"];
        addKeys(rowsAndProfiles_, scene.library.def().profiles);
    }

    Status resolve(Expectation& expectation) const {
        auto& fields = expectation.fields;
        // The event decides which other fields there are.
        std::stable_partition(fields.begin(), fields.end(),
                              [](const auto& field) { return field.first == "event"; });
        std::string event;
        for (auto& [field, value] : fields) {
            Status status = resolveField(event, field, value);
            status.field = {field};
            if (!status) return expectation.origin.locate(status);
            if (field == "event") event = std::get<std::string>(value);
        }
        return {};
    }

private:
    Status resolveField(const std::string& event, const std::string& field,
                        FieldValue& value) const {
        Names valid = {"count", "within"};
        const FieldValue* blank = nullptr;
        for (const Record& record : blanks_) {
            if (!event.empty() && record.text("event") != event) continue;
            addKeys(valid, record.fields);
            if (blank == nullptr) blank = record.find(field);
        }
        if (blank == nullptr) {
            return resolveName(event.empty() ? "field" : event + " field", field, valid).status();
        }
        if (Status typed = checkType(field, value, *blank); !typed) return typed;

        auto* text = std::get_if<std::string>(&value);
        const auto names = names_.find(field);
        if (names == names_.end() || (text->empty() && field != "event" && field != "actor"))
            return {};
        const bool either = event == "explain" && field == "hitboxes";
        const std::string_view kind = field == "by" || field == "target" ? "actor" : names->first;
        const auto name = resolveName(kind, *text, either ? rowsAndProfiles_ : names->second);
        if (name) *text = *name;
        return name.status();
    }

    std::map<std::string_view, Names> names_;
    std::vector<Record> blanks_;
    Names rowsAndProfiles_;
};

}  // namespace

Result<std::vector<Expectation>> resolveExpectations(const Scene& scene) {
    const Resolver resolver(scene);
    std::vector<Expectation> resolved = scene.expectations;
    for (Expectation& expectation : resolved) {
        if (Status status = resolver.resolve(expectation); !status) return status;
    }
    return resolved;
}

}  // namespace riposte::scenes
