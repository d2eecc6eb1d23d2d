// A small fight through the C API. The hero's blade, 1.5 m long and 0.05 m thick, turns from -90°
// at 900° a second, and the orc's body, 0.35 m thick, stands 1.2 m ahead.
#pragma once

#include <gtest/gtest.h>
#include <riposte.h>

#include <cmath>
#include <span>
#include <string>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, RP_OK) << rp_last_error()
#define EXPECT_REFUSED(call, code, words)                                                          \
    do {                                                                                           \
        EXPECT_EQ(call, code) << rp_last_error();                                                  \
        EXPECT_NE(std::string(rp_last_error()).find(words), std::string::npos) << rp_last_error(); \
    } while (false)

/// They touch when 1.2 sin(angle) is the sum of their radii. 2 mm is 0.00012 s.
inline const double kHitTime = (90 - std::asin(0.4 / 1.2) * 180 / std::acos(-1)) / 900;
inline constexpr double kHitTolerance = 0.00012;

inline constexpr const char* kYardText = R"(
[rig.knight]
model = "knight"
slots.right = { bone = "hand" }
[weapon.sword]
sockets.tip = [0, 1.5, 0]
moveset.default.light = "slash"
hitboxes.slash.strike = [{ length = 1.5, radius = 0.05 }]
damage.slash = { amount = 20, data = { bleeds = true, sound = "clang", weight = 2.5 } }
[action.slash]
clip = "swing"
windows = [{ kind = "damage", from = 0, to = 0.2 }]
[profile.edge]
sockets = ["tip"]
[targeting.near]
shape = { sphere = 0.1 }
range = 5
tag = "Knight"
)";

inline rp_transform handAt(double seconds) {
    rp_transform hand{.translation = {0, 1.2F, 0}, .scale = {1, 1, 1}};
    EXPECT_OK(
        rp_rotation_from_degrees({90, static_cast<float>(900 * seconds - 90), 0}, &hand.rotation));
    return hand;
}

inline rp_model* makeKnight() {
    rp_bone_def hand = rp_default_bone_def();
    hand.name = "hand";
    hand.rest = handAt(0);
    const std::vector<float> times{0, 0.1F, 0.2F};
    std::vector<float> values;
    for (const float time : times) {
        const rp_quat q = handAt(time).rotation;
        values.insert(values.end(), {q.x, q.y, q.z, q.w});
    }
    rp_channel_def turn = rp_default_channel_def();
    turn.times = times.data();
    turn.time_count = times.size();
    turn.values = values.data();
    turn.value_count = values.size();
    const rp_clip_def swing{sizeof swing, "swing", &turn, 1};
    const rp_model_def def{sizeof def, &hand, 1, &swing, 1};
    rp_model* model = nullptr;
    EXPECT_OK(rp_model_create(&def, &model));
    return model;
}

inline rp_actor_def knight(const char* key, rp_position at = {}) {
    static constexpr rp_equipment sword{"right", "sword"};
    rp_actor_def def = rp_default_actor_def();
    def.key = key;
    def.rig = "knight";
    def.at = at;
    def.weapons = &sword;
    def.weapon_count = 1;
    static constexpr const char* tag = "Knight";
    def.tags = &tag;
    def.tag_count = 1;
    def.has_health = 1;
    def.health = 50;
    return def;
}

struct Yard {
    explicit Yard(const rp_world_def* worldDef = nullptr) {
        const rp_model_file file{"knight", model};
        const rp_library_def def{
            .struct_size = sizeof def, .text = kYardText, .models = &file, .model_count = 1};
        EXPECT_OK(rp_library_create(&def, &library));
        EXPECT_OK(rp_world_create(library, worldDef, &world));
        hero = spawn(knight("hero"));
        orc = spawn(knight("orc", {0, 0, 1.2}));
    }
    Yard(const Yard&) = delete;
    Yard& operator=(const Yard&) = delete;
    ~Yard() {
        rp_client_destroy(client);
        rp_server_destroy(server);
        rp_world_destroy(world);
        rp_library_destroy(library);
        rp_model_destroy(model);
    }

    [[nodiscard]] rp_actor_id spawn(const rp_actor_def& def) const {
        rp_actor_id actor{};
        EXPECT_OK(rp_world_spawn(world, &def, &actor));
        return actor;
    }

    [[nodiscard]] rp_actor_state state(rp_actor_id actor) const {
        rp_actor_state found{};
        EXPECT_OK(rp_world_state(world, actor, &found, sizeof found));
        return found;
    }

    /// Steps, and gives the events of one kind.
    [[nodiscard]] std::vector<rp_event> step(double seconds, rp_event_kind kind) const {
        EXPECT_OK(rp_world_step(world, seconds));
        const rp_event* events = nullptr;
        std::size_t count = 0;
        EXPECT_OK(rp_world_events(world, &events, &count, sizeof *events));
        std::vector<rp_event> found;
        for (const rp_event& event : std::span(events, count)) {
            if (event.kind == kind) found.push_back(event);
        }
        return found;
    }

    [[nodiscard]] std::vector<rp_event> slash() const {
        EXPECT_OK(rp_world_start(world, hero, "slash", nullptr, RP_NOW));
        return step(0.25, RP_EVENT_HIT);
    }

    [[nodiscard]] std::vector<char> snapshot() const {
        std::size_t size = 0;
        EXPECT_OK(rp_world_snapshot_size(world, &size));
        std::vector<char> bytes(size);
        EXPECT_OK(rp_world_save(world, bytes.data(), size, &size));
        return bytes;
    }

    /// Serves the world to one client, and waits until that is playing.
    void serve() {
        EXPECT_OK(rp_server_create(world, nullptr, &server));
        const rp_actor_def actor = knight("player", {3, 0, 0});
        const char* const action = "slash";
        const rp_player_def player{sizeof player, &actor, 8, 8, &action, 1};
        EXPECT_OK(rp_server_connect(server, &player, &connection));
        EXPECT_OK(rp_client_create(library, nullptr, &client));
        for (int frame = 0; frame < 20; ++frame) exchange();
    }

    void exchange() const {
        const rp_datagram* sent = nullptr;
        std::size_t count = 0;
        EXPECT_OK(rp_client_step(client, 1.0 / 60));
        EXPECT_OK(rp_client_outgoing(client, &sent, &count, sizeof *sent));
        for (const rp_datagram& d : std::span(sent, count))
            EXPECT_OK(rp_server_receive(server, connection, d.bytes, d.byte_count));
        EXPECT_OK(rp_server_step(server, 1.0 / 60));
        EXPECT_OK(rp_server_outgoing(server, &sent, &count, sizeof *sent));
        for (const rp_datagram& d : std::span(sent, count))
            EXPECT_OK(rp_client_receive(client, d.bytes, d.byte_count));
    }

    rp_model* model = makeKnight();
    rp_library* library = nullptr;
    rp_world* world = nullptr;
    rp_server* server = nullptr;
    rp_client* client = nullptr;
    rp_client_id connection{};
    rp_actor_id hero{};
    rp_actor_id orc{};
};
