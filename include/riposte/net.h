// Multiplayer as bytes in and bytes out, for any transport: the library riposte::net.
// Datagrams may be lost, repeated or reordered. docs/network.md has the model and its limits.
#pragma once

#include <memory>

#include "riposte/world.h"

namespace riposte {

namespace net {
class Authority;
class Replica;
}  // namespace net

/// Bytes. Neither side sends more in one datagram, or accepts more.
inline constexpr std::size_t kLargestDatagram = 1200;

/// A connection to one Server. Zero is none, and no number is used twice.
struct ClientId {
    std::uint32_t serial = 0;
    explicit operator bool() const { return serial != 0; }
    friend auto operator<=>(const ClientId&, const ClientId&) = default;
};

/// Why a request was refused or a connection ended.
enum class Cause {
    none,
    // These end the connection.
    closed,     ///< By the game, on either side.
    timeout,    ///< Nothing came, or nothing was acknowledged, for too long.
    version,    ///< The two sides speak different protocols.
    library,    ///< The two sides have different combat data.
    malformed,  ///< Bytes that no honest peer sends.
    tooLarge,
    flood,
    // These refuse one request. A client that earns many is dropped for `flood`.
    notYours,     ///< It names another actor.
    badValue,     ///< NaN, out of range, or a name that the library lacks.
    tooFast,      ///< Over PlayerDef::maxSpeed or maxJump.
    tooEarly,     ///< Its time is far in the future.
    notAllowed,   ///< An action that is not in PlayerDef::actions, or a query without sight.
    limits,       ///< A query outside the library's `[limits]`.
    lungeTarget,  ///< One that the lunge could not have found. It gets the plain slide.
};

/// The spelling in logs: "too_fast".
std::string_view nameOf(Cause cause);

/// What has happened to a connection. Rules of the fight (cooldown, stamina, tags) give the
/// world's own `refused` events instead.
struct Notice {
    enum class Kind { joined, refused, dropped };
    Kind kind = Kind::joined;
    ClientId client;  ///< None on a Client.
    Cause cause = Cause::none;
    std::string message;  ///< One line. Any text of the peer's in it is quoted and escaped.
};

struct Datagram {
    ClientId client;  ///< Whom it is for. None on a Client.
    std::span<const std::byte> bytes;
};

struct LinkStats {
    double roundTrip = 0;  ///< Seconds, smoothed.
    double viewDelay = 0;  ///< Seconds that the player's swings are rewound by.
    std::uint64_t bytesSent = 0;
    std::uint64_t bytesReceived = 0;
    std::uint64_t datagramsSent = 0;
};

/// A client's actor, and what the client may do with it.
struct PlayerDef {
    ActorDef actor;  ///< Its `movement` is always `walking`.
    float maxSpeed = 8;
    float maxJump = 8;
    /// What Client::start may name. Client::press reaches only what the moveset gives.
    std::vector<std::string> actions;
};

struct ServerDef {
    double snapshotRate = 20;  ///< A second, 5 to 120. Each falls on a mark.
    bool rewind = true;        ///< False judges every swing against the present.
    double timeout = 10;       ///< Seconds.
    int maxClients = 256;
};

/// The one authority. The game keeps its World, and may spawn, hurt or teleport in it as usual,
/// but steps it only through the Server. The world needs a fixed beat, plays clips, and must
/// neither move nor be restored while the Server lives.
class Server {
public:
    static Result<Server> create(World& world, const ServerDef& def = {});
    Server(Server&& other) noexcept;
    Server& operator=(Server&& other) noexcept;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Removes the clients' actors.
    ~Server();

    /// For a peer that the transport has let in. Its actor is spawned once it has shown the right
    /// protocol and combat data, which gives a `joined` Notice.
    Result<ClientId> connect(const PlayerDef& player);
    /// Removes its actor and all that is kept for it, and tells it `why` in the next datagrams.
    void disconnect(ClientId client, std::string_view why = {});
    /// Any bytes at all. Those for a client that is gone are ignored.
    void receive(ClientId client, std::span<const std::byte> datagram);
    /// Steps the world, whose events() can then be read. Connections run on the world's clock, so
    /// steps of 0 do not keep them alive.
    Status step(double seconds);

    /// To send. They and the notices last until the next step.
    [[nodiscard]] std::span<const Datagram> outgoing() const;
    /// Since the step before the last. Each client gets exactly one `dropped`; close its transport
    /// after sending that step's datagrams.
    [[nodiscard]] std::span<const Notice> notices() const;

