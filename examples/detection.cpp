// Detection only: the engine keeps its animation, movement and health, and asks who was hit.
// A test checks that README.md shows the lines between the two marks.
// readme: begin
#include <riposte/riposte.h>

#include <cstdio>

int main() {
    using namespace riposte;
    CombatDef def{.world = {.beat = 0}};  // Decide hits in the frame that they happen.
    def.rigs["knight"] = {.model = std::make_shared<Model>(Model{.bones = {{"hand"}}}),
                          .slots = {{.name = "right", .bone = "hand"}}};
    def.weapons["sword"].hitboxes["blade"].strike = {{{.length = 1.5F, .radius = 0.05F}}};
    def.weapons["sword"].damage["blade"].amount = 20;
    const Result<Library> library = Library::build(def);
    if (!library) {  // Every call that can fail reports like this.
        std::puts(library.status().message.c_str());
        return 1;
    }

    World world = *World::create(*library);
    const ActorId hero = *world.spawn({.key = "hero", .rig = "knight"});
    const ActorId orc = *world.spawn({.key = "orc", .rig = "knight", .at = {0, 0, 1.2}});
    world.equip(hero, "right", "sword");
    const WindowId swing = *world.open(hero, {.hitboxes = "blade"});  // An animation event.

    for (int frame = 0; frame <= 2; ++frame) {  // The game's loop: half a turn, at 10 Hz.
        const double time = frame * 0.1;
        const Transform hand{rotationFromDegrees({90, 90.0F * frame - 90, 0}), {0, 1.2F, 0}};
        world.setPose(hero, time, {&hand, 1});
        world.place(orc, time, {0, 0, 1.2}, 180);
        if (frame > 0) world.step(0.1);
        for (const Event& e : world.events()) {
            if (e.kind != EventKind::hit) continue;
            std::printf("%s takes %g at %.3f s\n", std::string(e.targetKey).c_str(), e.damage, e.t);
        }
    }
    world.close(swing);
}
// readme: end
