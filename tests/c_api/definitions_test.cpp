// Definitions mean in C what they mean in C++, which a library's fingerprint shows.
#include "c_api/yard.h"
#include "riposte/load.h"

namespace {

using namespace riposte;

std::uint64_t fingerprintOf(const rp_library_def& def) {
    rp_library* library = nullptr;
    std::uint64_t fingerprint = 0;
    EXPECT_OK(rp_library_create(&def, &library));
    EXPECT_OK(rp_library_fingerprint(library, &fingerprint));
    rp_library_destroy(library);
    return fingerprint;
}

std::uint64_t fingerprintOf(const Result<Library>& library) {
    EXPECT_TRUE(library) << library.status().message;
    return library ? library->fingerprint() : 1;
}

constexpr rp_action_time seconds(double count) { return {count, RP_UNIT_SECONDS}; }
constexpr rp_action_time frames(double count) { return {count, RP_UNIT_FRAMES}; }

CombatDef everyField() {
    const Data data{{"flag", true}, {"number", 2.5}, {"text", std::string("x")}};
    const CapsuleDef edge{
        .bone = "tip", .offset = {1, 2, 3}, .axis = Axis::minusX, .length = 0.5F, .radius = 0.1F};
    CombatDef def{
        .world = {30, 9, 20, 0.2, Favor::attacker, {true, false, true, false}, 20, 0.4F, 0.1},
        .limits = {40, 0.02F, 4, 2}};
    def.rigs["r"] = {
        .model = std::make_shared<Model>(Model{
            {{"hips"}, {"hand", 0, {{0, 1, 0, 0}, {1, 2, 3}, {2, 2, 2}}}},
            {{"c",
              {{1, Property::translation, Interpolation::step, {0, 1}, {1, 2, 3, 4, 5, 6}}}}}}),
        .scale = 2,
        .idle = "c",
        .body = {0.3F, 1.5F},
        .eye = 1.4F,
        .turnRate = 90,
        .aimBone = "hips",
        .lockPoints = {"hand"},
        .unarmed = "base",
        .slots = {{"left", "hand", {1, 0, 0}, {1, 0, 0, 0}}},
        .sockets = {{"s", "hips"}},
        .hurtboxes = {{"arm",
                       {.bone = "hips", .toBone = "hand", .extra = 0.2F, .radius = 0.3F},
                       {},
                       2,
                       1,
                       data},
                      {.name = "box", .box = Vec3{1, 2, 3}}}};
    def.weapons["base"] = {};
    def.weapons["w"] = {
        .base = "base",
        .sockets = {{"tip", "", {0, 1, 0}}, {"hilt"}},
        .moveset = {{"low", {{"light", "a"}}}},
        .lunge = LungeDef{1, 2, 3, 4, true, false},
        .hitboxes = {{"h",
                      {{{edge}, {{.radius = 0.2F}, 2.0F, true}},
                       {edge},
                       {edge, edge},
                       Policy::rehitAfterDelay,
                       ActionTime::frames(3),
                       {{"l"}},
                       Teammates::hurt,
                       true}}},
        .damage = {{"d", {1, 2, KnockbackAlong::blade, 3, 0.1, 4, 0.5, false, true, data}}}};
    def.actions["a"] = {
        .clip = "c",
        .duration = 0.9,
        .rate = 2,
        .fps = 30,
        .blendIn = 0.1,
        .blendOut = ActionTime::frames(2),
        .rootMotion = "hips",
        .followAim = true,
        .loop = LoopDef{0.1, 0.2, "light"},
        .onHit = "a",
        .cost = 5,
        .cooldown = 1.5,
        .tags = {"A"},
        .blockedBy = {"B"},
        .tie = 0.05,
        .shakes = {"k", "thud", "swing"},
        .windows = {{.from = 0.3,
                     .to = 0.4,
                     .hitboxes = "h",
                     .damage = "d",
                     .slot = "left",
                     .group = 1,
                     .rank = 2,
                     .multiplier = 3,
                     .final = true,
                     .policy = Policy::rehitAfterDelay,
                     .rehit = 0.2,
                     .data = data},
                    {.at = 0.5, .profile = "p", .damage = "d"},
                    {.kind = WindowKind::block, .from = 0.1, .to = 0.2, .arc = 90, .absorb = 0.5},
                    {.kind = WindowKind::tags, .from = 0.1, .to = 0.2, .tags = {"A"}},
                    {.kind = WindowKind::cancel,
                     .from = 0.1,
                     .to = 0.2,
                     .into = {"a"},
                     .next = {{"light", "a"}},
                     .onMove = true}},
        .data = data};
    def.profiles["p"] = {"left",
                         {"tip", "hilt"},
                         "t",
                         "z",
                         TraceMethod::betweenSockets,
                         {ShapeKind::capsule, 0.2F, 0.5F},
                         false,
                         2,
                         true,
                         false};
    def.targeting["t"] = {{.kind = ShapeKind::box, .halfSize = {1, 2, 3}, .rotation = {0, 1, 0, 0}},
                          4,
                          "A",
                          {"l"},
                          false,
                          0.5F,
                          6.0F,
                          2,
                          DrawDef{1, 2, 3}};
    def.shakes["k"] = {1,      0.1,    0.2,    2,       3,        Wave::noise, {1, 2},
                       {3, 4}, {5, 6}, {7, 8}, {9, 10}, {11, 12}, {13, 14}};
    def.meshes["m"] = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{2, 0, 1}}};
    return def;
}

