// The least game that a Server needs: a scene to fight in, places to start, and a way back to life.
#pragma once

#include <memory>

#include "riposte/net.h"
#include "scenes/stage.h"

namespace riposte::bots {

class Match {
public:
    /// The actor named "player" is not spawned: each client gets a copy. Without one, they get a
    /// copy of the first actor, who stays in the scene.
    static Result<Match> create(const Scene& scene, const ServerDef& def);

    Server& server() { return server_; }
    World& world() { return stage_->world; }

    Result<ClientId> admit();
    /// Server::step, after giving back stamina and reviving those who have lain dead a while.
    Status step(double seconds);

private:
    Match(std::unique_ptr<scenes::Stage> stage, Server server, PlayerDef pattern);
    Position nextSpot();
    Status tend(ClientId client, double& diedAt);

    std::unique_ptr<scenes::Stage> stage_;
    Server server_;
    PlayerDef pattern_;
    std::map<ClientId, double> diedAt_;  ///< Infinite for the living.
    int admitted_ = 0;
    int spots_ = 0;
    double tendedAt_ = 0;
};

}  // namespace riposte::bots
