// Fights through the C API, checked against the numbers in yard.h.
#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <stdexcept>
#include <thread>

#include "c_api/yard.h"

namespace {

void expectTheHit(const std::vector<rp_event>& hits, double start = 0) {
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_NEAR(hits[0].t, start + kHitTime, kHitTolerance);
}

TEST(CApiFight, AHitHasItsFields) {
    const Yard y;
    const std::vector<rp_event> hits = y.slash();
    ASSERT_NO_FATAL_FAILURE(expectTheHit(hits));
    const rp_event& hit = hits[0];
    EXPECT_EQ(hit.actor.index, y.hero.index);
    EXPECT_EQ(hit.target.index, y.orc.index);
    std::string names;
    for (const char* name :
         {hit.actor_key, hit.target_key, hit.action, hit.weapon, hit.slot, hit.hitboxes,
          hit.profile, hit.damage_row, hit.hurtbox, hit.surface, hit.message})
        names += std::string(name) + ",";
    EXPECT_EQ(names, "hero,orc,slash,sword,right,slash,,slash,body,,,");
    EXPECT_EQ(hit.damage, 20);
    EXPECT_EQ(hit.swing, 1U);
    EXPECT_EQ(hit.standing, RP_STANDING_REPORTED);
    // The normal is square to the blade, whose sine is 1/3.
    EXPECT_NEAR(hit.normal.z, -1 / 3.0, 0.01);
    EXPECT_NEAR(hit.point.z, 1.2 - 0.35 / 3, 0.005);
    EXPECT_GT(hit.velocity.x, 10);
    ASSERT_EQ(hit.data_count, 3U);
    EXPECT_TRUE(hit.data[0].kind == RP_DATA_FLAG && hit.data[0].flag);
    EXPECT_STREQ(hit.data[1].key, "sound");
    EXPECT_STREQ(hit.data[1].text, "clang");
    EXPECT_EQ(hit.data[2].number, 2.5);
    EXPECT_EQ(y.state(y.orc).health, 30);
}

TEST(CApiFight, AnActorIsAsItWasDefinedAndTold) {
    const Yard y;
    const std::string key(63, 'k');
    const char* const tag = "Boss";
    rp_actor_def def = knight(key.c_str(), {5, 0, 0});
    def.movement = RP_MOVEMENT_KINEMATIC;
    def.velocity = {0, 0, 2};
    def.shield = 5;
    def.has_stamina = 1;
    def.stamina = 7;
    def.tags = &tag;
    def.tag_count = 1;
    def.user_data = UINT64_MAX;
    const rp_actor_id actor = y.spawn(def);
    EXPECT_OK(rp_world_aim_yaw(y.world, actor, 30, RP_NOW));
    EXPECT_OK(rp_world_aim_pitch(y.world, actor, -20, RP_NOW));
    EXPECT_OK(rp_world_hurt(y.world, actor, 15, y.hero, RP_NOW));
    EXPECT_OK(rp_world_heal(y.world, actor, 2, RP_NOW));
    EXPECT_OK(rp_world_set_shield(y.world, actor, 3, RP_NOW));
    EXPECT_OK(rp_world_restore_stamina(y.world, actor, 1, RP_NOW));
    EXPECT_OK(rp_world_add_tag(y.world, actor, "Angry", RP_NOW));
    EXPECT_OK(rp_world_add_tag(y.world, actor, "Late", 0.6));
    EXPECT_OK(rp_world_press(y.world, actor, "light", 0.45));
    EXPECT_OK(rp_world_step(y.world, 0.5));
    const rp_actor_state state = y.state(actor);
    EXPECT_EQ(state.key, key);
    EXPECT_STREQ(state.rig, "knight");
    EXPECT_STREQ(state.action, "slash");
    EXPECT_NEAR(state.action_time, 0.05, 1e-9);
    EXPECT_NEAR(state.at.z, 1, 1e-6);
    EXPECT_EQ((std::vector{state.yaw, state.pitch, state.health, state.shield, state.stamina}),
              (std::vector<double>{30, -20, 42, 3, 8}));
    EXPECT_EQ(state.user_data, UINT64_MAX);
    const char* const* tags = nullptr;
    std::size_t count = 0;
    EXPECT_OK(rp_world_tags(y.world, actor, &tags, &count));
    const std::vector<std::string> held(tags, tags + count);
    EXPECT_EQ(std::count(held.begin(), held.end(), "Angry") +
                  std::count(held.begin(), held.end(), "Boss"),
              2);
    EXPECT_EQ(std::count(held.begin(), held.end(), "Late"), 0);
}

TEST(CApiFight, LentPosesHit) {
    const Yard y;
    const std::vector hands{handAt(0), handAt(0.1)};
    rp_window_def def = rp_default_window_def();
    def.hitboxes = "slash";
    rp_window_id window{};
    EXPECT_OK(rp_world_open(y.world, y.hero, &def, nullptr, 0, RP_NOW, &window));
    for (int frame = 0; frame < 2; ++frame) {
        const rp_lent_pose loan{y.hero, {}, 0, &hands[frame], 1, {-1, 0, -1}, {1, 2, 1}};
        EXPECT_OK(rp_world_lend_poses(y.world, 0.1 * frame, &loan, 1));
    }
    expectTheHit(y.step(0.1, RP_EVENT_HIT));
}

TEST(CApiFight, ARestoredWorldFightsAgain) {
    const Yard y;
    const std::vector<char> saved = y.snapshot();
    const std::vector<rp_event> hits = y.slash();
    EXPECT_OK(rp_world_restore(y.world, saved.data(), saved.size()));
    EXPECT_STREQ(hits.at(0).target_key, "orc") << "a list outlasts changes to its world";
    EXPECT_EQ(y.state(y.orc).health, 50);
    expectTheHit(y.slash());
    EXPECT_EQ(rp_world_restore(y.world, saved.data(), saved.size() - 1), RP_ERROR_BAD_FILE);
}

TEST(CApiFight, AMissIsDrawnAndExplained) {
    const Yard y;
    EXPECT_OK(rp_world_teleport(y.world, y.orc, {0, 0, 2}, RP_NOW));
    EXPECT_OK(rp_world_set_explain(y.world, 1));
    EXPECT_OK(rp_world_set_debug_draw(y.world, 1));
    EXPECT_OK(rp_world_start(y.world, y.hero, "slash", nullptr, RP_NOW));
    EXPECT_TRUE(y.step(1, RP_EVENT_HIT).empty());
    const rp_explanation* why = nullptr;
    std::size_t count = 0;
    EXPECT_OK(rp_world_explanations(y.world, &why, &count, sizeof *why));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(why->outcome, RP_OUTCOME_MISSED);
    EXPECT_STREQ(why->target_key, "orc");
    EXPECT_NEAR(why->gap, 2 - 1.5 - 0.05 - 0.35, 0.002);
    const rp_debug_shape* shapes = nullptr;
    EXPECT_OK(rp_world_debug_shapes(y.world, &shapes, &count, sizeof *shapes));
    EXPECT_EQ(std::count_if(shapes, shapes + count,
                            [](const rp_debug_shape& s) {
                                return s.role == RP_DEBUG_HURTBOX && s.radius == 0.35F &&
                                       s.a.z == 2;
                            }),
              1);
}

TEST(CApiFight, AQueryGivesTheNearestFirst) {
    const Yard y;
    const rp_actor_id far = y.spawn(knight("far", {0, 0, 3}));
    rp_targeting_def def = rp_default_targeting_def();
    def.range = 5;
    def.tag = "Knight";
    rp_target_match best{};
    std::int32_t found = 0;
    EXPECT_OK(rp_world_query(y.world, y.hero, &def, &best, 1, nullptr, &found));
    EXPECT_EQ(found, 2);
    EXPECT_NEAR(best.score, 1.2, 1e-6);
    const rp_query_options options{
        .struct_size = sizeof options, .ignore = &y.orc, .ignore_count = 1};
    EXPECT_OK(rp_world_query(y.world, y.hero, &def, &best, 1, &options, &found));
    EXPECT_EQ(best.actor.index, far.index);
}

TEST(CApiFight, AnEarlierReleasesShorterResultsKeepWorking) {
    struct OldEvent {
        rp_event_kind kind;
        rp_reason reason;
        double t;
    };
    const Yard y;
    expectTheHit(y.slash());
    const rp_event* events = nullptr;
    std::size_t count = 0;
    EXPECT_OK(rp_world_events(y.world, &events, &count, sizeof(OldEvent)));
    const std::span old(reinterpret_cast<const OldEvent*>(events), count);
    EXPECT_EQ(old.back().reason, RP_REASON_FINISHED);
    EXPECT_NEAR(old.back().t, 0.2, 1e-6);

    rp_actor_state state{.user_data = 77};
    EXPECT_OK(rp_world_state(y.world, y.orc, &state, offsetof(rp_actor_state, user_data)));
    EXPECT_STREQ(state.stance, "default");
    EXPECT_EQ(state.user_data, 77U);
}

TEST(CApiFight, APointersSizeIsNotTakenForAnEarlierRelease) {
    const Yard y;
    const rp_event* events = nullptr;
    std::size_t count = 0;
    rp_actor_state state{};
    const rp_world_def def{.struct_size = sizeof(void*)};
    rp_world* world = nullptr;
    EXPECT_REFUSED(rp_world_events(y.world, &events, &count, sizeof(void*)),
                   RP_ERROR_INVALID_ARGUMENT, "the size of a pointer");
    EXPECT_REFUSED(rp_world_state(y.world, y.orc, &state, sizeof(void*)), RP_ERROR_INVALID_ARGUMENT,
                   "the size of a pointer");
    EXPECT_REFUSED(rp_world_create(y.library, &def, &world), RP_ERROR_INVALID_ARGUMENT,
                   "the size of a pointer");
}

struct Heap {
    std::map<void*, std::size_t> blocks;
    int taken = 0;
    int failAt = -1;
    rp_allocator allocator{this,
                           [](void* user, std::size_t bytes) -> void* {
                               Heap& heap = *static_cast<Heap*>(user);
                               if (heap.taken++ == heap.failAt) return nullptr;
                               return heap.blocks.emplace(std::malloc(bytes), bytes).first->first;
                           },
                           [](void* user, void* block, std::size_t bytes) {
                               EXPECT_EQ(static_cast<Heap*>(user)->blocks.extract(block).mapped(),
                                         bytes);
                               std::free(block);
                           }};
};

TEST(CApiHost, EachFailureOfTheAllocatorIsReportedAndLeaksNothing) {
    const Yard y;
    for (int failAt = 0;; ++failAt) {
        Heap heap{.failAt = failAt};
        const rp_world_def def{.struct_size = sizeof def, .allocator = &heap.allocator};
        const rp_actor_def hero = knight("hero");
        rp_world* world = nullptr;
        rp_actor_id actor{};
        const rp_event* events = nullptr;
        std::size_t count = 0;
        rp_result result = rp_world_create(y.library, &def, &world);
        if (result == RP_OK) result = rp_world_spawn(world, &hero, &actor);
        if (result == RP_OK) result = rp_world_press(world, actor, "light", RP_NOW);
        if (result == RP_OK) result = rp_world_step(world, 0.25);
        if (result == RP_OK) result = rp_world_events(world, &events, &count, sizeof *events);
        EXPECT_OK(rp_world_destroy(world));
        EXPECT_TRUE(heap.blocks.empty());
        if (heap.taken <= failAt) {
            EXPECT_OK(result);
            EXPECT_GT(failAt, 3);
            break;
        }
        EXPECT_EQ(result, RP_ERROR_OUT_OF_MEMORY) << failAt;
    }
}

std::uint64_t hashOfABrawl(const rp_job_system* jobs) {
    const rp_world_def def{.struct_size = sizeof def, .jobs = jobs};
    const Yard y(&def);
    for (int i = 0; i < 400; ++i) {
        const rp_actor_id actor =
            y.spawn(knight(std::to_string(i).c_str(), {10.0 + i % 20, 0, std::floor(i / 20.0)}));
        EXPECT_OK(rp_world_press(y.world, actor, "light", RP_NOW));
    }
    EXPECT_GT(y.step(0.25, RP_EVENT_HIT).size(), 100U);
    std::uint64_t hash = 0;
    EXPECT_OK(rp_world_hash(y.world, &hash));
    return hash;
}

TEST(CApiHost, JobsChangeNoResultEvenIfTheHostDropsThem) {
    int batches = 0;
    const rp_job_system threads{&batches,
                                [](void* user, std::int32_t count, rp_job job, void* context) {
                                    ++*static_cast<int*>(user);
                                    std::vector<std::jthread> running;
                                    for (int i = 0; i < count; ++i)
                                        running.emplace_back(job, context, i);
                                },
                                4};
    const rp_job_system idle{nullptr, [](void*, std::int32_t, rp_job, void*) {}, 4};
    const std::uint64_t alone = hashOfABrawl(nullptr);
    EXPECT_EQ(hashOfABrawl(&threads), alone);
    EXPECT_GT(batches, 0);
    EXPECT_EQ(hashOfABrawl(&idle), alone);
}

/// A level whose rays are answered by `ray`, and which capsules never touch.
struct Walls {
    std::function<bool(rp_level_hit&)> ray;
    rp_level level{
        this,
        [](void* user, const rp_position*, const rp_position*, rp_level_hit* hit) -> rp_bool {
            return static_cast<Walls*>(user)->ray(*hit);
        },
        [](void*, const rp_position*, const rp_position*, float, const rp_vec3*,
           rp_level_hit*) -> rp_bool { return 0; }};
    rp_world_def def{.struct_size = sizeof(rp_world_def), .level = &level};
};

TEST(CApiHost, TheLevelStopsABlow) {
    const Walls walls{[](rp_level_hit& hit) {
        hit = {{0, 1, 0.5}, {0, 0, -1}, 0.5F};
        return true;
    }};
    EXPECT_TRUE(Yard(&walls.def).slash().empty());
}

TEST(CApiHost, ACallbackCannotGetAtItsWorldButCanUseAnother) {
    Walls walls;
    const Yard y(&walls.def);
    const Yard other;
    std::vector<rp_result> results;
    walls.ray = [&](rp_level_hit&) {
        results = {rp_world_destroy(y.world), rp_world_step(y.world, 1)};
        // While this step is under way, so no step waits for another.
        std::jthread([&] {
            results.insert(results.end(),
                           {rp_world_step(y.world, 1), rp_world_step(other.world, 1)});
        });
        return false;
    };
    expectTheHit(y.slash());
    EXPECT_EQ(results,
              (std::vector<rp_result>{RP_ERROR_IN_USE, RP_ERROR_IN_USE, RP_ERROR_IN_USE, RP_OK}));
}

TEST(CApiHost, ACallbacksExceptionIsAnErrorAndTheWorldGoesOn) {
    Walls walls{[](rp_level_hit&) -> bool { throw std::runtime_error("no physics"); }};
    const Yard y(&walls.def);
    EXPECT_OK(rp_world_start(y.world, y.hero, "slash", nullptr, RP_NOW));
    EXPECT_REFUSED(rp_world_step(y.world, 0.25), RP_ERROR_INTERNAL, "a callback threw");
    walls.ray = [](rp_level_hit&) { return false; };
    expectTheHit(y.slash(), 0.25);
}

TEST(CApiHost, HalfOfAnInterfaceIsRefused) {
    const Yard y;
    const rp_allocator allocator{};
    const rp_job_system jobs{};
    const rp_level level{};
    const rp_file_reader reader{};
    rp_world* world = nullptr;
    rp_model* model = nullptr;
    constexpr std::size_t kSize = sizeof(rp_world_def);
    for (const rp_world_def& def : {rp_world_def{.struct_size = kSize, .allocator = &allocator},
                                    {.struct_size = kSize, .jobs = &jobs},
                                    {.struct_size = kSize, .level = &level}})
        EXPECT_REFUSED(rp_world_create(y.library, &def, &world), RP_ERROR_INVALID_ARGUMENT,
                       "needs");
    EXPECT_REFUSED(rp_model_load("a.glb", &reader, &model), RP_ERROR_INVALID_ARGUMENT,
                   "needs read");
}

TEST(CApiHandles, WorldsComeAndGoOnManyThreads) {
    const Yard shared;
    std::atomic<rp_world*> latest = nullptr;
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (int i = 0; i < 300; ++i) {
                rp_world* world = nullptr;
                EXPECT_OK(rp_world_create(shared.library, nullptr, &world));
                // Another thread's world, which that thread may be destroying.
                const rp_result meddled = rp_world_step(latest.exchange(world), 0.1);
                EXPECT_TRUE(meddled == RP_OK || meddled == RP_ERROR_IN_USE ||
                            meddled == RP_ERROR_STALE_HANDLE);
                while (rp_world_destroy(world) == RP_ERROR_IN_USE) std::this_thread::yield();
                EXPECT_EQ(rp_world_step(world, 0), RP_ERROR_STALE_HANDLE);
            }
        });
    }
}

