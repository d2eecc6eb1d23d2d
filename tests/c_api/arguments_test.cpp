// Every function, with each of its arguments spoiled in turn in every way that its type allows.
#include <fstream>
#include <limits>
#include <set>
#include <tuple>

#include "c_api/yard.h"

namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class T, class... Others>
constexpr bool kIsOneOf = (std::is_same_v<T, Others> || ...);

/// Bits for the arguments, by place, whose null or stale values have a meaning.
constexpr unsigned lenient(unsigned place) { return 1U << place; }

class CApiArguments : public testing::Test {
protected:
    CApiArguments() {
        Yard gone;
        gone.serve();
        destroyed_ = {gone.model, gone.library, gone.world, gone.server, gone.client};
    }

    template <class T>
    std::vector<T> spoiled(T good) {
        using Pointee = std::remove_cv_t<std::remove_pointer_t<T>>;
        if constexpr (kIsOneOf<T, rp_model*, rp_library*, rp_world*, rp_server*, rp_client*>) {
            const auto number = reinterpret_cast<std::uintptr_t>(good);
            void* ofAnotherKind =
                std::is_same_v<T, rp_model*> ? static_cast<void*>(y_.library) : y_.model;
            return {nullptr,
                    std::get<T>(destroyed_),
                    static_cast<T>(ofAnotherKind),
                    reinterpret_cast<T>(number + 1),
                    reinterpret_cast<T>(number ^ 0xff000),
                    reinterpret_cast<T>(UINTPTR_MAX),
                    reinterpret_cast<T>(this)};
        } else if constexpr (requires { good->struct_size; }) {
            static Pointee unset{.struct_size = 0};
            static Pointee odd{.struct_size = 9};
            static Pointee newer{.struct_size = sizeof(Pointee) + 8};
            return {nullptr, &unset, &odd, &newer};
        } else if constexpr (std::is_pointer_v<T>) {
            return {nullptr};
        } else if constexpr (std::is_floating_point_v<T>) {
            return {T(kNan), T(kInfinity), T(-kInfinity)};
        } else if constexpr (kIsOneOf<T, rp_vec3, rp_position>) {
            return {{.x = NAN}, {.y = INFINITY}, {.z = -INFINITY}};
        } else if constexpr (std::is_same_v<T, std::size_t>) {
            return {SIZE_MAX, SIZE_MAX / 2 + 1, std::size_t{1} << 31};
        } else if constexpr (std::is_same_v<T, std::int32_t>) {
            return {-1, 100, INT32_MIN, INT32_MAX};
        } else if constexpr (std::is_same_v<T, rp_actor_id>) {
            return {{}, {good.index, good.generation + 1}, {1000, 1}, {UINT32_MAX, UINT32_MAX}};
        } else if constexpr (std::is_same_v<T, rp_window_id>) {
            return {{}, {good.actor, good.serial + 1}, {{UINT32_MAX, 1}, good.serial}};
        } else if constexpr (kIsOneOf<T, rp_piece_id, rp_client_id>) {
            return {{}, {UINT32_MAX}};
        } else {
            static_assert(kIsOneOf<T, rp_bool, std::uint32_t>, "a type of which any value is good");
            return {};
        }
    }

    template <std::size_t Place = 0, class Function, class Arguments>
    void spoilEach(const char* name, Function function, const Arguments& good, unsigned leniency,
                   bool lenientOnes) {
        if constexpr (Place < std::tuple_size_v<Arguments>) {
            if (((leniency & lenient(Place)) != 0) == lenientOnes) {
                for (const auto bad : spoiled(std::get<Place>(good))) {
                    Arguments arguments = good;
                    std::get<Place>(arguments) = bad;
                    const std::vector<char> before =
                        lenientOnes ? std::vector<char>() : y_.snapshot();
                    const rp_result result = std::apply(function, arguments);
                    judge(name, Place, result, lenientOnes ? nullptr : &before);
                }
            }
            spoilEach<Place + 1>(name, function, good, leniency, lenientOnes);
        }
    }

