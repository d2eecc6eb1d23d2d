#include "combat/catalog/window.h"

#include "combat/catalog/catalog.h"

namespace riposte::detail {
namespace {

constexpr int kHighestRank = 1'000'000;

void compileTimes(Checker& check, const WindowContext& context, const WindowDef& def,
                  Window& window) {
    if (context.action.empty()) {
        const char* key = def.at ? "at" : def.to ? "to" : "from";
        check.require(
            !def.from && !def.to && !def.at, key,
            "a window that the host opens has no from, to or at; it lasts until it is closed");
    } else if (def.at) {
        check.require(!def.from && !def.to, "at", "a window has either at, or from and to");
        window.from = window.to = check.time("at", *def.at, context.fps);
    } else {
        if (def.from) window.from = check.time("from", *def.from, context.fps);
        if (def.to) window.to = check.time("to", *def.to, context.fps);
        const bool tinyButForward = def.to && window.to == window.from &&
                                    def.to->value > def.from.value_or(ActionTime()).value;
        check.require(window.to > window.from || tinyButForward, "to",
                      "to must come after from; for one instant, use at");
    }
}

/// A row that no weapon has is a fault. `implied` says why one is needed that was not typed.
NameId compileRow(Checker& check, std::string_view key, const std::vector<RowName>& rows,
                  std::string_view name, bool implied) {
    if (const RowName* row = findRow(rows, name)) return row->id;
    const std::string kind = key == "damage" ? "damage row" : "hitboxes row";
    std::string message = unknownAmong(kind, name, rows);
    if (implied)
        message += " (the window has no " + std::string(key) + " key, so it looks for that name)";
    check.fail(key, message, ErrorCode::unknownName);
    return kNone;
}

void compileStrike(Checker& check, const WindowContext& context, const WindowDef& def,
                   Window& window) {
    const Catalog& catalog = context.catalog;
    const bool byHost = context.action.empty();
    if (def.profile.empty()) {
        if (!check.require(!byHost || !def.hitboxes.empty(), "hitboxes",
                           "a damage window that the host opens needs hitboxes or a profile")) {
            return;
        }
        window.hitboxes =
            compileRow(check, "hitboxes", catalog.hitboxRows,
                       def.hitboxes.empty() ? context.action : def.hitboxes, def.hitboxes.empty());
    } else if (check.require(def.hitboxes.empty(), "profile",
                             "a window has either hitboxes or a profile")) {
        window.profile = context.names.find(NameKind::profile, def.profile);
        if (window.profile == kNone) {
            check.fail("profile", context.names.unknown(NameKind::profile, "profile", def.profile),
                       ErrorCode::unknownName);
        }
    }
    std::string_view damage = def.damage;
    if (damage.empty()) damage = def.hitboxes.empty() ? context.action : def.hitboxes;
    // A host that only wants detection need not write a damage table.
    if (!byHost || !def.damage.empty() || findRow(catalog.damageRows, damage)) {
        window.damage = compileRow(check, "damage", catalog.damageRows, damage, def.damage.empty());
    }
    check.range("group", window.group = def.group, 0, kHighestRank);
    check.range("rank", window.rank = def.rank, 0, kHighestRank);
    check.amount("multiplier", window.multiplier = def.multiplier);
    window.final = def.final;
    window.policy = def.policy;
    if (def.policy) check.keyword("policy", *def.policy, Policy::unlimited);
    if (def.rehit) window.rehit = check.time("rehit", *def.rehit, context.fps);
}

void compileData(Checker& check, NameTable& names, const Data& data, ThinList<Datum>& compiled) {
    if (!check.data(data)) return;
    for (const auto& [key, value] : data) {
        Datum datum{names.add(NameKind::text, key), Datum::Type::number, 0, kNone};
        if (const auto* number = std::get_if<double>(&value)) {
            datum.number = *number;
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            datum.type = Datum::Type::flag;
            datum.number = *flag ? 1 : 0;
        } else if (const auto* text = std::get_if<std::string>(&value)) {
            datum.type = Datum::Type::text;
            datum.text = names.add(NameKind::text, *text);
        }
        compiled.push(datum);
    }
}

void compileCancel(Checker& check, const WindowContext& context, const WindowDef& def,
                   Window& window) {
    const auto& actions = context.catalog.actions;
    for (const std::string& action : def.into)
        window.into.push(check.lookUp("into", "action", actions, action));
    const auto scope = check.enter("next");
    for (const auto& [input, action] : def.next) {
        if (!check.name({}, input)) return;
        window.next.push({context.names.add(NameKind::input, input),
                          check.lookUp(input, "action", actions, action)});
    }
    window.onMove = def.onMove;
}

void checkShape(Checker& check, const ShapeDef& shape) {
    const auto scope = check.enter("shape");
    if (!check.keyword("kind", shape.kind, ShapeKind::box)) return;
    if (shape.kind == ShapeKind::sphere) check.size("sphere", shape.radius);
    if (shape.kind == ShapeKind::box && check.sizes("box", shape.halfSize))
        check.rotation("rotate", shape.rotation);
    if (shape.kind == ShapeKind::capsule && check.size("capsule", shape.radius) &&
        check.size("capsule", shape.halfHeight) && shape.halfHeight < shape.radius) {
        check.fail("capsule", "the capsule's half height " + numberText(shape.halfHeight) +
                                  " includes its caps, so it cannot be less than its radius " +
                                  numberText(shape.radius));
    }
}

}  // namespace

void compileWindow(Checker& check, const WindowContext& context, const WindowDef& def,
                   Window& window) {
    if (!check.keyword("kind", window.kind = def.kind, WindowKind::cancel)) return;
    compileTimes(check, context, def, window);
    window.slot = compileSlot(check, context.names, "slot", def.slot);
    compileData(check, context.names, def.data, window.data);
    switch (def.kind) {
        case WindowKind::damage: compileStrike(check, context, def, window); break;
        case WindowKind::parry:
        case WindowKind::block:
            check.range("arc", window.arc = def.arc, 0, 360);
            check.range("absorb", window.absorb = def.absorb, 0, 1);
            if (def.hitboxes.empty()) break;
            window.hitboxes =
                compileRow(check, "hitboxes", context.catalog.hitboxRows, def.hitboxes, false);
            break;
        case WindowKind::tags:
            check.require(!def.tags.empty(), "tags", "a tags window needs tags");
            for (const std::string& tag : def.tags) {
                if (check.tag("tags", tag)) window.tags.push(context.names.add(NameKind::tag, tag));
            }
            break;
        case WindowKind::cancel: compileCancel(check, context, def, window); break;
        default: break;
    }
}

NameId compileSlot(Checker& check, const NameTable& names, std::string_view key,
                   std::string_view slot) {
    const NameId id = names.find(NameKind::slot, slot);
    if (id == kNone)
        check.fail(key, names.unknown(NameKind::slot, "slot", slot), ErrorCode::unknownName);
    return id;
}

NameId compileMesh(Checker& check, const NameTable& names, std::string_view on) {
    return equalIgnoringCase(on, "body") ? kNone : compileSlot(check, names, "on", on);
}

Profile compileProfile(Checker& check, const Catalog& catalog, NameTable& names,
                       const ProfileDef& def) {
    Profile profile;
    profile.on = compileMesh(check, names, def.on);
    for (const std::string& socket : def.sockets) {
        checkFrameName(check, catalog, "sockets", socket);
        if (check.ok() && !profile.sockets.push(names.add(NameKind::text, socket))) {
            check.fail("sockets",
                       "a profile has at most " + std::to_string(kMostProfileSockets) + " sockets",
                       ErrorCode::limit);
        }
    }
    if (!def.include.empty()) profile.include = names.add(NameKind::text, def.include);
    if (!def.skip.empty()) profile.skip = names.add(NameKind::text, def.skip);
    check.keyword("method", profile.method = def.method, TraceMethod::acrossSockets);
    checkShape(check, def.shape);
    profile.shape = def.shape.kind;
    if (profile.shape == ShapeKind::sphere || profile.shape == ShapeKind::capsule)
        profile.radius = def.shape.radius;
    if (profile.shape == ShapeKind::capsule)
        profile.halfSize.y = def.shape.halfHeight - def.shape.radius;
    if (profile.shape == ShapeKind::box) profile.halfSize = def.shape.halfSize;
    check.range("min_speed", profile.minSpeed = def.minSpeed, 0, kFastest);
    profile.exact = def.exact;
    profile.complex = def.complex;
    profile.ignoreSelf = def.ignoreSelf;
    return profile;
}

Layers compileLayers(Checker& check, NameTable& names, const std::vector<std::string>& layers) {
    Layers compiled;
    check.require(!layers.empty(), "layers", "layers is empty, so it would meet nobody");
    for (const std::string& layer : layers) {
        if (check.name("layers", layer) && !compiled.push(names.add(NameKind::layer, layer))) {
            check.fail("layers", "layers has more than " + std::to_string(kMostLayers) + " names",
                       ErrorCode::limit);
        }
    }
    return compiled;
}

Targeting compileTargeting(Checker& check, NameTable& names, const TargetingDef& def) {
    Targeting targeting{def.shape, def.range};
    checkShape(check, def.shape);
    check.require(def.shape.kind != ShapeKind::line, "shape",
                  "shape is a line; a query is a sphere, capsule or box");
    check.range("range", def.range, 0, kFastest);
    if (check.tag("tag", def.tag)) targeting.tag = names.add(NameKind::tag, def.tag);
    targeting.layers = compileLayers(check, names, def.layers);
    targeting.sight = def.sight;
    check.size("angle_weight", targeting.angleWeight = def.angleWeight);
    if (def.loseRange)
        check.range("lose_range", targeting.loseRange = *def.loseRange, 0, kFurthest);
    targeting.loseHidden = check.time("lose_hidden", def.loseHidden, 1);
    if (def.draw) {
        const auto scope = check.enter("draw");
        targeting.draw = *def.draw;
        check.range("seconds", def.draw->seconds, 0, kLongestAction);
    }
    return targeting;
}

}  // namespace riposte::detail
