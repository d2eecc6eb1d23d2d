// Coming and going.
#include "net/table.h"

namespace riposte::support {
namespace {

TEST(Joining, InMidFightFindsEveryoneAsTheyAre) {
    Table table;
    Seat& a = table.join(player("a"));
    const ActorId post = must(table.world.spawn(postAt("post", 0)));
    const ActorId holder = must(table.world.spawn(swordsman("holder", {9, 0, 9})));
    table.run(1);
    must(a->press("light"));
    must(table.world.start(holder, "hold"));
    table.run(0.5);

    Seat& late = table.join(player("late", {-5, 0, 0}), kBadLink);
    EXPECT_EQ(late->press("light").code, ErrorCode::staleHandle);
    table.run(1.5);
    EXPECT_EQ(late->state(), Client::State::playing);
    EXPECT_EQ(late->world().actors(), table.world.actors());
    EXPECT_EQ(must(late->world().state(post)).health, 90);
    const Sighting seen = must(late->see(holder));
    EXPECT_EQ(seen.action, "hold");
    EXPECT_NEAR(seen.clipTime, seen.time - 1, 1e-4);
    EXPECT_TRUE(isNear(seen.at, {9, 0, 9}, 1e-6));
    EXPECT_TRUE(a->world().contains(late->actor()));
}

TEST(Joining, TheLevelComesWithItAndItsChangesFollow) {
    Table table;
    const PieceId wall = must(table.world.addPiece({.at = {0, 1, 2.1}, .size = {4, 2, 0.2F}}));
    // Enough that the first snapshot needs many datagrams.
    for (int i = 0; i < 2000; ++i)
        must(table.world.addPiece({.at = {50.5 + i, 1, 0}, .size = {1, 1, 1}}));
    Seat& a = table.join(player("a"), kBadLink);
    table.run(3);
    must(a->setVelocity({0, 0, 4}));
    table.run(2, [&] { EXPECT_LT(a.self().at.z, 1.651); });
    EXPECT_GT(a.self().at.z, 1.6);
    must(table.world.removePiece(wall));
    table.run(2);
    EXPECT_GT(a.self().at.z, 8);
}

TEST(Joining, OtherCombatDataIsRefusedOnBothSides) {
    Table table;
    CombatDef other = duelKit();
    other.weapons["sword"].damage["slash"].amount = 11;
    Seat& a = table.join(player("a"), kSlowLink, must(Library::build(other)));
    table.run(1);
    EXPECT_EQ(table.notices.at(0).cause, Cause::library);
    EXPECT_EQ(a.notices.at(0).cause, Cause::library);
    EXPECT_EQ(a->state(), Client::State::closed);
    EXPECT_TRUE(table.world.actors().empty());
}

TEST(Joining, AFullServerAndABadPlayerSayWhy) {
    Table table(duelKit(), {.maxClients = 1});
    PlayerDef typo = player("a");
    typo.actions = {"slahs"};
    EXPECT_NE(table.server.connect(typo).status().message.find("did you mean \"slash\""),
              std::string::npos);
    table.join(player("a"));
    EXPECT_EQ(table.server.connect(player("b")).status().code, ErrorCode::limit);
    Arena unbeaten(rotorKitAtBeat(0));
    EXPECT_NE(Server::create(*unbeaten).status().message.find("fixed beat"), std::string::npos);
}

TEST(Leaving, ADroppedClientLeavesNothingBehind) {
    Table table(duelKit(), {.timeout = 1});
    Seat& stays = table.join(player("stays", {20, 0, 0}));
    std::size_t before = 0;
    for (int visit = 0; visit < 3; ++visit) {
        Seat& guest = table.join(player("guest"));
        table.run(1);
        const ActorId actor = guest->actor();
        must(guest->press("light"));
        if (visit == 1) guest->disconnect();
        if (visit != 1) guest.up.def.loss = 1;
        table.run(2);
        EXPECT_EQ(table.notices.back().cause, visit == 1 ? Cause::closed : Cause::timeout);
        EXPECT_FALSE(table.server.stats(guest.id));
        EXPECT_FALSE(table.world.contains(actor));
        EXPECT_FALSE(stays->world().contains(actor));
        EXPECT_EQ(guest->state(), Client::State::closed);
        EXPECT_EQ(guest.all(EventKind::started, Standing::predicted).size(),
                  guest.all(EventKind::started, Standing::rejected).size());
        if (visit == 0) before = table.world.snapshotSize();
    }
    EXPECT_EQ(table.all(Notice::Kind::dropped).size(), 3);
    EXPECT_EQ(table.world.snapshotSize(), before);
}

TEST(Leaving, APlayerWhoseActorIsRemovedWatchesOn) {
    Table table;
    Seat& a = table.join(player("a"));
    table.run(1);
    must(table.world.remove(a->actor()));
    const ActorId post = must(table.world.spawn(postAt("post", 0)));
    table.run(0.1);
    const ActorId heir = must(table.world.spawn(postAt("heir", 90)));
    table.run(1);
    EXPECT_EQ(a->state(), Client::State::playing);
    EXPECT_FALSE(a->actor());
    EXPECT_TRUE(a->see(post) && a->see(heir));
}

TEST(Connection, OutlastsTwoSecondsOfSilence) {
    Table table;
    Seat& a = table.join(player("a"));
    must(table.world.spawn(postAt("post", 0)));
    table.run(1);
    a.up.def.loss = a.down.def.loss = 1;
    table.run(2, [&] { must(a->aim(0, 0)); });
    a.up.def.loss = a.down.def.loss = 0;
    table.run(3);
    must(a->press("light"));
    table.run(1);
    EXPECT_EQ(a.only(EventKind::hit, Standing::confirmed).event.targetKey, "post");
    EXPECT_LT(a->stats().viewDelay, 0.35);
}

TEST(Connection, ASilentPlayerStandsUntilItIsHeard) {
    Table table;
    Seat& a = table.join(player("a"));
    table.run(1);
    must(a->setVelocity({4, 0, 0}));
    table.run(1);
    a.up.def.loss = 1;
    table.run(2);
    EXPECT_EQ(table.state(a).velocity.x, 0);
    a.up.def.loss = 0;
    table.run(1);
    EXPECT_EQ(table.state(a).velocity.x, 4);
}

TEST(Connection, OneThatFallsEverFurtherBehindIsDropped) {
    Table table(duelKit(), {.snapshotRate = 60});
    Seat& a = table.join(player("a"));
    table.run(1);
    a.up.def.roundTrip = 16;
    table.run(40);
    EXPECT_EQ(table.notices.back().cause, Cause::timeout);
}

TEST(Connection, AFrameThatHangsIsNotTakenForLag) {
    Table table;
    Seat& a = table.join(player("a"));
    table.run(2);
    const double usual = a->stats().viewDelay;
    a.hangsUntil = table.world.now() + 1;
    table.run(3, [&] { EXPECT_LT(a->stats().viewDelay, usual + 0.06); });
}

TEST(Connection, ATeleportIsNotDrawnAsASlide) {
    Table table;
    Seat& a = table.join(player("a"));
    ActorDef def = postAt("post", 90);
    def.movement = Movement::walking;
    const ActorId post = must(table.world.spawn(def));
    table.run(1);
    for (int jump = 1; jump <= 6; ++jump) {
        must(table.world.teleport(post, {1.2, 0, 4.0 * jump}));
        table.run(0.5 + kFrame,
                  [&] { EXPECT_NEAR(std::remainder(must(a->see(post)).at.z, 4), 0, 1e-6); });
        EXPECT_NEAR(must(a->see(post)).at.z, 4.0 * jump, 1e-6);
    }
}

}  // namespace
}  // namespace riposte::support