TEST(CApiHandles, AWorldOutlivesItsLibraryAndModel) {
    const Yard y;
    EXPECT_OK(rp_model_destroy(y.model));
    EXPECT_OK(rp_library_destroy(y.library));
    expectTheHit(y.slash());
}

TEST(CApiNetwork, AServersWorldIsNotSteppedRestoredOrDestroyed) {
    Yard y;
    const std::vector<char> saved = y.snapshot();
    y.serve();
    rp_server* second = nullptr;
    EXPECT_REFUSED(rp_world_step(y.world, 0.1), RP_ERROR_IN_USE, "has a server");
    EXPECT_EQ(rp_world_flush(y.world), RP_ERROR_IN_USE);
    EXPECT_EQ(rp_world_restore(y.world, saved.data(), saved.size()), RP_ERROR_IN_USE);
    EXPECT_EQ(rp_server_create(y.world, nullptr, &second), RP_ERROR_IN_USE);
    EXPECT_EQ(rp_world_destroy(y.world), RP_ERROR_IN_USE);
    EXPECT_OK(rp_server_destroy(y.server));
    EXPECT_OK(rp_world_step(y.world, 0.1));
}

TEST(CApiNetwork, AClientSeesTheWorldUntilItIsDropped) {
    Yard y;
    y.serve();
    rp_sighting sighting{};
    EXPECT_OK(rp_client_see(y.client, y.orc, &sighting, sizeof sighting));
    EXPECT_NEAR(sighting.at.z, 1.2, 0.002);
    rp_world* seen = nullptr;
    EXPECT_OK(rp_client_world(y.client, &seen));
    EXPECT_REFUSED(rp_world_heal(seen, y.orc, 1, RP_NOW), RP_ERROR_IN_USE, "a client's");
    EXPECT_EQ(rp_world_destroy(seen), RP_ERROR_IN_USE);

    EXPECT_OK(rp_server_disconnect(y.server, y.connection, "bedtime"));
    y.exchange();
    const rp_notice* notices = nullptr;
    std::size_t count = 0;
    EXPECT_OK(rp_server_notices(y.server, &notices, &count, sizeof *notices));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(notices->kind, RP_NOTICE_DROPPED);
    EXPECT_EQ(notices->cause, RP_CAUSE_CLOSED);
    EXPECT_STREQ(notices->message, "bedtime");
    y.exchange();
    rp_client_phase phase = 0;
    EXPECT_OK(rp_client_state(y.client, &phase));
    EXPECT_EQ(phase, RP_CLIENT_CLOSED);
    EXPECT_OK(rp_client_destroy(y.client));
    double now = 0;
    EXPECT_EQ(rp_world_now(seen, &now), RP_ERROR_STALE_HANDLE);
}

}  // namespace
