// Capsules, hitboxes, hurtboxes, and the shapes of traces and queries.
#include "load/grammar/grammar.h"

namespace riposte::detail {
namespace {

void readCapsuleAnd(const Node& node, CapsuleDef& capsule, std::vector<Field> fields) {
    const auto axis = [&](const Node& value) {
        readKeyword(value, capsule.axis, {"x", "y", "z", "-x", "-y", "-z"});
    };
    fields.insert(fields.end(), {{"bone", capsule.bone},
                                 {"offset", capsule.offset},
                                 {"axis", axis},
                                 {"length", capsule.length},
                                 {"to_bone", capsule.toBone},
                                 {"extra", capsule.extra},
                                 {"radius", capsule.radius}});
    readFields(node, fields);
}

void checkCapsule(const Node& node) {
    if (node.find("to_bone") != nullptr) {
        forbidKeys(node, {"length", "axis"},
                   R"(does not go with "to_bone", which sets the far end; "extra" lengthens it)");
    } else {
        forbidKeys(node, {"extra"}, R"(needs "to_bone"; on one bone, use "length")");
    }
    requireKeys(node, "a capsule", {"radius"});
}

}  // namespace

void read(const Node& node, CapsuleDef& capsule) {
    forbidKeys(node, {"view", "through_walls"}, R"(belongs only in a "strike" list)");
    readCapsuleAnd(node, capsule, {});
    checkCapsule(node);
}

void read(const Node& node, HitboxDef& hitbox) {
    readCapsuleAnd(node, hitbox.capsule,
                   {{"view", hitbox.view}, {"through_walls", hitbox.throughWalls}});
    if (hitbox.view) {
        forbidKeys(node, {"bone", "offset", "axis", "length", "to_bone", "extra"},
                   R"(does not go with "view", which is cast from the eye)");
        requireKeys(node, "a view hitbox", {"radius"});
    } else {
        checkCapsule(node);
    }
}

void read(const Node& node, HurtboxDef& hurtbox) {
    readCapsuleAnd(node, hurtbox.capsule,
                   {{"name", hurtbox.name},
                    {"box", hurtbox.box},
                    {"multiplier", hurtbox.multiplier},
                    {"rank", hurtbox.rank},
                    {"data", hurtbox.data}});
    if (hurtbox.box) {
        forbidKeys(node, {"axis", "length", "to_bone", "extra", "radius"},
                   R"(belongs to a capsule, and does not go with "box")");
    } else {
        checkCapsule(node);
    }
}

void read(const Node& node, ShapeDef& shape) {
    if (node.kind == NodeKind::text) {
        const auto kind = keywordIndex(node, {"line", "sphere", "capsule", "box"});
        if (kind != 0) node.fail("this shape needs its size: { " + node.text + " = ... }");
        shape = {.kind = ShapeKind::line, .radius = 0};
        return;
    }
    int kinds = 0;
    const auto begin = [&](ShapeKind kind) {
        shape.kind = kind;
        shape.radius = 0;
        ++kinds;
    };
    const auto sphere = [&](const Node& value) {
        begin(ShapeKind::sphere);
        read(value, shape.radius);
    };
    const auto capsule = [&](const Node& value) {
        begin(ShapeKind::capsule);
        const std::span<const Node> sizes = numbersOf(value, 2, "[radius, half height]");
        read(sizes[0], shape.radius);
        read(sizes[1], shape.halfHeight);
    };
    const auto box = [&](const Node& value) {
        begin(ShapeKind::box);
        read(value, shape.halfSize);
    };
    readFields(
        node, {{"sphere", sphere}, {"capsule", capsule}, {"box", box}, {"rotate", shape.rotation}});
    if (kinds != 1) node.fail(R"(a shape needs exactly one of "sphere", "capsule" and "box")");
    if (shape.kind != ShapeKind::box) forbidKeys(node, {"rotate"}, "turns only a box");
}

}  // namespace riposte::detail
