// Bots in the demo's arena, over a bad network.
#include <set>

#include "bots/simulation.h"
#include "net/table.h"

namespace riposte::support {
namespace {

Scene arena() { return must(loadScene(RIPOSTE_SOURCE_DIR "/demo/arena.toml")); }

double confirmedShare(const bots::Tally& tally) {
    return static_cast<double>(tally.confirmed) /
           static_cast<double>(tally.predicted - tally.overtaken);
}

TEST(Brawl, WhatYouSawIsWhatYouHit) {
    const bots::Tally tally = must(bots::simulate(arena(), {16, 120, kBadLink})).tally;
    EXPECT_GE(tally.predicted, 1000);
    EXPECT_EQ(tally.predicted, tally.confirmed + tally.rejected);
    EXPECT_GE(confirmedShare(tally), 0.98);
    EXPECT_LT(tally.unpredicted * 100, 3 * (tally.confirmed + tally.unpredicted));
}

TEST(Brawl, WithoutRewindItIsNot) {
    const bots::Tally tally = must(bots::simulate(arena(), {16, 120, kBadLink, false})).tally;
    EXPECT_GE(tally.predicted, 1000);
    EXPECT_LT(confirmedShare(tally), 0.8);
}

/// Each prediction has one outcome, and each of the server's hits is played once.
void checkAccounts(const Table& table, const Seat& seat) {
    std::set<std::uint64_t> open;
    std::map<std::uint64_t, EventKind> made;
    int running = 0;
    for (const Heard& heard : seat.heard) {
        if (heard.standing == Standing::predicted) {
            EXPECT_TRUE(made.emplace(heard.prediction, heard.event.kind).second);
            open.insert(heard.prediction);
        } else if (heard.standing != Standing::reported) {
            EXPECT_EQ(open.erase(heard.prediction), 1);
            EXPECT_EQ(made[heard.prediction], heard.event.kind);
        }
        const bool plays =
            heard.standing == Standing::predicted || heard.standing == Standing::reported;
        if (plays && heard.event.actor == seat.client.actor())
            running += (heard.event.kind == EventKind::started ? 1 : 0) -
                       (heard.event.kind == EventKind::ended ? 1 : 0);
    }
    EXPECT_TRUE(open.empty());
    EXPECT_EQ(running, 0);
    EXPECT_EQ(seat.all(EventKind::hit, Standing::confirmed).size() +
                  seat.all(EventKind::hit, Standing::reported).size(),
              table.all(EventKind::hit).size());
}

class SmallBrawl : public testing::TestWithParam<std::pair<int, bots::LinkDef>> {};

TEST_P(SmallBrawl, EveryoneAgreesInTheEnd) {
    const int count = GetParam().first;
    const bots::LinkDef link = GetParam().second;
    const Scene scene = arena();
    Table table(scene.library.def());
    std::vector<bots::Bot> players;
    for (int i = 0; i < count; ++i) {
        PlayerDef def{.actor = scene.actors[0].def};
        def.actor.key = std::to_string(i);
        def.actor.at = {3.0 * i, 0, 0};
        def.actor.health = 5000;
        def.actor.stamina.reset();
        table.join(def, link);
        players.emplace_back(i, bots::Repertoire(table.library));
    }
    const double seconds = count == 2 ? 180 : 60;
    table.run(seconds + 4, [&] {
        for (int i = 0; i < count; ++i)
            players[i].think(table.seats[i].client, kFrame, table.world.now() > seconds);
    });

    EXPECT_GT(table.all(EventKind::hit).size(), 20);
    EXPECT_TRUE(table.all(Notice::Kind::dropped).empty());
    int targeted = 0;
    for (const Seat& seat : table.seats) {
        checkAccounts(table, seat);
        for (const ActorId actor : table.world.actors())
            EXPECT_EQ(must(seat.client.world().state(actor)).health,
                      must(table.world.state(actor)).health);
        for (const auto& [client, server] : seat.lunges) {
            if (!client || !server || link.loss > kBadLink.loss) continue;
            EXPECT_EQ(client->lunge.target, server->lunge.target)
                << LungeComparison{client, server}.describe();
            targeted += server->lunge.target ? 1 : 0;
        }
    }
    EXPECT_TRUE(link.loss > kBadLink.loss || targeted >= 5) << targeted;
}

INSTANTIATE_TEST_SUITE_P(Net, SmallBrawl,
                         testing::Values(std::pair(2, kBadLink), std::pair(6, kBadLink),
                                         std::pair(6, bots::LinkDef{0.4, 0.1, 0.25})),
                         [](const auto& brawl) { return std::to_string(brawl.index); });

}  // namespace
}  // namespace riposte::support
