#include "fuzz/c_api/host.h"

namespace riposte::fuzz::c_api {
namespace {

constexpr const char* kKitPath = RIPOSTE_SOURCE_DIR "/tests/fuzz/kit.toml";
constexpr std::array kTags{"Target", "Lock.Move", "State.Armor"};

rp_shape shapeOf(Choices& choose) {
    return {
        choose.upTo(4), choose.single(0.05, 1), choose.single(1, 2), {choose.single(0.1, 1), 1, 1}};
}

/// One that can stand for the kit's.
rp_model* createModel(Host& host) {
    Choices& choose = host.choose;
    std::vector<rp_bone_def> bones;
    for (const char* name : {"root", "shoulder", "hand", "link"}) {
        const int parent = choose.oneIn(32) ? choose.upTo(5) : static_cast<int>(bones.size()) - 1;
        bones.push_back({sizeof(rp_bone_def), name, parent, host.bone()});
    }
    const std::array times{0.0F, choose.single(0.01, 0.4), choose.single(0.6, 1)};
    std::array<float, 36> values{};
    values.fill(0.5F);
    for (int i = 0; i < 6; ++i) values[choose.below(12)] += 0.5F;
    values[1] = choose.single(-1, 1);
    rp_channel_def channel{sizeof channel, choose.upTo(3), choose.upTo(2), choose.upTo(2),
                           times.data(),   times.size(),   values.data()};
    channel.value_count = times.size() * (channel.property == RP_PROPERTY_ROTATION ? 4 : 3) *
                          (channel.interpolation == RP_INTERPOLATION_CUBIC ? 3 : 1);
    std::vector<rp_clip_def> clips;
    for (const char* name : {"sweep", "spin", "dash", "snap"})
        clips.push_back({sizeof(rp_clip_def), name, &channel, 1});
    const rp_model_def def{sizeof def, bones.data(), bones.size(), clips.data(), clips.size()};
    rp_model* model = nullptr;
    Call{rp_model_create, &def, &model};
    std::vector<rp_transform> pose(choose.among({4, 3}));
    Call{rp_model_sample, model,       choose.upTo(4), choose.number(0, 1),
         choose.upTo(2),  pose.data(), pose.size()};
    return model;
}

}  // namespace

rp_library* sharedLibrary() {
    static rp_library* const kShared = [] {
        rp_library* library = nullptr;
        require(Call(rp_library_load, kKitPath, &library).ok(), "the kit loads", rp_last_error());
        return library;
    }();
    return kShared;
}

void createLibrary(Host& host) {
    Choices& choose = host.choose;
    const rp_model_file model{"../scenes/rotor.gltf", createModel(host)};
    rp_window_def window = windowDef(host);
    window.from = {choose.number(0, 0.3), choose.upTo(2)};
    rp_action_def action = rp_default_action_def();
    action.name = "slash";
    action.clip = host.name({"sweep"});
    action.rate = choose.number(1, 3);
    action.blend_in = {choose.number(0, 0.2), RP_UNIT_SECONDS};
    action.windows = &window;
    action.window_count = 1;
    const std::array corners{host.vector(2), host.vector(2), host.vector(2)};
    const std::array<std::uint32_t, 3> indices{0, 1, choose.oneIn(16) ? 3U : 2U};
    const rp_mesh_def mesh{sizeof mesh,    "ramp",         corners.data(),
                           corners.size(), indices.data(), indices.size()};
    const rp_library_def def{.struct_size = sizeof def,
                             .path = kKitPath,
                             .models = &model,
                             .model_count = 1,
                             .actions = &action,
                             .action_count = 1,
                             .meshes = &mesh,
                             .mesh_count = 1};
    Call{rp_library_create, &def, &host.library};
    Call{rp_model_destroy, model.model};
}

rp_actor_def actorDef(Host& host) {
    static constexpr rp_equipment kSword{"right", "sword"};
    Choices& choose = host.choose;
    rp_actor_def def = rp_default_actor_def();
    const bool post = choose.oneIn(8);
    def.key = host.name({"a", "b", "c", "d", "e", "f", "g", "h"});
    def.rig = post ? "post" : "rotor";
    def.at = host.place();
    def.yaw = choose.number(-180, 180);
    def.scale = choose.single(1, 1.5);
    def.movement = choose.upTo(2);
    def.weapons = &kSword;
    def.weapon_count = post ? 0 : 1;
    def.has_health = def.has_stamina = host.flag();
    def.health = def.stamina = choose.number(10, 40);
    def.has_team = host.flag();
    def.tags = kTags.data();
    def.tag_count = 1;
    def.view_delay = choose.oneIn(4) ? choose.number(0, 0.4) : 0;
    def.idle_phase = choose.number(0, 3);
    if (choose.oneIn(64)) def.struct_size = choose.below(sizeof def);
    return def;
}

rp_window_def windowDef(Host& host) {
    Choices& choose = host.choose;
    rp_window_def def = rp_default_window_def();
    def.kind = choose.oneIn(2) ? choose.upTo(RP_WINDOW_CANCEL + 1) : RP_WINDOW_DAMAGE;
    if (def.kind == RP_WINDOW_DAMAGE) {
        def.hitboxes = host.name({"slash", "slash", "punch"});
        def.group = choose.upTo(1);
        def.rank = static_cast<std::int32_t>(choose.whole(31));
        def.multiplier = choose.number(1, 2);
        def.has_policy = host.flag();
        def.policy = choose.upTo(RP_POLICY_UNLIMITED);
        if (def.has_policy != 0 && def.policy == RP_POLICY_REHIT_AFTER_DELAY)
            def.rehit = {choose.number(0.05, 0.3), RP_UNIT_SECONDS};
    }
    if (def.kind == RP_WINDOW_BLOCK) def.arc = choose.single(90, 360);
    def.tags = kTags.data();
    def.tag_count = def.kind == RP_WINDOW_TAGS ? kTags.size() : 0;
    return def;
}

rp_profile_def profileDef(Host& host) {
    static constexpr std::array kSockets{"hilt", "tip", "knuckle", "hand"};
    rp_profile_def def = rp_default_profile_def();
    const bool onBody = host.choose.oneIn(2);
    def.name = host.name({"Own", "Blade"});
    def.on = onBody ? "body" : "right";
    def.sockets = &kSockets[onBody ? 2 : 0];
    def.socket_count = host.choose.below(3);
    def.method = host.choose.upTo(RP_TRACE_ACROSS_SOCKETS);
    def.shape = shapeOf(host.choose);
    def.min_speed = host.choose.single(0, 2);
    def.exact = host.flag();
    return def;
}

rp_targeting_def targetingDef(Host& host) {
    rp_targeting_def def = rp_default_targeting_def();
    def.shape = shapeOf(host.choose);
    def.range = host.choose.single(0, 5);
    def.angle_weight = host.choose.single(0, 1);
    def.tag = host.name({"Target"});
    def.sight = host.flag();
    return def;
}

}  // namespace riposte::fuzz::c_api