    /// Null until it has joined, and after it is dropped.
    [[nodiscard]] ActorId actorOf(ClientId client) const;
    Result<LinkStats> stats(ClientId client) const;

private:
    explicit Server(std::unique_ptr<net::Authority> authority);
    std::unique_ptr<net::Authority> authority_;
};

/// Where an event stands. Play effects for `predicted` and `reported`, and each plays once.
enum class Standing {
    predicted,  ///< The client's own guess. Exactly one of the next two follows.
    confirmed,  ///< The server's version of a prediction.
    rejected,   ///< A prediction again, which did not happen.
    reported,   ///< The server's, and not predicted.
};

struct NetEvent {
    Standing standing = Standing::reported;
    std::uint64_t prediction = 0;  ///< Ties a prediction to its outcome. 0 for `reported`.
    /// A rejected blow that no rewind could save: before the news could arrive, its attacker had
    /// been interrupted or killed, or its target killed.
    bool overtaken = false;
    /// Its text lasts until the next step. `lunge` and `died` have the actor's place as `point`.
    Event event;
};

/// How to draw an actor now. World::readPose gives its bones at `time`.
struct Sighting {
    double time = 0;
    Position at;
    double yaw = 0;
    double pitch = 0;
    std::string_view clip;  ///< Empty: the rest pose.
    double clipTime = 0;
    /// The newest that is known, and so a little ahead of the rest for another's actor.
    std::string_view action;
};

struct ClientDef {
    double timeout = 10;  ///< Seconds.
    /// Keeps both sides' versions of each lunge for Client::lunges.
    bool debugLunges = false;
};

/// One lunge, as the client predicted it and as the server ran it. Either may be missing.
struct LungeComparison {
    struct Version {
        double t = 0;
        Position from;
        Position to;  ///< Where the slide ends if nothing stops it.
        Lunge lunge;
        std::string target;  ///< Its key, or empty.
    };
    std::optional<Version> client;
    std::optional<Version> server;

    /// One line for a log.
    [[nodiscard]] std::string describe() const;
    /// The client's slide in cyan and the server's in orange, each a line with a ball at its end.
    [[nodiscard]] std::vector<DebugShape> shapes() const;
};

/// One player. Its own actor runs ahead of the server, and the others are drawn behind it.
class Client {
public:
    enum class State { joining, playing, closed };

    static Result<Client> create(const Library& library, const ClientDef& def = {});
    Client(Client&& other) noexcept;
    Client& operator=(Client&& other) noexcept;
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// Any bytes at all. They take effect in the next step.
    void receive(std::span<const std::byte> datagram);
    Status step(double seconds);
    /// Says goodbye in the next step's datagrams.
    void disconnect();

    /// These last until the next step.
    [[nodiscard]] std::span<const Datagram> outgoing() const;
    [[nodiscard]] std::span<const Notice> notices() const;
    [[nodiscard]] std::span<const NetEvent> events() const;
    /// With ClientDef::debugLunges: those that the last step settled.
    [[nodiscard]] std::span<const LungeComparison> lunges() const;

    [[nodiscard]] State state() const;
    [[nodiscard]] LinkStats stats() const;
    /// Its own. Null unless it is playing, and once the server's game has removed it.
    [[nodiscard]] ActorId actor() const;
    /// To ask about health, tags and poses, with the server's handles. The own actor is as
    /// predicted, and the others as last heard of; health is only ever the server's.
    [[nodiscard]] const World& world() const;
    Result<Sighting> see(ActorId actor) const;

    // Requests, as World's. Each acts on the client at once. It fails unless the client has an
    // actor, or if the server would refuse it; but too fast a velocity is only shortened.

    Status setVelocity(Vec3 velocity);
    Status aim(double yaw, double pitch);
    Status jump(float speed);
    Status press(std::string_view input);
    Status release(std::string_view input);
    Status start(std::string_view action);
    Status lock(std::string_view targeting, const QueryOptions& options = {});
    Status lock(const TargetingDef& def, const QueryOptions& options = {});
    Status switchTarget(Side side);
    Status nextLockPoint();
    Status unlock();

private:
    explicit Client(std::unique_ptr<net::Replica> replica);
    std::unique_ptr<net::Replica> replica_;
};

}  // namespace riposte