    /// With `before`, the call must have failed, said why, and left the world as it was.
    void judge(const char* name, std::size_t place, rp_result result,
               const std::vector<char>* before) {
        SCOPED_TRACE(std::string(name) + ", argument " + std::to_string(place));
        EXPECT_NE(result, RP_ERROR_INTERNAL) << rp_last_error();
        if (!before) return;
        EXPECT_NE(result, RP_OK);
        EXPECT_STRNE(rp_last_error(), "");
        EXPECT_TRUE(y_.snapshot() == *before);
    }

    /// The good call comes after the bad ones, so that they cannot fail for being a repeat of it.
    template <class... Parameters>
    void probe(const char* name, rp_result (*function)(Parameters...), unsigned leniency,
               std::type_identity_t<Parameters>... arguments) {
        probed_.insert(name);
        const std::tuple<Parameters...> good(arguments...);
        spoilEach(name, function, good, leniency, false);
        EXPECT_EQ(function(arguments...), RP_OK) << name << ": " << rp_last_error();
        spoilEach(name, function, good, leniency, true);
    }

    template <class T>
    void probeDestroy(const char* name, rp_result (*destroy)(T*), T* handle) {
        probed_.insert(name);
        for (T* bad : spoiled(handle))
            EXPECT_EQ(destroy(bad), bad ? RP_ERROR_STALE_HANDLE : RP_OK) << name;
        EXPECT_EQ(destroy(handle), RP_OK) << name;
        EXPECT_EQ(destroy(handle), RP_ERROR_STALE_HANDLE) << name;
    }

    void probeName(const char* name, const char* (*spell)(std::int32_t), std::int32_t last,
                   const char* lastName) {
        probed_.insert(name);
        EXPECT_STREQ(spell(last), lastName);
        for (const std::int32_t bad : {-1, last + 1, INT32_MIN, INT32_MAX})
            EXPECT_STREQ(spell(bad), "") << name;
    }

    void probeData();
    void probeWorld();
    void probeActors();
    void probeActions();
    void probeTargeting();
    void probeNetwork();

    Yard y_;
    std::set<std::string> probed_;
    std::tuple<rp_model*, rp_library*, rp_world*, rp_server*, rp_client*> destroyed_;
    std::size_t count_ = 0;
};

#define PROBE(function, ...) probe(#function, function, 0, __VA_ARGS__)
#define PROBE_BUT(leniency, function, ...) probe(#function, function, leniency, __VA_ARGS__)
#define PROBE_DESTROY(function, handle) probeDestroy(#function, function, handle)
#define PROBE_NAME(function, ...) probeName(#function, function, __VA_ARGS__)

void CApiArguments::probeData() {
    rp_transform bone{};
    PROBE(rp_rotation_from_degrees, rp_vec3{}, &bone.rotation);
    PROBE_NAME(rp_event_kind_name, RP_EVENT_WARNING, "warning");
    PROBE_NAME(rp_reason_name, RP_REASON_HIDDEN, "hidden");
    PROBE_NAME(rp_outcome_name, RP_OUTCOME_CUT_SHORT, "cut_short");
    PROBE_NAME(rp_cause_name, RP_CAUSE_LUNGE_TARGET, "lunge_target");
    rp_world_settings settings = rp_default_world_settings();
    PROBE(rp_defaults, "rp_world_settings", &settings, sizeof settings);

    rp_model* model = nullptr;
    const rp_model_def modelDef = rp_default_model_def();
    PROBE(rp_model_create, &modelDef, &model);
    PROBE_DESTROY(rp_model_destroy, model);
    PROBE_BUT(lenient(1), rp_model_load, RIPOSTE_SOURCE_DIR "/tests/scenes/rotor.gltf", nullptr,
              &model);
    std::int32_t number = 0;
    rp_bone_info boneInfo{};
    rp_clip_info clipInfo{};
    PROBE(rp_model_bone_count, y_.model, &number);
    PROBE(rp_model_clip_count, y_.model, &number);
    PROBE(rp_model_bone, y_.model, 0, &boneInfo, sizeof boneInfo);
    PROBE(rp_model_clip, y_.model, 0, &clipInfo, sizeof clipInfo);
    PROBE(rp_model_sample, y_.model, 0, 0.1, RP_SPACE_MODEL, &bone, 1);

    rp_library* library = nullptr;
    const rp_library_def libraryDef = rp_default_library_def();
    std::uint64_t fingerprint = 0;
    rp_shake_offset offset{};
    PROBE(rp_library_create, &libraryDef, &library);
    PROBE(rp_library_load, RIPOSTE_SOURCE_DIR "/demo/duel.toml", &library);
    PROBE_DESTROY(rp_library_destroy, library);
    PROBE(rp_library_fingerprint, y_.library, &fingerprint);
    PROBE(rp_library_settings, y_.library, &settings);
    PROBE(rp_library_rig_model, y_.library, "knight", &model);
    PROBE(rp_library_shake_offset, y_.library, "thud", 0.01, &offset);
}

