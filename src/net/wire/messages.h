// What the two sides say. Up go a Hello and then Orders. Down go a Welcome and then, for each
// snapshot, an Update. The channel loses and reorders none, so each can lean on the one before.
#pragma once

#include "combat/catalog/catalog.h"
#include "net/kept_event.h"
#include "net/wire/channel.h"

namespace riposte::net {

using detail::kNone;
using detail::Ticks;

/// Times on the wire are counted in these: 1/50,400 s, a whole part of every common frame.
inline constexpr Ticks kGrain = 14'000;

// Up.

struct Hello {
    std::uint64_t fingerprint = 0;
};

struct Command {
    enum class Kind {
        velocity,
        aim,
        viewDelay,
        jump,
        press,
        release,
        start,
        lungeAt,  ///< Whom the client's lunge of this time found.
        lock,
        switchTarget,
        nextLockPoint,
        unlock,
    };

    Kind kind = Kind::velocity;
    Ticks time = 0;  ///< Whole grains.
    Vec3 velocity;
    float yaw = 0, pitch = 0;
    float amount = 0;  ///< A jump's speed, or a view delay.
    std::string name;  ///< An input, an action, or a targeting of the library's.
    ActorId target;
    Side side = Side::left;
    std::optional<TargetingDef> query;
    std::optional<Position> start, end;
    std::vector<ActorId> ignore;

    /// Whether a later one of its kind makes it needless.
    [[nodiscard]] bool steers() const { return kind <= Kind::viewDelay; }
    [[nodiscard]] bool queries() const { return kind == Kind::lock || kind == Kind::switchTarget; }
};

struct Orders {
    ActorId actor;
    std::vector<Command> commands;
};

// Down.

/// An actor's place and aim at a snapshot, in whole steps.
struct Sample {
    enum Part { x, y, z, yaw, pitch, kParts };
    static constexpr double kStepsPerMetre = 256;
    static constexpr int kStepsPerTurn = 1024;  ///< Of yaw. Pitch is in degrees.

    std::array<std::int64_t, kParts> parts{};
};

/// What never changes.
struct Identity {
    std::uint32_t generation = 0;
    std::string key;
    int rig = 0;
    float scale = 1;
    std::optional<int> team;
    bool prop = false;
    bool solid = true;
    std::string layer;
    Ticks idlePhase = 0;
};

struct Vitals {
    std::optional<double> health;
    double shield = 0;
    friend bool operator==(const Vitals&, const Vitals&) = default;
};

struct Outfit {
    std::string stance;
    std::vector<std::pair<std::string, std::string>> weapons;  ///< Slot and weapon.
    friend bool operator==(const Outfit&, const Outfit&) = default;
};

/// What an actor's bones and defences do from a time on. Times are grains.
struct Guise {
    struct Play {
        int clip = 0;  ///< In Rig::clips. The idle needs no more.
        std::int64_t position = 0;
        float rate = 1;
        bool followsAim = false;
    };
    struct Guard {
        bool parries = false;
        float arc = 0;
        double absorb = 0;
        int weapon = kNone;  ///< With the next two: its own capsules.
        int row = 0;
        std::string slot;
    };

    std::int64_t since = 0;
    Play playing, fading;
    std::int64_t fadeLength = 0;  ///< 0: no blend.
    std::int64_t faded = 0;
    float fadeRate = 1;
    bool invulnerable = false;
    std::vector<Guard> guards;
    std::uint64_t hurtboxesOff = 0;
};

/// What has become of one actor's slot since the last snapshot.
struct Change {
    bool leaves = false;
    std::optional<Identity> enters;
    Sample step;  ///< For one that enters: how it has just moved.
    bool jumps = false;
    Sample surprise;  ///< Where it is, less where the same step again would have put it.
    std::optional<Vitals> vitals;
    std::optional<Outfit> outfit;
    std::optional<std::vector<std::string>> tags;
    std::optional<std::string> action;
    std::vector<Guise> guises;
};

struct Piece {
    std::uint32_t serial = 0;
    PieceDef def;
};

/// A snapshot: the same for every client.
struct Frame {
    Ticks time = 0;
    std::vector<Change> changes;  ///< By slot.
    std::vector<Piece> raised;
    std::vector<std::uint32_t> razed;
    /// An actor that is in the roster after this frame has no key here.
    std::vector<KeptEvent> events;
};

struct Welcome {
    Bytes settings;  ///< As a snapshot file has them.
    Ticks interval = 0;
    bool rewinds = true;
    ActorId actor;
    PlayerDef rights;  ///< All but its `actor`.
};

struct Update {
    Bytes frame;               ///< In the first, everyone enters.
    std::uint64_t obeyed = 0;  ///< Commands since the last update, refused ones too.
    Bytes ownState;            ///< A delta.
    /// Those for this player alone, each after this many of the frame's.
    std::vector<std::pair<std::size_t, KeptEvent>> events;
    std::vector<Fault> refusals;
};

/// Turns messages into bytes and back. The library's names travel as numbers.
class Codec {
public:
    explicit Codec(const detail::Catalog& catalog);

    template <class Message>
    [[nodiscard]] Bytes write(const Message& message) const;
    /// False if the bytes are not just such a message.
    template <class Message>
    [[nodiscard]] bool read(const Bytes& bytes, Message& message) const;

private:
    const detail::Catalog* catalog_;
    std::vector<std::string_view> words_;  ///< Sorted.
};

}  // namespace riposte::net
