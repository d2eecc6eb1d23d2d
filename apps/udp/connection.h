// The client's end: a Client that plays on a server over UDP.
#pragma once

#include "riposte/net.h"
#include "udp/host.h"
#include "udp/password.h"

namespace riposte::udp {

class Connection {
public:
    /// `password` may be null. It must outlive the handshake, and connections may share it.
    static Result<Connection> open(const Address& server, Password* password, Client client);

    /// Reads, steps the client once it has been let in, and sends. A failure is final, and its
    /// message starts with the cause: "wrong_password: the password is wrong".
    Status step(double seconds);
    /// Tells the server, and waits for no answer.
    void leave();

    [[nodiscard]] bool isPlaying() const { return client_.state() == Client::State::playing; }
    [[nodiscard]] Client& client() { return client_; }
    [[nodiscard]] const Traffic& traffic() const { return host_.traffic(); }

private:
    enum class Phase { connecting, connected, answered, admitted };

    Connection(Host host, ENetPeer& peer, Password* password, Client client);
    void handle(const ENetEvent& event);
    void answer(Bytes greeting);
    void stepClient(double seconds);
    void end(Reason reason);

    Host host_;
    ENetPeer* peer_;
    Password* password_;
    Client client_;
    Phase phase_ = Phase::connecting;
    Clock::time_point opened_ = Clock::now();
    Status failure_;
};

}  // namespace riposte::udp