/// A copy of a definition or a list that lasts to the end of the program.
template <class T>
const T* kept(std::initializer_list<T> items) {
    static std::vector<std::vector<T>> lists;
    std::vector<T>& list = lists.emplace_back(items);
    if constexpr (requires { list[0].struct_size; }) {
        for (T& item : list) item.struct_size = sizeof(T);
    }
    return list.data();
}

TEST(CApiDefinitions, EveryFieldArrives) {
    const auto* data = kept<rp_data_entry>({{"flag", RP_DATA_FLAG, 7},
                                            {"number", RP_DATA_NUMBER, 0, 2.5},
                                            {"text", RP_DATA_TEXT, 0, 0, "x"}});
    const auto texts = kept<const char*>;
    const rp_quat none{0, 0, 0, 1};
    const rp_capsule edge{"tip", nullptr, {1, 2, 3}, RP_AXIS_MINUS_X, 0.5F, 0, 0.1F};
    const rp_model_def modelDef{
        sizeof modelDef,
        kept<rp_bone_def>({{0, "hips", -1, {none, {}, {1, 1, 1}}},
                           {0, "hand", 0, {{0, 1, 0, 0}, {1, 2, 3}, {2, 2, 2}}}}),
        2,
        kept<rp_clip_def>(
            {{0, "c",
              kept<rp_channel_def>({{0, 1, RP_PROPERTY_TRANSLATION, RP_INTERPOLATION_STEP,
                                     kept<float>({0, 1}), 2, kept<float>({1, 2, 3, 4, 5, 6}), 6}}),
              1}}),
        1};
    rp_model* model = nullptr;
    EXPECT_OK(rp_model_create(&modelDef, &model));

    const rp_rig_def rig{
        0,
        "r",
        model,
        2,
        0.3F,
        1.5F,
        1.4F,
        "c",
        1,
        90,
        "hips",
        texts({"hand"}),
        1,
        "base",
        kept<rp_socket_def>({{0, "left", "hand", {1, 0, 0}, {1, 0, 0, 0}}}),
        1,
        kept<rp_socket_def>({{0, "s", "hips", {}, none}}),
        1,
        kept<rp_hurtbox_def>({{0,
                               "arm",
                               {.bone = "hips", .to_bone = "hand", .extra = 0.2F, .radius = 0.3F},
                               0,
                               {},
                               2,
                               1,
                               data,
                               3},
                              {0, "box", {}, 1, {1, 2, 3}, 1}}),
        2};
    const rp_weapon_def weapon{
        0,
        "w",
        "base",
        kept<rp_socket_def>({{0, "tip", nullptr, {0, 1, 0}, none}, {0, "hilt", nullptr, {}, none}}),
        2,
        kept<rp_move>({{"low", "light", "a"}}),
        1,
        kept<rp_lunge_def>({{0, 1, 2, 3, 4, 1, 0}}),
        kept<rp_hitbox_row_def>(
            {{0, "h", kept<rp_hitbox_def>({{0, edge}, {0, {.radius = 0.2F}, 1, 2, 1}}), 2, &edge, 1,
              kept({edge, edge}), 2, RP_POLICY_REHIT_AFTER_DELAY, RP_TEAMMATES_HURT, frames(3),
              texts({"l"}), 1, 1}}),
        1,
        kept<rp_damage_row_def>(
            {{0, "d", 1, 2, RP_KNOCKBACK_BLADE, 3, 0, 1, 0.1, 4, 0.5, data, 3}}),
        1};
    const rp_action_time from = seconds(0.1);
    const rp_action_time to = seconds(0.2);
    const auto* windows = kept<rp_window_def>({{0,
                                                RP_WINDOW_DAMAGE,
                                                seconds(0.3),
                                                seconds(0.4),
                                                {},
                                                "h",
                                                nullptr,
                                                "d",
                                                "left",
                                                1,
                                                2,
                                                3,
                                                1,
                                                1,
                                                RP_POLICY_REHIT_AFTER_DELAY,
                                                to,
                                                data,
                                                3,
                                                180,
                                                1},
                                               {.at = seconds(0.5),
                                                .profile = "p",
                                                .damage = "d",
                                                .multiplier = 1,
                                                .arc = 180,
                                                .absorb = 1},
                                               {.kind = RP_WINDOW_BLOCK,
                                                .from = from,
                                                .to = to,
                                                .multiplier = 1,
                                                .arc = 90,
                                                .absorb = 0.5},
                                               {.kind = RP_WINDOW_TAGS,
                                                .from = from,
                                                .to = to,
                                                .multiplier = 1,
                                                .arc = 180,
                                                .absorb = 1,
                                                .tags = texts({"A"}),
                                                .tag_count = 1},
                                               {.kind = RP_WINDOW_CANCEL,
                                                .from = from,
                                                .to = to,
                                                .multiplier = 1,
                                                .arc = 180,
                                                .absorb = 1,
                                                .into = texts({"a"}),
                                                .into_count = 1,
                                                .next = kept<rp_follow_up>({{"light", "a"}}),
                                                .next_count = 1,
                                                .on_move = 1}});
    const rp_action_def action{0,
                               "a",
                               "c",
                               seconds(0.9),
                               2,
                               30,
                               seconds(0.1),
                               frames(2),
                               "hips",
                               1,
                               0,
                               from,
                               to,
                               "light",
                               "a",
                               5,
                               seconds(1.5),
                               texts({"A"}),
                               1,
                               texts({"B"}),
                               1,
                               seconds(0.05),
                               "k",
                               "thud",
                               "swing",
                               windows,
                               5,
                               data,
                               3};

    const rp_library_def def{
        .struct_size = sizeof def,
        .world = kept<rp_world_settings>(
            {{0, 30, 9, 20, 0.2, RP_FAVOR_ATTACKER, 1, 0, 1, 0, 20, 0.4F, 0.1}}),
        .limits = kept<rp_limits>({{0, 40, 0.02F, 4, 2}}),
        .rigs = kept({rig}),
        .rig_count = 1,
        .weapons = kept<rp_weapon_def>({{0, "base"}, weapon}),
        .weapon_count = 2,
        .actions = kept({action}),
        .action_count = 1,
        .profiles = kept<rp_profile_def>({{0,
                                           "p",
                                           "left",
                                           texts({"tip", "hilt"}),
                                           2,
                                           "t",
                                           "z",
                                           RP_TRACE_BETWEEN_SOCKETS,
                                           {RP_SHAPE_CAPSULE, 0.2F, 0.5F},
                                           2,
                                           0,
                                           1,
                                           0}}),
        .profile_count = 1,
        .targeting = kept<rp_targeting_def>({{0,
                                              "t",
                                              {RP_SHAPE_BOX, 0.1F, 0, {1, 2, 3}, {0, 1, 0, 0}},
                                              4,
                                              0.5F,
                                              "A",
                                              texts({"l"}),
                                              1,
                                              0,
                                              1,
                                              6,
                                              2,
                                              kept<rp_draw_def>({{0, 1, 2, 3}})}}),
        .targeting_count = 1,
        .shakes = kept<rp_shake_def>({{0,
                                       "k",
                                       1,
                                       0.1,
                                       0.2,
                                       2,
                                       3,
                                       RP_WAVE_NOISE,
                                       {1, 2},
                                       {3, 4},
                                       {5, 6},
                                       {7, 8},
                                       {9, 10},
                                       {11, 12},
                                       {13, 14}}}),
        .shake_count = 1,
        .meshes = kept<rp_mesh_def>({{0, "m", kept<rp_vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 3,
                                      kept<std::uint32_t>({2, 0, 1}), 3}}),
        .mesh_count = 1};
    EXPECT_EQ(fingerprintOf(def), fingerprintOf(Library::build(everyField())));
    rp_model_destroy(model);
}

