#include "bots/bots.h"

#include <algorithm>
#include <numbers>

namespace riposte::bots {
namespace {

constexpr double kRunSpeed = 4.5;   // m/s.
constexpr double kCircleSpeed = 3;  // m/s.
// Metres between two fighters.
constexpr double kLikedDistance = 1.4;
constexpr double kSwingDistance = 1.8;
constexpr double kLungeDistance = 3.5;

double distanceBetween(Position a, Position b) { return std::hypot(a.x - b.x, a.z - b.z); }

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
    predicted += other.predicted;
    confirmed += other.confirmed;
    rejected += other.rejected;
    overtaken += other.overtaken;
    unpredicted += other.unpredicted;
    return *this;
}

Repertoire::Repertoire(const Library& library) {
    const CombatDef& def = library.def();
    const auto isDamage = [](const WindowDef& window) { return window.kind == WindowKind::damage; };
    for (const auto& [name, weapon] : def.weapons) {
        for (const auto& [stance, moves] : weapon.moveset) {
            for (const auto& [input, move] : moves) {
                const auto action = def.actions.find(move);
                if (action != def.actions.end() &&
                    std::ranges::any_of(action->second.windows, isDamage))
                    (action->second.lunge ? lunging : close).push_back(input);
            }
        }
    }
}

Bot::Bot(std::uint32_t seed, Repertoire repertoire)
    : dice_(seed), repertoire_(std::move(repertoire)) {}

void Bot::chooseFoe(const Client& client, Position at) {
    untilChoice_ = dice_.between(0.3, 0.6);
    foe_ = {};
    double nearest = INFINITY;
    for (const ActorId other : client.world().actors()) {
        const Result<Sighting> seen = client.see(other);
        if (other == client.actor() || !seen || client.world().state(other)->dead) continue;
        if (const double distance = distanceBetween(at, seen->at); distance < nearest) {
            nearest = distance;
            foe_ = other;
        }
    }
}

void Bot::attack(Client& client, double distance) {
    const bool near = distance < kSwingDistance && !repertoire_.close.empty();
    const std::vector<std::string>& inputs = near ? repertoire_.close : repertoire_.lunging;
    if (distance > kLungeDistance || inputs.empty()) return;
    const std::string& input =
        inputs[static_cast<std::size_t>(dice_.between(0, static_cast<double>(inputs.size())))];
    client.press(input);
    client.release(input);
    untilAttack_ = dice_.between(1, 2.2);
}

void Bot::think(Client& client, double dt, bool resting) {
    const Result<ActorState> self = client.world().state(client.actor());
    if (!self) return;
    untilChoice_ -= dt;
    untilTurn_ -= dt;
    untilAttack_ -= dt;
    if (untilChoice_ <= 0 && self->action.empty()) chooseFoe(client, self->at);
    if (untilTurn_ <= 0) {
        untilTurn_ = dice_.between(0.3, 1.1);
        side_ = -side_;
    }
    const Result<Sighting> foe = client.see(foe_);
    if (!foe || self->dead) {
        if (self->velocity != Vec3{}) client.setVelocity({});
        return;
    }
    const double distance = distanceBetween(self->at, foe->at);
    const double heading = std::atan2(foe->at.x - self->at.x, foe->at.z - self->at.z);
    const double ahead = std::clamp(4 * (distance - kLikedDistance), -kCircleSpeed, kRunSpeed);
    const double aside = side_ * kCircleSpeed;
    const double sin = std::sin(heading), cos = std::cos(heading);
    client.aim(heading * 180 / std::numbers::pi, 0);
    client.setVelocity({static_cast<float>(ahead * sin + aside * cos), 0,
                        static_cast<float>(ahead * cos - aside * sin)});
    if (untilAttack_ <= 0 && !resting && self->action.empty()) attack(client, distance);
}

void Bot::watch(const Client& client) {
    for (const NetEvent& news : client.events()) {
        if (news.event.kind != EventKind::hit) continue;
        tally_.predicted += news.standing == Standing::predicted ? 1 : 0;
        tally_.confirmed += news.standing == Standing::confirmed ? 1 : 0;
        tally_.rejected += news.standing == Standing::rejected ? 1 : 0;
        tally_.overtaken += news.overtaken ? 1 : 0;
        tally_.unpredicted +=
            news.standing == Standing::reported && news.event.actor == client.actor() ? 1 : 0;
    }
}

}  // namespace riposte::bots
