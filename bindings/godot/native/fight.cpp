#include "fight.h"

#include <algorithm>

#include "reports.h"
#include "riposte/load.h"

namespace riposte::godot {
namespace {

using Answer = Result<Value>;
using Args = const Arguments&;

Answer done(const Status& status) { return status ? Answer(Value(true)) : Answer(status); }

template <Answer (*call)(Fight&, World&, Args)>
Answer onWorld(Fight& fight, Args args) {
    if (!fight.world) return Status{ErrorCode::staleHandle, "there is no world yet"};
    return call(fight, *fight.world, args);
}

/// The first argument is the actor's key.
template <auto call>
Answer onActor(Fight& fight, Args args) {
    const auto actor = fight.actors.find(args[0].text());
    if (!fight.world || actor == fight.actors.end()) {
        return Status{ErrorCode::staleHandle, "the actor is not in the world"};
    }
    return call(fight, *fight.world, actor->second, args);
}

ActorId idOf(const Fight& fight, const Value& key) {
    const auto actor = fight.actors.find(key.text());
    return actor == fight.actors.end() ? ActorId{} : actor->second.id;
}

/// (path, reader). The loader would tidy "res://a" into "res:/a", so the reader is given paths
/// without their scheme. It answers with bytes, or with text that says why not.
Answer load(Fight& fight, Args args) {
    const auto read = [&](const std::string& path) -> Result<std::string> {
        const Value answer = args[1].call("call", {path});
        if (answer.type() != Type::bytes) return Status{ErrorCode::badFile, answer.text()};
        return answer.bytes();
    };
    const Result<Library> library = loadCombat(args[0].text(), {.read = read});
    if (!library) return library.status();
    fight.file = library->def();
    return report(fight.file);
}

Result<Library> buildLibrary(const Fight& fight, const Value& descriptions,
                             std::map<std::string, Kind>& kinds) {
    CombatDef combat = fight.file;
    for (const Value& name : descriptions.call("keys").items()) {
        const Result<Kind> kind = addKind(combat, name.text(), descriptions[name]);
        if (!kind) return kind.status();
        kinds[name.text()] = *kind;
    }
    return Library::build(std::move(combat));
}

/// (kinds by name)
Answer check(Fight& fight, Args args) {
    std::map<std::string, Kind> kinds;
    return done(buildLibrary(fight, args[0], kinds).status());
}

/// (kinds by name, level, effects). Replaces the world with an empty one.
Answer build(Fight& fight, Args args) {
    std::map<std::string, Kind> kinds;
    const Result<Library> library = buildLibrary(fight, args[0], kinds);
    if (!library) return library.status();
    WorldSettings settings = fight.file.world;
    settings.beat = 0;
    settings.apply.health &= args[2]["health"].flag();
    settings.apply.interrupt &= args[2]["interrupt"].flag();
    settings.apply.hitStop &= args[2]["hit_stop"].flag();
    Result<World> world = World::create(*library, {.settings = settings, .level = &fight.level});
    if (!world) return world.status();
    if (fight.world) fight.epoch += fight.world->now();
    fight.level.use(args[1]);
    fight.actors.clear();
    fight.kinds = std::move(kinds);
    fight.world = std::move(*world);
    fight.library = *library;
    return Value(true);
}

Status unknownKind() { return {ErrorCode::unknownName, "the world has no such kind of actor"}; }

const Model& modelOf(const Fight& fight, const std::string& kind) {
    return *fight.library->def().rigs.at(kind).model;
}

/// (kind, clip's key, description)
Answer addClip(Fight& fight, World& /*world*/, Args args) {
    const auto kind = fight.kinds.find(args[0].text());
    if (kind == fight.kinds.end()) return unknownKind();
    Result<Arc> arc = makeArc(modelOf(fight, kind->first), kind->second, args[2]);
    if (arc) fight.arcs[{kind->first, args[1].text()}] = std::move(*arc);
    return done(arc.status());
}

/// (key, kind, skeleton, settings)
Answer spawn(Fight& fight, World& world, Args args) {
    const auto kind = fight.kinds.find(args[1].text());
    if (kind == fight.kinds.end()) return unknownKind();
    const Value& given = args[3];
    ActorDef def{.key = args[0].text(),
                 .rig = kind->first,
                 .at = given["at"].position(),
                 .yaw = given["yaw"].number(),
                 .scale = given["scale"].real(),
                 .stance = given["stance"].text(),
                 .shield = given["shield"].number(),
                 .prop = given["prop"].flag(),
                 .layer = given["layer"].text(),
                 .tags = given["tags"].texts(),
                 .viewDelay = given["view_delay"].number()};
    if (!given["health"].isNull()) def.health = given["health"].number();
    if (!given["stamina"].isNull()) def.stamina = given["stamina"].number();
    if (!given["team"].isNull()) def.team = given["team"].integer();
    for (const Value& slot : given["weapons"].call("keys").items()) {
        def.weapons[slot.text()] = given["weapons"][slot].text();
    }
    const Result<ActorId> id = world.spawn(def);
    if (!id) return id.status();
    const Result<std::span<const int>> needed = world.neededBones(*id);
    if (!needed) return needed.status();
    Poser poser(modelOf(fight, kind->first), kind->second, *needed, args[2]);
    poser.capture();
    fight.actors.insert_or_assign(def.key, Actor{*id, kind->first, std::move(poser)});
    return Value(true);
}

/// (seconds). Gives the events.
Answer step(Fight& fight, World& world, Args args) {
    if (Status stepped = world.step(args[0].number()); !stepped) return stepped;
    Value events = Value::array();
    for (const Event& event : world.events()) events.append(report(event, fight.epoch));
    return events;
}

Answer now(Fight& fight, World& world, Args /*args*/) { return Value(fight.epoch + world.now()); }

Answer setDebugDraw(Fight& /*fight*/, World& world, Args args) {
    world.setDebugDraw(args[0].flag());
    return Value(true);
}

Answer debugShapes(Fight& /*fight*/, World& world, Args /*args*/) { return drawing(world); }

Answer action(Fight& fight, Args args) {
    const auto found = fight.file.actions.find(args[0].text());
    return found == fight.file.actions.end() ? Value::dictionary() : report(found->second);
}

/// (name, seconds since it began)
Answer shake(Fight& fight, World& /*world*/, Args args) {
    const ShakeDef* def = fight.library->shake(args[0].text());
    if (def == nullptr) {
        return Status{ErrorCode::unknownName, "unknown shake \"" + args[0].text() + "\""};
    }
    return report(shakeOffset(*def, args[1].number()));
}

Answer remove(Fight& fight, World& world, Actor& actor, Args args) {
    const Status removed = world.remove(actor.id);
    fight.actors.erase(args[0].text());
    return done(removed);
}

Answer capture(Fight& /*fight*/, World& /*world*/, Actor& actor, Args /*args*/) {
    actor.poser.capture();
    return Value(true);
}

/// (key, seconds, position, yaw, cut). Where the actor is at the end of the tick.
Answer place(Fight& /*fight*/, World& world, Actor& actor, Args args) {
    const Position at = args[2].position();
    const double yaw = args[3].number();
    if (!actor.placed) {
        if (Status first = world.place(actor.id, world.now(), at, yaw, true); !first) return first;
        actor.placed = true;
    }
    return done(world.place(actor.id, world.now() + args[1].number(), at, yaw, args[4].flag()));
}

/// (key, seconds, mounts, cut, clip's key, from, to, begins)
Answer pose(Fight& fight, World& world, Actor& actor, Args args) {
    const auto arc = fight.arcs.find({actor.kind, args[4].text()});
    const Playback playback{arc == fight.arcs.end() ? nullptr : &arc->second, args[5].number(),
                            args[6].number(), args[7].flag()};
    actor.poser.setMounts(args[2].items());
    return done(actor.poser.give(world, actor.id, args[1].number(), playback, args[3].flag()));
}

/// (key, the window's key, seconds from now, description)
Answer open(Fight& /*fight*/, World& world, Actor& actor, Args args) {
    const Value& given = args[3];
    WindowDef window{.kind = static_cast<WindowKind>(std::clamp(given["kind"].integer(), 0, 4))};
    if (window.kind == WindowKind::damage) {
        window.damage = given["damage_row"].text();
        window.group = given["group"].integer();
        window.rank = given["rank"].integer();
        window.multiplier = given["multiplier"].number();
    }
    const bool guards = window.kind == WindowKind::parry || window.kind == WindowKind::block;
    if (guards || window.kind == WindowKind::damage) {
        window.hitboxes = given["hitboxes"].text();
        window.slot = given["slot"].text();
    }
    if (guards) window.arc = given["arc"].real();
    if (window.kind == WindowKind::block) window.absorb = given["absorb"].number();
    const Result<WindowId> id = world.open(actor.id, window, world.now() + args[2].number());
    if (id) actor.windows[args[1].text()] = *id;
    return done(id.status());
}

/// (key, the window's key, seconds from now). A rule may have closed it already.
Answer close(Fight& /*fight*/, World& world, Actor& actor, Args args) {
    const auto window = actor.windows.extract(args[1].text());
    const Status closed =
        window ? world.close(window.mapped(), world.now() + args[2].number()) : Status{};
    return done(closed.code == ErrorCode::staleHandle ? Status{} : closed);
}

Answer state(Fight& /*fight*/, World& world, Actor& actor, Args /*args*/) {
    const Result<ActorState> found = world.state(actor.id);
    return found ? Answer(report(world, *found)) : Answer(found.status());
}

Answer hasTag(Fight& /*fight*/, World& world, Actor& actor, Args args) {
    return Value(world.hasTag(actor.id, args[1].text()));
}

Answer lockPoint(Fight& /*fight*/, World& world, Actor& actor, Args /*args*/) {
    const Result<Position> point = world.lockPoint(actor.id);
    return point ? Answer(Value(*point)) : Answer(point.status());
}

Answer hurt(Fight& fight, World& world, Actor& actor, Args args) {
    return done(world.hurt(actor.id, args[1].number(), idOf(fight, args[2])));
}

Answer forget(Fight& fight, World& world, Actor& actor, Args args) {
    return done(world.forget(actor.id, args[1].integer(), idOf(fight, args[2])));
}

/// A call that only hands its arguments on to the world.
template <auto call>
Answer relay(Fight& fight, Args args) {
    return onActor<[](Fight& /*fight*/, World& world, Actor& actor, Args given) {
        return done(call(world, actor.id, given));
    }>(fight, args);
}

// clang-format off
constexpr std::array kMethods = std::to_array<Method>({
    {"error", [](Fight& fight, Args) -> Answer { return Value(fight.error); }},
    {"load", load},
    {"check", check},
    {"build", build},
    {"action", action},
    {"add_clip", onWorld<addClip>},
    {"spawn", onWorld<spawn>},
    {"step", onWorld<step>},
    {"now", onWorld<now>},
    {"set_debug_draw", onWorld<setDebugDraw>},
    {"debug_shapes", onWorld<debugShapes>},
    {"shake", onWorld<shake>},
    {"remove", onActor<remove>},
    {"capture", onActor<capture>},
    {"place", onActor<place>},
    {"pose", onActor<pose>},
    {"open", onActor<open>},
    {"close", onActor<close>},
    {"state", onActor<state>},
    {"has_tag", onActor<hasTag>},
    {"lock_point", onActor<lockPoint>},
    {"hurt", onActor<hurt>},
    {"forget", onActor<forget>},
    {"aim", relay<[](World& w, ActorId id, Args a) { return w.aim(id, a[1].number(), a[2].number()); }>},
    {"start", relay<[](World& w, ActorId id, Args a) { return w.start(id, a[1].text(), {}, {.hostClock = a[2].flag()}); }>},
    {"press", relay<[](World& w, ActorId id, Args a) { return w.press(id, a[1].text()); }>},
    {"release", relay<[](World& w, ActorId id, Args a) { return w.release(id, a[1].text()); }>},
    {"cancel", relay<[](World& w, ActorId id, Args) { return w.cancel(id); }>},
    {"seek", relay<[](World& w, ActorId id, Args a) { return w.seek(id, a[1].number()); }>},
    {"set_playback", relay<[](World& w, ActorId id, Args a) { return w.setPlayback(id, a[1].number(), a[2].number()); }>},
    {"equip", relay<[](World& w, ActorId id, Args a) { return w.equip(id, a[1].text(), a[2].text()); }>},
    {"set_stance", relay<[](World& w, ActorId id, Args a) { return w.setStance(id, a[1].text()); }>},
    {"set_view_delay", relay<[](World& w, ActorId id, Args a) { return w.setViewDelay(id, a[1].number()); }>},
    {"enable_hurtbox", relay<[](World& w, ActorId id, Args a) { return w.enableHurtbox(id, a[1].text(), a[2].flag()); }>},
    {"add_tag", relay<[](World& w, ActorId id, Args a) { return w.addTag(id, a[1].text()); }>},
    {"remove_tag", relay<[](World& w, ActorId id, Args a) { return w.removeTag(id, a[1].text()); }>},
    {"heal", relay<[](World& w, ActorId id, Args a) { return w.heal(id, a[1].number()); }>},
    {"revive", relay<[](World& w, ActorId id, Args a) { return w.revive(id, a[1].number()); }>},
    {"set_shield", relay<[](World& w, ActorId id, Args a) { return w.setShield(id, a[1].number()); }>},
    {"restore_stamina", relay<[](World& w, ActorId id, Args a) { return w.restoreStamina(id, a[1].number()); }>},
    {"lock", relay<[](World& w, ActorId id, Args a) { return w.lock(id, a[1].text()); }>},
    {"switch_target", relay<[](World& w, ActorId id, Args a) { return w.switchTarget(id, a[1].flag() ? Side::right : Side::left); }>},
    {"unlock", relay<[](World& w, ActorId id, Args) { return w.unlock(id); }>},
    {"end_slide", relay<[](World& w, ActorId id, Args) { return w.endSlide(id); }>},
});
// clang-format on

}  // namespace

std::span<const Method> methods() { return kMethods; }

std::optional<LevelHit> ScriptLevel::castRay(Position from, Position to) {
    return hitOf(script_.call("cast_ray", {from, to}));
}

std::optional<LevelHit> ScriptLevel::castCapsule(Position a, Position b, float radius,
                                                 Vec3 travel) {
    return hitOf(script_.call("cast_capsule", {a, b, static_cast<double>(radius), travel}));
}

std::optional<LevelHit> ScriptLevel::hitOf(const Value& answer) {
    if (answer["fraction"].isNull()) return std::nullopt;
    surface_ = answer["surface"].text();
    return LevelHit{answer["fraction"].real(), answer["point"].position(),
                    answer["normal"].vector(), surface_};
}

}  // namespace riposte::godot