template <class Def>
const Def* named(Def def, const char* name) {
    def.name = name;
    return kept({def});
}

TEST(CApiDefinitions, DefaultsAreThoseOfCpp) {
    CombatDef expected;
    expected.rigs["r"].hurtboxes = {{"h", {.radius = 1}}};
    expected.weapons["w"] = {.sockets = {{"s"}},
                             .lunge = LungeDef(),
                             .hitboxes = {{"a", {{{{.radius = 1}}}}}},
                             .damage = {{"a", {}}}};
    expected.actions["a"] = {.duration = 1, .windows = {{.at = 0.5}}};
    expected.profiles["p"].sockets = {"s"};
    expected.targeting["t"] = {.tag = "A", .draw = DrawDef()};
    expected.shakes["k"].duration = 1;

    rp_hurtbox_def hurtbox = rp_default_hurtbox_def();
    hurtbox.capsule.radius = 1;
    rp_rig_def rig = rp_default_rig_def();
    rig.hurtboxes = named(hurtbox, "h");
    rig.hurtbox_count = 1;
    rp_hitbox_def hitbox = rp_default_hitbox_def();
    hitbox.capsule.radius = 1;
    rp_hitbox_row_def row = rp_default_hitbox_row_def();
    row.strike = &hitbox;
    row.strike_count = 1;
    const rp_weapon_def weapon{0,
                               "w",
                               nullptr,
                               named(rp_default_socket_def(), "s"),
                               1,
                               nullptr,
                               0,
                               kept({rp_default_lunge_def()}),
                               named(row, "a"),
                               1,
                               named(rp_default_damage_row_def(), "a"),
                               1};
    rp_window_def window = rp_default_window_def();
    window.at = seconds(0.5);
    rp_action_def action = rp_default_action_def();
    action.duration = seconds(1);
    action.windows = &window;
    action.window_count = 1;
    rp_profile_def profile = rp_default_profile_def();
    profile.sockets = kept({"s"});
    profile.socket_count = 1;
    rp_targeting_def targeting = rp_default_targeting_def();
    targeting.tag = "A";
    targeting.draw = kept({rp_default_draw_def()});
    rp_shake_def shake = rp_default_shake_def();
    shake.duration = 1;
    const rp_library_def def{sizeof def,
                             nullptr,
                             nullptr,
                             nullptr,
                             nullptr,
                             0,
                             kept({rp_default_world_settings()}),
                             kept({rp_default_limits()}),
                             named(rig, "r"),
                             1,
                             kept({weapon}),
                             1,
                             named(action, "a"),
                             1,
                             named(profile, "p"),
                             1,
                             named(targeting, "t"),
                             1,
                             named(shake, "k"),
                             1};
    EXPECT_EQ(fingerprintOf(def), fingerprintOf(Library::build(expected)));
}

