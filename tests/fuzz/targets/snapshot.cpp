// The input chooses a brawl's snapshot and the fields to corrupt in it. Its length and checksum
// are then mended, and what restores is stepped.
#include "combat/snapshot/wire.h"
#include "fuzz/mutations.h"
#include "fuzz/project_files.h"

namespace riposte::fuzz {
namespace snapshot {
namespace {

namespace format = detail::snapshot;
using Bytes = std::vector<std::byte>;

std::vector<Bytes> soundSnapshots() {
    std::vector<Bytes> all;
    for (const std::string& file : projectFiles("tests/snapshot/fixtures", ".snapshot")) {
        const auto bytes = std::as_bytes(std::span(file));
        all.emplace_back(bytes.begin(), bytes.end());
    }
    for (std::uint64_t seed = 1; seed <= 7; ++seed) {
        World world =
            brawl::newWorld({.settings = WorldSettings{.parryGrace = seed % 2 == 0 ? 0.2 : 0}});
        brawl::Brawl fight({.seed = seed, .fighters = 5, .hz = 20});
        for (int step = 1; step <= 27; ++step) {
            fight.step(world);
            if (step == 27 && seed <= 2) fight.askForEverything(world);
            if (step == 14 || step == 27) all.push_back(brawl::snapshotOf(world));
        }
    }
    return all;
}

void mendHeader(Bytes& bytes) {
    if (bytes.size() < format::kHeaderSize) return;
    format::store<std::uint64_t>(&bytes[format::kLengthAt], bytes.size());
    format::store(&bytes[format::kChecksumAt],
                  format::checksumOf(std::span(bytes).subspan(format::kFingerprintAt)));
}

void fightOn(World& world, Choices& choose) {
    world.setExplain(choose.oneIn(4));
    world.setDebugDraw(choose.oneIn(8));
    std::vector<Transform> pose(brawl::library().def().rigs.at("rotor").model->bones.size());
    for (int step = 0; step < 4; ++step) {
        if (!accepted(world.step(0.1))) return;
        checkWorld(world);
        if (step != 1) continue;
        for (const ActorId actor : world.actors()) {
            accepted(world.press(actor, "light"));
            accepted(world.findLunge(actor).status());
            accepted(world.lockPoint(actor).status());
            accepted(world.readPose(actor, world.simulated(), pose));
        }
        accepted(world.actorsNeedingPoses(0.1).status());
    }
}

bool run(std::string_view input) {
    static const std::vector<Bytes> kSound = soundSnapshots();
    Choices choose(input);
    Bytes bytes = choose.of(kSound);
    World world = brawl::newWorld();
    must(world.restore(bytes));
    const std::uint64_t before = world.hash();
    do {
        corruptFields(bytes, choose);
    } while (choose.oneIn(2));
    mendHeader(bytes);
    if (!accepted(world.restore(bytes))) {
        require(world.hash() == before, "a failed restore leaves the hash");
        return false;
    }
    checkedCopy(world, brawl::library());
    // A world that ran out of memory may be an hour behind, which is slow to make up but sound.
    if (world.now() - world.simulated() < 1) fightOn(world, choose);
    return true;
}

}  // namespace
}  // namespace snapshot

const Target kSnapshot{"snapshot", snapshot::run, [] { return randomChoices(24); }, mutateChoices,
                       800};

}  // namespace riposte::fuzz
