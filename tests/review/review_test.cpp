// Reach maps, tracks and findings for the rotor, whose every answer can be worked out on paper.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "review/check.h"
#include "review/subject.h"
#include "review/tracks.h"
#include "support/rotor.h"

namespace riposte::review {
namespace {

using Kind = Finding::Kind;
using Kinds = std::vector<Kind>;

/// The rotor's kit, with two more clips.
///   cut   draws back from -30° to -90° by 0.4 s, sweeps to 90° from 0.5 to 0.7 s, holds until
///         1.2 s and comes back to 30° by 1.6 s
///   dash  carries the root 2 m forward in 0.4 s
CombatDef kit() {
    Model model = support::rotorModel();
    model.clips.push_back({"cut",
                           {support::yawKeys(support::kShoulder, {{0, -30},
                                                                  {0.4F, -90},
                                                                  {0.5F, -90},
                                                                  {0.6F, 0},
                                                                  {0.7F, 90},
                                                                  {1.2F, 90},
                                                                  {1.6F, 30}})}});
    model.clips.push_back({"dash",
                           {{.bone = support::kRoot,
                             .property = Property::translation,
                             .times = {0, 0.4F},
                             .values = {0, 0, 0, 0, 0, 2}}}});
    CombatDef def = support::rotorKit();
    def.rigs["rotor"].model = std::make_shared<Model>(model);
    // The last 30 cm of the blade.
    def.weapons["sword"].hitboxes["tip"].strike = {
        {{.offset = {0, 0.7F, 0}, .length = 0.3F, .radius = 0.05F}}};
    def.weapons["sword"].damage["tip"].amount = 20;
    return def;
}

Library built(const CombatDef& def) {
    const Result<Library> library = Library::build(def);
    if (!library) throw std::runtime_error(library.status().message);
    return *library;
}

ReachMap mapOf(const CombatDef& def, const std::string& target = "ball") {
    const Result<ReachMap> map = mapReach(built(def), {"slash", "rotor", "sword", target});
    if (!map) throw std::runtime_error(map.status().message);
    return *map;
}

/// -1 outside the map.
int winnerAt(const ReachMap& map, double x, double z) {
    const long column = std::lround((x - map.left) / map.cell);
    const long row = std::lround((z - map.back) / map.cell);
    const bool inside = column >= 0 && column < map.columns && row >= 0 && row < map.rows;
    return inside ? map.cells[row * map.columns + column] : -1;
}

/// `gap` gives the metres by which a target is missed. The 2 mm either side may go either way.
void expectHitsWhere(const ReachMap& map, const std::function<double(double x, double z)>& gap) {
    int wrong = 0;
    for (int row = -90; row <= 90; ++row) {
        for (int column = -90; column <= 90; ++column) {
            const double x = column * map.cell, z = row * map.cell;
            wrong += std::fabs(gap(x, z)) > 0.002 && (gap(x, z) < 0) != (winnerAt(map, x, z) >= 0);
        }
    }
    EXPECT_EQ(wrong, 0);
}

/// From the front half of the ring between 0.5 and 1.5 m, which the blade's axis sweeps.
double fromSweep(double x, double z) {
    const double out = z >= 0 ? std::hypot(x, z) : std::fabs(x);
    return std::hypot(out - std::clamp(out, 0.5, 1.5), std::min(z, 0.0));
}

Kinds kindsIn(const CombatDef& def) {
    const Review review = check(built(def));
    EXPECT_TRUE(review.skipped.empty());
    Kinds kinds;
    for (const Finding& finding : review.findings) kinds.push_back(finding.kind);
    return kinds;
}

CombatDef cutWith(std::vector<WindowDef> windows) {
    CombatDef def = kit();
    def.actions["slash"] = {.clip = "cut", .windows = std::move(windows)};
    return def;
}

TEST(Reach, IsTheSweptRingGrownByBothRadii) {
    expectHitsWhere(mapOf(kit()), [](double x, double z) { return fromSweep(x, z) - 0.07; });
    const ReachMap post = mapOf(kit(), "post");
    expectHitsWhere(post, [](double x, double z) { return fromSweep(x, z) - 0.4; });
    EXPECT_NEAR(post.nearest.value_or(-1), 0.1, 0.015);
    EXPECT_NEAR(post.furthest.value_or(-1), 1.9, 0.005);
}

TEST(Reach, NoTargetShieldsAnother) {
    CombatDef def = kit();
    def.weapons["sword"].hitboxes["slash"].policy = Policy::firstHitOnly;
    def.weapons["sword"].hitboxes["slash"].layers = {{"foe"}};
    def.weapons["sword"].damage["slash"] = {
        .amount = 10, .knockback = 9, .hitStop = 1, .cleave = 0};
    def.actions["slash"].onHit = "hold";
    def.actions["slash"].lunge = true;
    expectHitsWhere(mapOf(def), [](double x, double z) { return fromSweep(x, z) - 0.07; });
}

TEST(Reach, AViewHitboxMeetsEachTargetAsIfAlone) {
    CombatDef def = kit();
    def.weapons["sword"].hitboxes["slash"].strike = {{{.radius = 0.55F}, 2}};
    def.actions["slash"].windows = {{.at = 0.3}};
    // The eye is 15 cm above the top of the post's axis.
    expectHitsWhere(mapOf(def, "post"), [](double x, double z) {
        return std::hypot(x, 0.15, z - std::clamp(z, 0.0, 2.0)) - 0.9;
    });
}

TEST(Reach, RootMotionCarriesTheBlade) {
    CombatDef def = kit();
    def.actions["slash"] = {.clip = "dash", .rootMotion = "root", .windows = {{}}};
    expectHitsWhere(mapOf(def), [](double x, double z) {
        return std::hypot(x, z - std::clamp(z, 0.5, 3.5)) - 0.07;
    });
}

TEST(Reach, ACellHasTheWindowOfTheLowestRankThatTouches) {
    CombatDef def = kit();
    def.actions["slash"].windows = {
        {.kind = WindowKind::armor}, {.to = 0.2, .rank = 1}, {.to = 0.2, .hitboxes = "tip"}};
    const ReachMap map = mapOf(def);
    EXPECT_EQ(map.winners.at(winnerAt(map, 0, 1.1)).window, 1);
    EXPECT_EQ(map.winners.at(winnerAt(map, 0, 1.15)).window, 2);
    EXPECT_EQ(map.winners.at(winnerAt(map, 0, 1.55)).hitboxes, "tip");
}

TEST(Reach, CountsFramesAsTheyPass) {
    CombatDef def = cutWith({{.from = 0.5, .to = 0.7}});
    def.actions["slash"].rate = 2;
    const ReachMap map = mapOf(def);
    EXPECT_EQ(map.startUp, 15);
    EXPECT_EQ(map.active, 6);
    EXPECT_EQ(map.recovery, 27);
}

TEST(Reach, RefusesWhatItCannotMap) {
    const Library library = built(kit());
    for (const double cell : {0.0, -1.0, std::nan(""), 0.001})
        EXPECT_FALSE(mapReach(library, {"slash", "rotor", "sword", "ball"}, {cell})) << cell;
    EXPECT_FALSE(mapReach(library, {"slash", "post", "", "ball"}));
    EXPECT_FALSE(mapReach(library, {"slash", "rotor", "sword", "nobody"}));
}

TEST(Matchup, HasTheRigWithTheClipAndTheWeaponWithTheRows) {
    CombatDef def = kit();
    def.weapons["club"].hitboxes["slash"] = def.weapons["sword"].hitboxes["slash"];
    const Result<Matchup> matchup = completeMatchup(built(def), {"SLASH"});
    ASSERT_TRUE(matchup);
    EXPECT_EQ(matchup->action + matchup->rig + matchup->weapon + matchup->targetRig,
              "slashrotorswordrotor");
    EXPECT_FALSE(completeMatchup(built(def), {"slash", "", "swrod"}));
}

TEST(Tracks, FollowEachHitboxWhileItsWindowIsShut) {
    CombatDef def = kit();
    std::vector<HitboxDef>& strike = def.weapons["sword"].hitboxes["slash"].strike;
    strike.insert(strike.begin(), {{.radius = 0.1F}, 1});
    def.actions["slash"].windows = {{.kind = WindowKind::armor}, {.at = 0.4}};
    def.actions["slash"].rate = 0.5;
    const auto tracks = trackHitboxes(built(def), {"slash", "rotor", "sword", ""}, 100);
    ASSERT_TRUE(tracks);
    ASSERT_EQ(tracks->size(), 1);
    const Track& blade = tracks->front();
    EXPECT_EQ(blade.window, 1);
    EXPECT_EQ(blade.shape, 1);
    ASSERT_EQ(blade.ends.size(), 101);
    for (int i = 0; i <= 100; ++i) {
        const double bearing = std::min(-90 + 4.5 * i, 90.0) * std::numbers::pi / 180;
        EXPECT_NEAR(blade.ends[i].first.x, 0.5 * std::sin(bearing), 0.002);
        EXPECT_NEAR(blade.ends[i].second.z, 1.5 * std::cos(bearing), 0.002);
    }
}

TEST(Check, TellsTheStrikeFromTheRestOfTheClip) {
    EXPECT_EQ(kindsIn(cutWith({{.from = 0.45, .to = 0.75}})), Kinds{});
    EXPECT_EQ(kindsIn(cutWith({{.at = 0.6}})), Kinds{});
    EXPECT_EQ(kindsIn(cutWith({{.from = 0.1, .to = 0.3}})), Kinds{Kind::windUp});
    EXPECT_EQ(kindsIn(cutWith({{.to = 0.7}})), Kinds{Kind::windUp});
    EXPECT_EQ(kindsIn(cutWith({{.from = 0.9, .to = 1.1}})), Kinds{Kind::still});
    EXPECT_EQ(kindsIn(cutWith({{.from = 1.3, .to = 1.5}})), Kinds{Kind::recovery});
}

TEST(Check, SuggestsTheStrikeInTheWindowsOwnUnit) {
    const Review review = check(built(cutWith({{.to = ActionTime::frames(12)}})));
    ASSERT_EQ(review.findings.size(), 1);
    EXPECT_EQ(review.findings[0].advice, R"(Try from = "30f", to = "42f".)");
}

TEST(Check, LetsASwingLinger) {
    EXPECT_EQ(kindsIn(cutWith({{.from = 0.5, .to = 0.9}, {.from = 0.9, .to = 1.1, .rank = 1}})),
              Kinds{});
}

TEST(Check, FindsAHitboxInsideOneOfALowerRank) {
    const auto ranked = [](int blade, int tip, int group) {
        return kindsIn(
            cutWith({{.from = 0.5, .to = 0.7, .rank = blade},
                     {.from = 0.5, .to = 0.7, .hitboxes = "tip", .group = group, .rank = tip}}));
    };
    EXPECT_EQ(ranked(0, 1, 0), Kinds{Kind::neverWins});
    EXPECT_EQ(ranked(1, 0, 0), Kinds{});
    EXPECT_EQ(ranked(0, 1, 1), Kinds{});
}

TEST(Check, FindsAHitboxOverEverybodysHead) {
    // The grip's -Z is up, from 1.2 m. A post is 1.8 m tall, and the hitbox 5 cm in radius.
    const auto raised = [](float metres) {
        CombatDef def = kit();
        def.actions.erase("hold");
        def.weapons["sword"].hitboxes["slash"].strike.push_back(
            {{.offset = {0, 1, -metres}, .radius = 0.05F}});
        return kindsIn(def);
    };
    EXPECT_EQ(raised(0.63F), Kinds{});
    EXPECT_EQ(raised(0.67F), Kinds{Kind::reachesNobody});
}

TEST(Check, FollowsCombosBasesAndUnarmedToAMissingRow) {
    CombatDef def = kit();
    def.weapons["blade"].moveset["default"]["light"] = "slash";
    def.weapons["knife"] = {.base = "blade",
                            .hitboxes = {{"slash", def.weapons["sword"].hitboxes["slash"]}},
                            .damage = {{"slash", {}}}};
    def.actions["slash"].windows.push_back(
        {.kind = WindowKind::cancel, .next = {{"heavy", "hold"}}});
    def.actions["hold"].onHit = "poke";
    def.actions["poke"] = {.clip = "sweep", .windows = {{.to = 0.2, .hitboxes = "tip"}}};
    const Review review = check(built(def));
    ASSERT_EQ(review.findings.size(), 1);
    EXPECT_EQ(review.findings[0].problem,
              R"(Weapon "knife" leads to action "poke" (by "light", then "heavy", then a hit), )"
              R"(but rig "rotor" then lacks a weapon with the hitboxes row "tip".)");
    def.rigs["rotor"].unarmed = "sword";
    EXPECT_EQ(kindsIn(def), Kinds{});
}

TEST(Check, LeavesTheOtherHandToItsOwnWeapon) {
    CombatDef def = kit();
    def.rigs["rotor"].slots.push_back({.name = "left", .bone = "link"});
    def.weapons["shield"].hitboxes["bash"].strike = {{{.radius = 0.2F}}};
    def.weapons["shield"].damage["bash"].amount = 1;
    def.actions["slash"].windows.push_back(
        {.to = 0.2, .hitboxes = "bash", .slot = "left", .group = 1});
    def.weapons["sword"].moveset["default"]["light"] = "slash";
    def.weapons["shield"].moveset["default"]["heavy"] = "slash";
    EXPECT_EQ(kindsIn(def), Kinds{});
}

TEST(Check, FindsAWindowThatNoWeaponHasBothRowsFor) {
    CombatDef def = kit();
    def.weapons["club"].damage["crush"].amount = 1;
    def.actions["slash"].windows[0].damage = "crush";
    EXPECT_EQ(kindsIn(def), Kinds{Kind::lacks});
}

TEST(Check, FindsNothingInTheProjectsOwnFiles) {
    for (const char* file :
         {"demo/arena.toml", "demo/armoury.toml", "demo/duel.toml", "demo/recipes/boss.toml",
          "demo/recipes/shooter.toml", "demo/recipes/souls.toml", "tests/scenes/kit.toml"}) {
        const Result<Subject> subject = loadSubject(std::string(RIPOSTE_SOURCE_DIR "/") + file);
        ASSERT_TRUE(subject) << subject.status().message;
        for (const Finding& finding : check(subject->library, subject->cast).findings)
            ADD_FAILURE() << file << ": " << finding.problem;
    }
}

/// The times are those of the assets' README. This stab's wind-up is faster than its strike.
TEST(Check, TellsTheKnightsStabFromItsWindUp) {
    const std::string path = RIPOSTE_SHARED_DIR "/assets/kaykit-adventurers/Knight.glb";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "no " << path;
    CombatDef def;
    def.rigs["knight"] = {.model = std::make_shared<Model>(*loadModel(path)),
                          .slots = {{.name = "right", .bone = "handslot.r"}}};
    def.weapons["sword"].hitboxes["stab"].strike = {
        {{.offset = {0, 0.49F, 0}, .length = 1.51F, .radius = 0.05F}}};
    def.weapons["sword"].damage["stab"].amount = 1;
    def.actions["stab"] = {.clip = "2H_Melee_Attack_Stab", .windows = {{.from = 0.37, .to = 0.4}}};
    EXPECT_EQ(kindsIn(def), Kinds{});
    def.actions["stab"].windows = {{.from = 0.03, .to = 0.1}};
    EXPECT_EQ(kindsIn(def), Kinds{Kind::windUp});
}

}  // namespace
}  // namespace riposte::review