TEST(CApiDefinitions, AModelFromCodeStandsForItsFileExactly) {
    rp_model_file file{"./fighter.gltf"};
    EXPECT_OK(rp_model_load(RIPOSTE_SOURCE_DIR "/demo/fighter.gltf", nullptr, &file.model));
    std::string bytes;
    const rp_file_reader tomlOnly{
        &bytes, [](void* user, const char* path, const void** out, std::size_t* count) -> rp_bool {
            if (!std::string_view(path).starts_with("pak/") ||
                !std::string_view(path).ends_with(".toml"))
                return 0;
            std::string& text = *static_cast<std::string*>(user);
            text = *readFile(RIPOSTE_SOURCE_DIR "/demo/" + std::string(path + 4));
            *out = text.data();
            *count = text.size();
            return 1;
        }};
    rp_library_def def{sizeof def, "pak/duel.toml", nullptr, &tomlOnly, &file, 1};
    EXPECT_EQ(fingerprintOf(def), fingerprintOf(loadCombat(RIPOSTE_SOURCE_DIR "/demo/duel.toml")));
    def.model_count = 0;
    rp_library* library = nullptr;
    EXPECT_REFUSED(rp_library_create(&def, &library), RP_ERROR_BAD_FILE, "pak/fighter.gltf");
    rp_model_destroy(file.model);
}

TEST(CApiDefinitions, AnyBoneNameSurvivesStandingForAFile) {
    const rp_model_def modelDef{sizeof modelDef, named(rp_default_bone_def(), "a\"b\\c\n épée"), 1};
    rp_model_file file{"m"};
    EXPECT_OK(rp_model_create(&modelDef, &file.model));
    CombatDef expected;
    expected.rigs["r"].model = std::make_shared<Model>(Model{{{"a\"b\\c\n épée"}}});
    EXPECT_EQ(
        fingerprintOf({sizeof(rp_library_def), nullptr, "rig.r.model = 'm'", nullptr, &file, 1}),
        fingerprintOf(Library::build(expected)));
    rp_model_destroy(file.model);
}

