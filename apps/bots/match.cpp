#include "bots/match.h"

#include <algorithm>
#include <cmath>

namespace riposte::bots {
namespace {

constexpr double kSecondsDead = 2;
constexpr double kSecondsBetweenTending = 0.5;
constexpr double kStaminaASecond = 25;
/// Starting places lie on a sunflower's spiral, this many metres apart, and are then used again.
constexpr double kSpotSpacing = 1.3;
constexpr int kSpots = 96;
constexpr double kGoldenAngle = 2.399963;

}  // namespace

Result<Match> Match::create(const Scene& scene, const ServerDef& def) {
    if (scene.actors.empty()) return Status{ErrorCode::invalidArgument, "the scene has no actor"};
    Scene rest = scene;
    const auto isPlayer = [](const SceneActor& actor) { return actor.def.key == "player"; };
    const auto named = std::ranges::find_if(scene.actors, isPlayer);
    const SceneActor& pattern = named == scene.actors.end() ? scene.actors.front() : *named;
    std::erase_if(rest.actors, isPlayer);
    std::erase_if(rest.script, [](const Command& command) { return command.actor == "player"; });
    // So that a fault in the pattern is found now, at its line, and not when someone joins.
    if (Result<scenes::Stage> whole = scenes::stageScene(scene, {}); !whole) return whole.status();
    Result<scenes::Stage> staged = scenes::stageScene(rest, {});
    if (!staged) return staged.status();
    auto stage = std::make_unique<scenes::Stage>(std::move(*staged));
    Result<Server> server = Server::create(stage->world, def);
    if (!server) return server.status();
    return Match(std::move(stage), std::move(*server), {.actor = pattern.def});
}

Match::Match(std::unique_ptr<scenes::Stage> stage, Server server, PlayerDef pattern)
    : stage_(std::move(stage)), server_(std::move(server)), pattern_(std::move(pattern)) {}

Position Match::nextSpot() {
    const int count = std::clamp(2 * static_cast<int>(diedAt_.size()), 8, kSpots);
    const int spot = spots_++ % count;
    const double radius = kSpotSpacing * std::sqrt(spot + 0.5);
    const Position centre = pattern_.actor.at;
    return {centre.x + radius * std::cos(spot * kGoldenAngle), centre.y,
            centre.z + radius * std::sin(spot * kGoldenAngle)};
}

Result<ClientId> Match::admit() {
    PlayerDef player = pattern_;
    do {
        player.actor.key = "player" + std::to_string(++admitted_);
    } while (world().find(player.actor.key));
    player.actor.at = nextSpot();
    Result<ClientId> client = server_.connect(player);
    if (client) diedAt_[*client] = INFINITY;
    return client;
}

Status Match::tend(ClientId client, double& diedAt) {
    const ActorId actor = server_.actorOf(client);
    const Result<ActorState> state = world().state(actor);
    if (!state) return {};
    const ActorDef& full = pattern_.actor;
    if (state->stamina && full.stamina && *state->stamina < *full.stamina) {
        const double gain =
            std::min(*full.stamina - *state->stamina, kStaminaASecond * kSecondsBetweenTending);
        if (Status status = world().restoreStamina(actor, gain); !status) return status;
    }
    diedAt = state->dead ? std::min(diedAt, world().now()) : INFINITY;
    if (world().now() - diedAt < kSecondsDead || full.health.value_or(0) <= 0) return {};
    const Status moved = world().teleport(actor, nextSpot());
    return moved ? world().revive(actor, full.health.value_or(0)) : moved;
}

Status Match::step(double seconds) {
    if (world().now() - tendedAt_ >= kSecondsBetweenTending) {
        tendedAt_ = world().now();
        for (auto& [client, diedAt] : diedAt_) {
            if (Status status = tend(client, diedAt); !status) return status;
        }
    }
    Status stepped = server_.step(seconds);
    for (const Notice& notice : server_.notices()) {
        if (notice.kind == Notice::Kind::dropped) diedAt_.erase(notice.client);
    }
    return stepped;
}

}  // namespace riposte::bots
