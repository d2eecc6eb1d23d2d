// A scene's level, actors and expectations.
#include <algorithm>

#include "load/grammar/grammar.h"
#include "math/names.h"

namespace riposte {
namespace detail {
namespace {

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerCase);
    return lower;
}

FieldValue fieldValueOf(const Node& node) {
    switch (node.kind) {
        case NodeKind::table: return valueOf<Data>(node);
        case NodeKind::text: return node.text;
        case NodeKind::boolean: return node.boolean;
        case NodeKind::list:
            if (node.children.empty() || node.children[0].kind == NodeKind::text) {
                return valueOf<std::vector<std::string>>(node);
            }
            return valueOf<std::vector<double>>(node);
        default: return valueOf<double>(node);
    }
}

}  // namespace

Origin originOf(const Node& node) {
    Origin origin{*node.file, node.line};
    const auto addKeys = [&](const Node& table) {
        for (const Node& member : table.children) {
            if (member.inList) continue;
            origin.keyLines.emplace(inLowerCase(member.key), member.line);
        }
    };
    addKeys(node);
    for (const Node& member : node.children) addKeys(member);
    return origin;
}

ScenePiece readPiece(const Node& node, Assets& assets, std::map<std::string, MeshDef>& meshes) {
    PieceDef piece;
    readFields(node,
               {{"at", piece.at},
                {"yaw", piece.yaw},
                {"size", piece.size},
                {"model", [&](const Node& path) { piece.mesh = assets.addMesh(path, meshes); }},
                {"scale", piece.scale},
                {"surface", piece.surface}});
    if (const Node* model = node.find("model")) {
        forbidKeys(node, {"size"}, R"(belongs to a box; a "model" takes "scale")");
        if (node.find("surface") == nullptr) piece.surface = stemOf(model->text);
    } else {
        if (node.find("size") == nullptr) node.fail(R"(a level piece needs "size" or "model")");
        forbidKeys(node, {"scale"}, R"(belongs to a "model"; a box takes "size")");
    }
    return {std::move(piece), originOf(node)};
}

SceneActor readActor(const Node& node) {
    ActorDef actor{.key = node.key};
    bool kinematic = false;
    readFields(node, {{"rig", actor.rig},
                      {"at", actor.at},
                      {"yaw", actor.yaw},
                      {"pitch", actor.pitch},
                      {"scale", actor.scale},
                      {"kinematic", kinematic},
                      {"velocity", actor.velocity},
                      {"weapons", actor.weapons},
                      {"stance", actor.stance},
                      {"health", actor.health},
                      {"shield", actor.shield},
                      {"stamina", actor.stamina},
                      {"team", actor.team},
                      {"prop", actor.prop},
                      {"layer", actor.layer},
                      {"tags", actor.tags},
                      {"view_delay", actor.viewDelay},
                      {"idle_phase", actor.idlePhase}});
    requireKeys(node, "actor " + inQuotes(node.key), {"rig"});
    actor.movement = kinematic ? Movement::kinematic : Movement::walking;
    return {std::move(actor), originOf(node)};
}

Expectation readExpectation(const Node& node) {
    Expectation expectation{.origin = originOf(node)};
    for (const Node& member : membersOf(node)) {
        const std::string key = inLowerCase(member.key);
        if (node.find(key) != &member) member.fail(member.label() + " is given twice");
        if (key == "count") {
            read(member, expectation.count);
        } else if (key == "within") {
            read(member, expectation.within);
        } else {
            expectation.fields.emplace_back(key, fieldValueOf(member));
        }
        if (expectation.count < 0 || expectation.within < 0) {
            member.fail(member.label() + " must be 0 or more");
        }
    }
    if (expectation.fields.empty()) node.fail(R"(an expectation needs "event" or another field)");
    return expectation;
}

}  // namespace detail

std::string Origin::at(std::string_view key) const {
    const auto found = keyLines.find(detail::inLowerCase(key));
    return detail::printable(file) + ":" +
           std::to_string(found == keyLines.end() ? line : found->second);
}

Status Origin::locate(Status failure) const {
    std::string_view deepest;
    for (const std::string& key : failure.field) {
        if (keyLines.contains(detail::inLowerCase(key))) deepest = key;
    }
    failure.message = at(deepest) + ": " + failure.message;
    return failure;
}

Result<std::string> resolveName(std::string_view kind, std::string_view name,
                                std::span<const std::string_view> valid) {
    const int index = detail::findName(valid, name, std::identity());
    if (index != detail::kNone) return std::string(valid[index]);
    return Status{ErrorCode::unknownName, detail::unknownName(kind, name, valid)};
}

}  // namespace riposte