TEST(CApiDefinitions, CodeAddsToTextAndReplacesByName) {
    rp_library_def def = rp_default_library_def();
    def.text = "rig.a.eye = 1\nrig.b.eye = 1";
    def.rigs = kept({*named(rp_default_rig_def(), "b"), *named(rp_default_rig_def(), "c")});
    def.rig_count = 2;
    EXPECT_EQ(fingerprintOf(def),
              fingerprintOf(Library::build({.rigs = {{"a", {.eye = 1}}, {"b", {}}, {"c", {}}}})));
}

TEST(CApiDefinitions, AnEarlierReleasesShorterArrayKeepsWorking) {
    struct OldRig {
        std::size_t size;
        const char* name;
    };
    std::vector<OldRig> rigs(2);
    for (OldRig& rig : rigs) EXPECT_OK(rp_defaults("rp_rig_def", &rig, sizeof rig));
    rigs[0].name = "a";
    rigs[1].name = "b";
    rp_library_def def = rp_default_library_def();
    def.rigs = reinterpret_cast<const rp_rig_def*>(rigs.data());
    def.rig_count = 2;
    def.struct_size = offsetof(rp_library_def, weapons);
    def.weapon_count = 99;
    EXPECT_EQ(fingerprintOf(def), fingerprintOf(Library::build({.rigs = {{"a", {}}, {"b", {}}}})));
    rigs[1].size = sizeof(rp_rig_def);
    rp_library* library = nullptr;
    EXPECT_REFUSED(rp_library_create(&def, &library), RP_ERROR_INVALID_ARGUMENT,
                   "rigs[1] has another struct_size");
}

TEST(CApiDefinitions, FaultsAreNamed) {
    rp_library* library = nullptr;
    const auto withWindow = [&](auto spoil) {
        rp_window_def window = rp_default_window_def();
        window.kind = RP_WINDOW_TAGS;
        window.from = seconds(0.1);
        window.to = seconds(0.2);
        window.tags = kept({"A"});
        window.tag_count = 1;
        spoil(window);
        rp_action_def action = rp_default_action_def();
        action.duration = seconds(1);
        action.windows = &window;
        action.window_count = 1;
        const rp_library_def def{
            .struct_size = sizeof def, .actions = named(action, "a"), .action_count = 1};
        return rp_library_create(&def, &library);
    };
    using W = rp_window_def;
    constexpr rp_result kInvalid = RP_ERROR_INVALID_ARGUMENT;
    EXPECT_REFUSED(withWindow([](W& w) { w.to.value = NAN; }), kInvalid, "to");
    EXPECT_STREQ(rp_last_error_field(), "action.a.windows.0.to");
    EXPECT_REFUSED(withWindow([](W& w) { w.kind = 8; }), kInvalid,
                   "actions[0]: a window's kind is 8");
    EXPECT_STREQ(rp_last_error_field(), "");
    EXPECT_REFUSED(withWindow([](W& w) { w.to.unit = RP_UNIT_NONE; }), kInvalid, "to needs a unit");
    EXPECT_REFUSED(withWindow([](W& w) { w.tags = nullptr; }), kInvalid, "tags is null");
    EXPECT_REFUSED(withWindow([](W& w) { w.tags = kept<const char*>({nullptr}); }), kInvalid,
                   "tags[0] is null");
    EXPECT_REFUSED(withWindow([](W& w) { w.tag_count = SIZE_MAX; }), RP_ERROR_LIMIT,
                   "tags has a count");
    EXPECT_EQ(library, nullptr);
    EXPECT_OK(withWindow([](W&) {}));
    rp_library_destroy(library);

    rp_library_def def{sizeof def, "moves.toml", "\n[action.a]\nrate = 'fast'"};
    EXPECT_REFUSED(rp_library_create(&def, &library), RP_ERROR_BAD_FILE, "moves.toml:3");
    const rp_rig_def* twice = named(rp_default_rig_def(), "\x1b");
    def = {.struct_size = sizeof def, .rigs = kept({*twice, *twice}), .rig_count = 2};
    EXPECT_REFUSED(rp_library_create(&def, &library), kInvalid, R"(rigs has "\x1b" twice)");
}

}  // namespace
