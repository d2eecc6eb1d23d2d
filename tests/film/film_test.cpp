// Films of the rotor, whose every answer is on paper.
#include "film/film.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "support/arena.h"

namespace riposte::support {
namespace {

using Json = nlohmann::json;

std::vector<float> floatsOf(const std::string& base64) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    for (const char digit : base64.substr(0, base64.find('='))) {
        bits = bits << 6 | static_cast<std::uint32_t>(kDigits.find(digit));
        if ((held += 6) >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    std::vector<float> floats(bytes.size() / sizeof(float));
    std::memcpy(floats.data(), bytes.data(), bytes.size());
    return floats;
}

Json filmOfSlash(const CombatDef& kit, const film::Spot& dummy = {}) {
    return Json::parse(must(film::filmAction(must(Library::build(kit)), {}, {},
                                             {"slash", "rotor", "sword", "post"}, dummy)));
}

Json happening(const Json& film, const char* event) {
    for (const Json& one : film["happenings"]) {
        if (one["event"] == event) return one;
    }
    return {};
}

TEST(Film, AnActionHasItsHitItsSpeedAndItsClock) {
    const Json film = filmOfSlash(rotorKit());
    EXPECT_EQ(film["rate"], 120);
    EXPECT_EQ(film["frames"], 61);
    EXPECT_NEAR(happening(film, "hit")["t"], sweepTouchesPostAt(0), kSweepBand);
    EXPECT_EQ(happening(film, "hit")["text"], "body, 10 damage");
    // The tip is 1.5 m out, at 5π radians a second, until 0.2 s.
    const std::vector<float> speed = floatsOf(film["action"]["speed"]);
    EXPECT_NEAR(speed.at(12), 23.56, 0.1);
    EXPECT_NEAR(speed.at(40), 0, 0.01);
    const std::vector<float> clock = floatsOf(film["action"]["clock"]);
    EXPECT_NEAR(clock.at(30), 0.25, 1e-6);
    EXPECT_NEAR(clock.at(60), 0.5, 1e-6);
}

TEST(Film, OnlyMovingBonesAreKeptAndTheFirstFrameIsOfTheAction) {
    const Json attacker = filmOfSlash(rotorKit())["performers"][0];
    EXPECT_EQ(attacker["moving"], Json({kShoulder}));
    const std::vector<float> frames = floatsOf(attacker["frames"]);
    ASSERT_EQ(frames.size(), 61 * 15);
    EXPECT_NEAR(frames[5 + 1], yawed(-90).y, 1e-5);
    EXPECT_NEAR(frames[6 * 15 + 5 + 1], yawed(-45).y, 1e-5);
}

TEST(Film, TheRibbonIsOneFanAlongTheBladesArc) {
    const Json ribbons = filmOfSlash(rotorKit())["ribbons"];
    ASSERT_EQ(ribbons.size(), 1);
    const std::vector<float> rungs = floatsOf(ribbons[0]["rungs"]);
    for (std::size_t at = 0; at < rungs.size(); at += 7) {
        const double bearing = (900 * rungs[at + 6] - 90) * std::numbers::pi / 180;
        EXPECT_NEAR(rungs[at], 0.5 * std::sin(bearing), 0.002);
        EXPECT_NEAR(rungs[at + 5], 1.5 * std::cos(bearing), 0.002);
    }
    EXPECT_EQ(rungs.at(6), 0);
    EXPECT_NEAR(rungs.back(), 0.2, 1e-6);
}

TEST(Film, AMissSaysWhy) {
    // The tip reaches 1.55 m, and the post begins at 1.65 m.
    const Json film = filmOfSlash(rotorKit(), {0, 2, 180});
    EXPECT_TRUE(happening(film, "hit").is_null());
    EXPECT_NE(film["explanations"][0].get<std::string>().find("missed dummy's body by 10.0 cm"),
              std::string::npos);
}

TEST(Film, ASceneHasItsLevelItsRemovalsAndItsChangesOfWeapon) {
    const Scene scene{.library = must(Library::build(rotorKit())),
                      .duration = 1.01,
                      .level = {{{.at = {5, 1, 0}, .yaw = 90, .size = {4, 2, 0.2F}}}},
                      .actors = {{swordsman("a")}, {postAt("b", 0)}},
                      .script = {{.t = 0.5, .actor = "a", .verb = Verb::equip, .slot = "right"},
                                 {.t = 0.75, .actor = "b", .verb = Verb::remove}}};
    const film::ModelFiles models{{{"rotor", "r.glb"}, {"ball", "unused.glb"}},
                                  {{"sword", "s.glb"}}};
    EXPECT_EQ(film::modelsIn(scene, models), (std::set<std::string>{"r.glb", "s.glb"}));
    const Json film = Json::parse(must(film::filmScene(scene, models)));
    EXPECT_EQ(film["frames"], 62);
    EXPECT_EQ(film["performers"][0]["weapons"][0]["to"], 30);
    const std::vector<float> post = floatsOf(film["performers"][1]["frames"]);
    EXPECT_EQ(post.at(44 * 5 + 4), 100);
    EXPECT_TRUE(std::isnan(post.at(46 * 5)));
    const std::vector<float> wall = floatsOf(film["level"][0]["triangles"]);
    ASSERT_EQ(wall.size(), 12 * 9);
    for (std::size_t at = 0; at < wall.size(); at += 3) {
        EXPECT_NEAR(std::fabs(wall[at] - 5), 0.1, 1e-5);
        EXPECT_NEAR(std::fabs(wall[at + 2]), 2, 1e-5);
    }
}

TEST(Film, ANameCannotEndThePagesScript) {
    const std::string showing = film::showingOf("</script><!--", R"({"key":"<b>"})", {{"0", "ab"}});
    EXPECT_EQ(showing.find('<'), std::string::npos);
    EXPECT_EQ(
        Json::parse(showing),
        Json::parse(R"({"title":"</script><!--","film":{"key":"<b>"},"models":{"0":"YWI="}})"));
}

}  // namespace
}  // namespace riposte::support