void CApiArguments::probeWorld() {
    rp_world* w = nullptr;
    PROBE_BUT(lenient(1), rp_world_create, y_.library, nullptr, &w);
    PROBE_DESTROY(rp_world_destroy, w);
    w = y_.world;
    double seconds = 0;
    std::uint64_t hash = 0;
    const rp_event* events = nullptr;
    const rp_debug_shape* shapes = nullptr;
    const rp_explanation* explanations = nullptr;
    PROBE(rp_world_step, w, 0);
    PROBE(rp_world_flush, w);
    PROBE(rp_world_now, w, &seconds);
    PROBE(rp_world_simulated, w, &seconds);
    PROBE(rp_world_hash, w, &hash);
    PROBE(rp_world_events, w, &events, &count_, sizeof *events);
    PROBE(rp_world_set_debug_draw, w, 255);
    PROBE(rp_world_debug_shapes, w, &shapes, &count_, sizeof *shapes);
    PROBE(rp_world_set_explain, w, 255);
    PROBE(rp_world_explanations, w, &explanations, &count_, sizeof *explanations);

    rp_piece_def wall = rp_default_piece_def();
    wall.size = {1, 1, 1};
    rp_piece_id piece{};
    PROBE(rp_world_add_piece, w, &wall, RP_NOW, &piece);
    PROBE(rp_world_remove_piece, w, piece, RP_NOW);
    std::vector<char> bytes = y_.snapshot();
    PROBE(rp_world_snapshot_size, w, &count_);
    PROBE(rp_world_save, w, bytes.data(), bytes.size(), &count_);
    PROBE(rp_world_restore, w, bytes.data(), bytes.size());
}

void CApiArguments::probeActors() {
    rp_world* w = y_.world;
    rp_actor_def def = knight("walker", {9, 0, 0});
    def.movement = RP_MOVEMENT_WALKING;
    rp_actor_id a{};
    rp_bool answer = 0;
    const rp_actor_id* actors = nullptr;
    const char* const* tags = nullptr;
    rp_actor_state state{};
    PROBE(rp_world_spawn, w, &def, &a);
    PROBE_BUT(lenient(1), rp_world_contains, w, a, &answer);
    PROBE(rp_world_find, w, "walker", &a);
    PROBE(rp_world_actors, w, &actors, &count_);
    PROBE(rp_world_state, w, a, &state, sizeof state);
    PROBE(rp_world_equip, w, a, "right", "sword", RP_NOW);
    PROBE(rp_world_set_stance, w, a, "default", RP_NOW);
    PROBE(rp_world_enable_hurtbox, w, a, "body", 1, RP_NOW);
    PROBE(rp_world_set_view_delay, w, a, 0.1, RP_NOW);
    PROBE(rp_world_add_tag, w, a, "State.Armor", RP_NOW);
    PROBE(rp_world_remove_tag, w, a, "State.Armor", RP_NOW);
    PROBE_BUT(lenient(1), rp_world_has_tag, w, a, "State", &answer);
    PROBE(rp_world_tags, w, a, &tags, &count_);
    PROBE_BUT(lenient(3), rp_world_hurt, w, a, 1, y_.hero, RP_NOW);
    PROBE(rp_world_heal, w, a, 1, RP_NOW);
    PROBE(rp_world_revive, w, a, 1, RP_NOW);
    PROBE(rp_world_set_shield, w, a, 1, RP_NOW);
    PROBE(rp_world_restore_stamina, w, a, 1, RP_NOW);
    PROBE(rp_world_teleport, w, a, rp_position{8, 0, 0}, RP_NOW);
    PROBE(rp_world_set_velocity, w, a, rp_vec3{1, 0, 0}, RP_NOW);
    PROBE(rp_world_aim_yaw, w, a, 10, RP_NOW);
    PROBE(rp_world_aim_pitch, w, a, 10, RP_NOW);
    PROBE(rp_world_jump, w, a, 3, RP_NOW);

    static const rp_transform hand = handAt(0);
    rp_transform read{};
    const std::int32_t* bones = nullptr;
    const double* times = nullptr;
    const rp_lent_pose loan{y_.orc, {0, 0, 1.2}, 0, &hand, 1, {-1, 0, -1}, {1, 2, 1}};
    PROBE(rp_world_read_pose, w, a, 0, &read, 1);
    PROBE(rp_world_jumps, w, a, 0, 1, &times, &count_);
    PROBE(rp_world_needed_bones, w, a, &bones, &count_);
    PROBE(rp_world_actors_needing_poses, w, 0.1, &actors, &count_);
    PROBE(rp_world_place, w, y_.hero, 0, rp_position{}, 0, 0);
    PROBE(rp_world_set_pose, w, y_.hero, 0, &hand, 1, RP_SPACE_PARENT, 0);
    PROBE(rp_world_lend_poses, w, 0, &loan, 1);
    PROBE(rp_world_remove, w, a, RP_NOW);
}

