// A world's life, its time and its level.
#include "combat/api/calls.h"
#include "math/trig.h"

namespace riposte {

using namespace detail;

namespace {

Status runUpTo(Simulation& sim, bool toTheEnd) {
    sim.log.clear();
    sim.observer.beginStep();
    const Ticks length = sim.settings.beat > 0 ? toTicks(1 / sim.settings.beat) : 0;
    bool whole = true;
    while (!sim.memory.failed) {
        const Ticks mark = length > 0 ? (sim.time / length + 1) * length : sim.now;
        const Ticks end = toTheEnd ? std::min(mark, sim.now) : mark;
        if (end > sim.now || end == sim.time) break;
        whole = runBeat(sim, end);
    }
    sim.log.seal();
    sim.observer.endStep(sim, toTheEnd);
    whole &= sim.loans.endStep(sim);
    Status status = memoryStatus(sim);
    if (status) return status;
    status.message += !whole     ? "; events of this beat may have been lost"
                      : toTheEnd ? "; nothing was lost; flush again"
                                 : "; nothing was lost; step again (with 0)";
    return status;
}

}  // namespace

std::string_view version() { return RIPOSTE_VERSION; }

std::vector<std::string_view> simdPaths() {
    std::vector<std::string_view> names;
    for (int path = 0; path < kSimdCount; ++path) {
        if (runsHere(static_cast<Simd>(path))) names.push_back(nameOf(static_cast<Simd>(path)));
    }
    return names;
}

Result<World> World::create(const Library& library, const WorldDef& def) {
    Checker check;
    if (def.settings) checkSettings(check, *def.settings);
    check.range("history", def.history, 0, kLongestTime);
    std::optional<Simd> simd;
    for (int index = kSimdCount - 1; index >= 0; --index) {
        const auto path = static_cast<Simd>(index);
        if (runsHere(path) && (def.simd.empty() || equalIgnoringCase(def.simd, nameOf(path))))
            simd = path;
    }
    if (!simd) {
        std::string message =
            "this CPU does not run the SIMD path " + inQuotes(def.simd) + "; it runs";
        for (const std::string_view name : simdPaths()) message.append(" ").append(name);
        check.fail("simd", message, ErrorCode::unknownName);
    }
    if (!simd || !check.ok()) return check.status();
    void* room = Memory(def.allocator).allocate(sizeof(Simulation));
    if (!room) return Status{ErrorCode::outOfMemory, "out of memory"};
    World world(new (room) Simulation(library.catalog_, def, *simd));
    if (Status status = memoryStatus(*world.sim_); !status) return status;
    return world;
}

World::World(Simulation* simulation) : sim_(simulation) {}

World::World(World&& other) noexcept : sim_(std::exchange(other.sim_, nullptr)) {}

World& World::operator=(World&& other) noexcept {
    std::swap(sim_, other.sim_);
    return *this;
}

World::~World() {
    if (!sim_) return;
    const Memory memory(sim_->memory.allocator);
    std::destroy_at(sim_);
    memory.release(sim_, sizeof(Simulation));
}

Status World::step(double seconds) {
    Checker check;
    if (!check.range("dt", seconds, 0, kLongestStep)) return check.status();
    if (now() + seconds > kLongestTime)
        return {ErrorCode::limit, "a world's clock stops at 100,000,000 s"};
    sim_->now += toTicks(seconds);
    return runUpTo(*sim_, false);
}

Status World::flush() { return runUpTo(*sim_, true); }

double World::now() const { return toSeconds(sim_->now); }

double World::simulated() const { return toSeconds(sim_->time); }

std::span<const Event> World::events() const { return sim_->log.events(); }

std::uint64_t World::hash() const {
    Hash hash = sim_->log.hash;
    for (const int index : sim_->byKey) {
        const Actor& actor = sim_->actors[index];
        const Fighter& fighter = actor.fighter;
        const Ticks time = std::max(sim_->time, actor.spawnedAt);
        hash.addAll(actor.key(), actor.timeline.positionAt(time),
                    wrapDegrees(actor.timeline.yawAt(fighter.look, time)),
                    fighter.health.value_or(-1), fighter.shield, fighter.stamina.value_or(-1));
        // A sum, since neither the tags' order nor their spelling is part of the fight.
        std::uint64_t tags = 0;
        sim_->forEachTag(actor, fighter, [&](NameId tag) {
            Hash ofTag;
            const std::string_view name = sim_->names[tag];
            for (std::size_t i = 0; i < name.size(); ++i)
                ofTag.add(static_cast<unsigned char>(lowerCaseAt(name, i)));
            tags += ofTag.value;
        });
        hash.add(tags);
    }
    return hash.value;
}

Result<PieceId> World::addPiece(const PieceDef& piece, When when) {
    Simulation& sim = *sim_;
    Checker check;
    LevelPiece placed{.serial = sim.piecesMade + 1,
                      .at = piece.at,
                      .yaw = piece.yaw,
                      .scale = piece.size,
                      .from = timeOf(check, sim, when)};
    check.vector("at", piece.at, kFurthest);
    check.range("yaw", piece.yaw, -kLargestAngle, kLargestAngle);
    if (piece.mesh.empty()) {
        for (const float size : {piece.size.x, piece.size.y, piece.size.z})
            check.positive("size", size, 1e5);
    } else if (const int mesh = check.lookUp("model", "mesh", sim.catalog->meshes, piece.mesh);
               mesh != kNone) {
        check.positive("scale", piece.scale, 1e4);
        placed.mesh = &sim.catalog->meshes[mesh].value;
        placed.scale = {piece.scale, piece.scale, piece.scale};
    }
    if (!check.ok()) return check.status();
    placed.surface = sim.names[sim.names.add(NameKind::text, piece.surface)];
    if (sim.memory.failed || !sim.level.pieces.push(placed)) return memoryStatus(sim);
    sim.levelChangesAt = std::min(sim.levelChangesAt, placed.from);
    sim.levelStale = true;
    return PieceId{++sim.piecesMade};
}

Status World::removePiece(PieceId piece, When when) {
    LevelPiece* placed =
        findIf(sim_->level.pieces, [&](const LevelPiece& p) { return p.serial == piece.serial; });
    if (!placed || placed->until != kNever) {
        return {ErrorCode::staleHandle,
                "the piece's handle is stale: it was removed, or is not of this world"};
    }
    Checker check;
    const Ticks until = timeOf(check, *sim_, when);
    if (!check.ok()) return check.status();
    placed->until = until;
    sim_->levelChangesAt = std::min(sim_->levelChangesAt, until);
    return {};
}

}  // namespace riposte