void CApiArguments::probeActions() {
    rp_world* w = y_.world;
    const rp_actor_id a = y_.hero;
    const rp_start_options options{.struct_size = sizeof options, .host_clock = 1};
    PROBE_BUT(lenient(3), rp_world_start, w, a, "slash", &options, RP_NOW);
    PROBE(rp_world_set_playback, w, a, 0.01, 0.1);
    PROBE(rp_world_seek, w, a, 0.01, RP_NOW);
    PROBE(rp_world_set_rate, w, a, 1, RP_NOW);
    PROBE(rp_world_cancel, w, a, RP_NOW);
    PROBE(rp_world_press, w, a, "light", RP_NOW);
    PROBE(rp_world_release, w, a, "light", RP_NOW);

    rp_window_def def = rp_default_window_def();
    def.hitboxes = "slash";
    rp_window_id window{};
    PROBE(rp_world_open, w, a, &def, &y_.orc, 1, RP_NOW, &window);
    PROBE(rp_world_close, w, window, RP_NOW);
    PROBE_BUT(lenient(3), rp_world_forget, w, a, 1, y_.orc, RP_NOW);

    rp_profile_def profile = rp_default_profile_def();
    const char* const tip = "tip";
    profile.name = "point";
    profile.sockets = &tip;
    profile.socket_count = 1;
    PROBE(rp_world_register_profile, w, a, &profile, RP_NOW);
    PROBE(rp_world_set_profile_mesh, w, a, "point", "right", RP_NOW);
    PROBE(rp_world_trace, w, a, "point", 1, "slash", RP_NOW);
    PROBE(rp_world_unregister_profile, w, a, "point", RP_NOW);
    PROBE(rp_world_clear_profiles, w, a, RP_NOW);
}

void CApiArguments::probeTargeting() {
    rp_world* w = y_.world;
    const rp_actor_id a = y_.hero;
    rp_targeting_def def = rp_default_targeting_def();
    def.range = 5;
    def.tag = "Knight";
    rp_target_match match{};
    std::int32_t found = 0;
    rp_position point{};
    rp_lunge lunge{};
    PROBE_BUT(lenient(5), rp_world_query, w, a, &def, &match, 1, nullptr, &found);
    PROBE_BUT(lenient(3), rp_world_lock_with, w, a, &def, nullptr, RP_NOW);
    PROBE_BUT(lenient(3), rp_world_lock, w, a, "near", nullptr, RP_NOW);
    EXPECT_OK(rp_world_step(w, 0.1));
    PROBE(rp_world_lock_point, w, a, &point);
    PROBE(rp_world_switch_target, w, a, RP_SIDE_RIGHT, RP_NOW);
    PROBE(rp_world_next_lock_point, w, a, RP_NOW);
    PROBE(rp_world_unlock, w, a, RP_NOW);
    PROBE(rp_world_find_lunge, w, a, &lunge);
    PROBE(rp_world_end_slide, w, a, RP_NOW);
}

void CApiArguments::probeNetwork() {
    rp_server* s = nullptr;
    rp_client* c = nullptr;
    PROBE_BUT(lenient(1), rp_server_create, y_.world, nullptr, &s);
    PROBE_DESTROY(rp_server_destroy, s);
    PROBE_BUT(lenient(1), rp_client_create, y_.library, nullptr, &c);
    PROBE_DESTROY(rp_client_destroy, c);
    y_.serve();
    s = y_.server;
    c = y_.client;

    const rp_datagram* datagrams = nullptr;
    const rp_notice* notices = nullptr;
    const rp_event* events = nullptr;
    const rp_lunge_comparison* lunges = nullptr;
    rp_link_stats stats{};
    rp_actor_id actor{};
    rp_client_phase phase = 0;
    rp_world* seen = nullptr;
    rp_sighting sighting{};
    rp_targeting_def targeting = rp_default_targeting_def();
    targeting.range = 5;
    targeting.tag = "Knight";
    PROBE(rp_client_step, c, 0.01);
    PROBE(rp_client_outgoing, c, &datagrams, &count_, sizeof *datagrams);
    PROBE(rp_client_notices, c, &notices, &count_, sizeof *notices);
    PROBE(rp_client_events, c, &events, &count_, sizeof *events);
    PROBE(rp_client_lunges, c, &lunges, &count_, sizeof *lunges);
    PROBE(rp_client_state, c, &phase);
    PROBE(rp_client_stats, c, &stats, sizeof stats);
    PROBE(rp_client_actor, c, &actor);
    PROBE(rp_client_world, c, &seen);
    PROBE(rp_client_see, c, actor, &sighting, sizeof sighting);
    PROBE(rp_client_set_velocity, c, rp_vec3{1, 0, 0});
    PROBE(rp_client_aim, c, 10, 10);
    PROBE(rp_client_jump, c, 3);
    PROBE(rp_client_press, c, "light");
    PROBE(rp_client_release, c, "light");
    PROBE(rp_client_start, c, "slash");
    PROBE_BUT(lenient(2), rp_client_lock, c, "near", nullptr);
    PROBE_BUT(lenient(2), rp_client_lock_with, c, &targeting, nullptr);
    PROBE(rp_client_switch_target, c, RP_SIDE_LEFT);
    PROBE(rp_client_next_lock_point, c);
    PROBE(rp_client_unlock, c);
    PROBE(rp_client_receive, c, "noise", 5);
    PROBE(rp_client_disconnect, c);

    const rp_actor_def body = knight("second");
    rp_player_def player = rp_default_player_def();
    player.actor = &body;
    rp_client_id id{};
    PROBE(rp_server_connect, s, &player, &id);
    PROBE(rp_server_step, s, 0.01);
    PROBE(rp_server_outgoing, s, &datagrams, &count_, sizeof *datagrams);
    PROBE(rp_server_notices, s, &notices, &count_, sizeof *notices);
    PROBE(rp_server_stats, s, id, &stats, sizeof stats);
    PROBE_BUT(lenient(1), rp_server_actor_of, s, id, &actor);
    PROBE_BUT(lenient(1), rp_server_receive, s, id, "noise", 5);
    PROBE_BUT(lenient(1), rp_server_disconnect, s, id, "");
}

TEST_F(CApiArguments, EveryFunctionRefusesEachBadOne) {
    probeData();
    probeWorld();
    probeActors();
    probeActions();
    probeTargeting();
    probeNetwork();

    std::set<std::string> declared;
    std::ifstream header(RIPOSTE_SOURCE_DIR "/include/riposte.h");
    for (std::string line; std::getline(header, line);) {
        if (!line.starts_with("RP_API ") || line.ends_with("(void);")) continue;
        line.resize(line.find('('));
        declared.insert(line.substr(line.rfind(' ') + 1));
    }
    EXPECT_EQ(probed_, declared);
}

}  // namespace
