#include <cfloat>
#include <cmath>

#include "net/wire/messages.h"

namespace riposte::net {
namespace {

using namespace detail;

constexpr std::int64_t kMostGrains = kHuge / kGrain / 8;
constexpr std::int64_t kMostSteps = std::int64_t{1} << 53;
constexpr std::int64_t kMostListed = 1 << 20;
constexpr std::int64_t kLongestText = 1 << 16;
constexpr double kMostAmount = 1e300;
/// Steps to the unit, for what only effects are made from.
constexpr double kPerMetre = 1024, kPerSpeed = 64, kPerUnit = 127;

template <class Io>
class Grammar {
public:
    template <class T>
    using Of = Subject<Io, T>;

    Grammar(Io& io, const Catalog& catalog, const std::vector<std::string_view>& words)
        : io_(io), catalog_(catalog), words_(words) {}

    void transfer(Of<Hello> hello) { fixed(io_, hello.fingerprint, 64); }

    void transfer(Of<Orders> orders) {
        transfer(orders.actor);
        std::int64_t last = 0;
        list(io_, orders.commands, kMostListed, [&](auto& command) {
            std::int64_t later = command.time / kGrain - last;
            whole(io_, later, kMostGrains - last);
            last += later;
            if constexpr (Io::kReads) command.time = last * kGrain;
            transfer(command);
        });
    }

    void transfer(Of<Welcome> welcome) {
        blob(io_, welcome.settings);
        whole(io_, welcome.interval, toTicks(1));
        flag(io_, welcome.rewinds);
        transfer(welcome.actor);
        real(io_, welcome.rights.maxSpeed, 0, kFastest);
        real(io_, welcome.rights.maxJump, 0, kFastest);
        list(io_, welcome.rights.actions, kMostListed, [&](auto& action) { word(action); });
    }

    void transfer(Of<Update> update) {
        blob(io_, update.frame);
        blob(io_, update.ownState);
        whole(io_, update.obeyed, kHuge);
        list(io_, update.events, kMostListed, [&](auto& own) {
            whole(io_, own.first, kMostListed);
            transfer(own.second);
        });
        list(io_, update.refusals, kMostListed, [&](auto& refusal) {
            keyword(io_, refusal.cause, Cause::lungeTarget);
            blob(io_, refusal.message, kLongestText);
        });
    }

    void transfer(Of<Frame> frame) {
        whole(io_, frame.time, toTicks(kLongestTime));
        now_ = frame.time / kGrain;
        list(io_, frame.changes, kMostListed, [&](auto& change) { transfer(change); });
        list(io_, frame.raised, kHuge, [&](auto& piece) { transfer(piece); });
        list(io_, frame.razed, kHuge, [&](auto& serial) { whole(io_, serial, UINT32_MAX); });
        list(io_, frame.events, kMostListed, [&](auto& event) { transfer(event); });
    }

private:
    void word(Of<std::string> text, std::int64_t longest = kLongestText) {
        auto index =
            static_cast<std::size_t>(std::ranges::lower_bound(words_, text) - words_.begin());
        if (!present(io_, index < words_.size() && words_[index] == text)) {
            blob(io_, text, longest);
            return;
        }
        fixed(io_, index, static_cast<int>(std::bit_width(words_.size())));
        if constexpr (Io::kReads) {
            if (io_.require(index < words_.size())) text = words_[index];
        }
    }

    void word(Of<std::string_view> text, Of<KeptEvent> keeper) {
        if (!present(io_, !text.empty())) return;
        std::string copy(text);
        word(copy);
        if constexpr (Io::kReads) text = keeper.keep(copy);
    }

    void transfer(Of<ActorId> id) {
        if (!present(io_, id.generation != 0)) return;
        whole(io_, id.index, UINT32_MAX);
        whole(io_, id.generation, UINT32_MAX);
    }

    template <class Triple>
    void exact(Triple& v) {
        for (auto* part : {&v.x, &v.y, &v.z}) real(io_, *part);
    }

    template <class Triple>
    void rough(Triple& v, double steps) {
        for (auto* part : {&v.x, &v.y, &v.z}) {
            constexpr auto kMost = static_cast<double>(kMostSteps);
            std::int64_t count = std::llround(std::clamp(*part * steps, -kMost, kMost));
            integer(io_, count, kMostSteps);
            if constexpr (Io::kReads)
                *part = static_cast<decltype(v.x)>(static_cast<double>(count) / steps);
        }
    }

    /// The server checks its values, so that it can say what is wrong with them.
    void transfer(Of<Command> command) {
        using Kind = Command::Kind;
        keyword(io_, command.kind, Kind::unlock);
        switch (command.kind) {
            case Kind::velocity: exact(command.velocity); break;
            case Kind::aim:
                real(io_, command.yaw);
                real(io_, command.pitch);
                break;
            case Kind::viewDelay:
            case Kind::jump: real(io_, command.amount); break;
            case Kind::press:
            case Kind::release:
            case Kind::start: word(command.name, kLongestName); break;
            case Kind::lungeAt: transfer(command.target); break;
            case Kind::lock:
                word(command.name, kLongestName);
                optional(io_, command.query, [&](auto& query) { transfer(query); });
                optional(io_, command.start, [&](auto& start) { exact(start); });
                optional(io_, command.end, [&](auto& end) { exact(end); });
                list(io_, command.ignore, kMostListed, [&](auto& id) { transfer(id); });
                break;
            case Kind::switchTarget: keyword(io_, command.side, Side::right); break;
            case Kind::nextLockPoint:
            case Kind::unlock: break;
        }
    }

    void transfer(Of<TargetingDef> query) {
        keyword(io_, query.shape.kind, ShapeKind::box);
        for (auto* number : {&query.shape.radius, &query.shape.halfHeight, &query.range,
                             &query.angleWeight, &query.shape.rotation.w})
            real(io_, *number);
        exact(query.shape.halfSize);
        exact(query.shape.rotation);
        word(query.tag, kLongestName);
        list(io_, query.layers, kMostListed, [&](auto& layer) { word(layer, kLongestName); });
        flag(io_, query.sight);
        optional(io_, query.loseRange, [&](auto& range) { real(io_, range); });
        real(io_, query.loseHidden);
    }

    void transfer(Of<Sample> sample) {
        for (auto& part : sample.parts) integer(io_, part, kMostSteps);
    }

    void transfer(Of<Identity> identity) {
        whole(io_, identity.generation, UINT32_MAX);
        blob(io_, identity.key, 63);
        whole(io_, identity.rig, std::ssize(catalog_.rigs) - 1);
        real(io_, identity.scale, 0.0009, 1000);
        optional(io_, identity.team,
                 [&](auto& team) { integer(io_, team, std::int64_t{1} << 31); });
        flag(io_, identity.prop);
        flag(io_, identity.solid);
        word(identity.layer);
        whole(io_, identity.idlePhase, toTicks(kLongestAction));
        io_.require(identity.generation != 0 && !identity.key.empty());
    }

    void rate(Of<float> value) { real(io_, value, 0, 1e18); }

    void transfer(Of<Guise::Play> play) {
        whole(io_, play.clip, kMostListed);
        if (play.clip == 0) return;
        whole(io_, play.position, kMostGrains);
        rate(play.rate);
        flag(io_, play.followsAim);
    }

    void transfer(Of<Guise::Guard> guard) {
        flag(io_, guard.parries);
        real(io_, guard.arc, 0, 360);
        real(io_, guard.absorb, 0, 1);
        if (!present(io_, guard.weapon != kNone)) return;
        whole(io_, guard.weapon, std::ssize(catalog_.weapons) - 1);
        if (io_.ok())
            whole(io_, guard.row, std::ssize(catalog_.weapons[guard.weapon].hitboxes) - 1);
        word(guard.slot);
    }

    void transfer(Of<Guise> guise) {
        std::int64_t ago = now_ - guise.since;
        whole(io_, ago, now_);
        if constexpr (Io::kReads) guise.since = now_ - ago;
        transfer(guise.playing);
        whole(io_, guise.fadeLength, kMostGrains);
        if (guise.fadeLength > 0) {
            transfer(guise.fading);
            whole(io_, guise.faded, guise.fadeLength);
            rate(guise.fadeRate);
        }
        flag(io_, guise.invulnerable);
        list(io_, guise.guards, 4, [&](auto& guard) { transfer(guard); });
        if (present(io_, guise.hurtboxesOff != 0)) fixed(io_, guise.hurtboxesOff, 64);
    }

    void transfer(Of<Change> change) {
        if (present(io_, change.surprise.parts != Sample().parts)) transfer(change.surprise);
        const bool more = change.leaves || change.enters || change.jumps || change.vitals ||
                          change.outfit || change.tags || change.action || !change.guises.empty();
        if (!present(io_, more)) return;
        flag(io_, change.leaves);
        optional(io_, change.enters, [&](auto& identity) {
            transfer(identity);
            transfer(change.step);
        });
        flag(io_, change.jumps);
        optional(io_, change.vitals, [&](auto& vitals) {
            optional(io_, vitals.health, [&](auto& health) { real(io_, health, 0, kMostAmount); });
            real(io_, vitals.shield, 0, kMostAmount);
        });
        optional(io_, change.outfit, [&](auto& outfit) {
            word(outfit.stance);
            list(io_, outfit.weapons, kMostListed, [&](auto& held) {
                word(held.first);
                word(held.second);
            });
        });
        optional(io_, change.tags,
                 [&](auto& tags) { list(io_, tags, kMostListed, [&](auto& tag) { word(tag); }); });
        optional(io_, change.action, [&](auto& action) { word(action); });
        list(io_, change.guises, kMostListed, [&](auto& guise) { transfer(guise); });
    }

    void transfer(Of<Piece> piece) {
        whole(io_, piece.serial, UINT32_MAX);
        exact(piece.def.at);
        real(io_, piece.def.yaw);
        exact(piece.def.size);
        word(piece.def.mesh);
        real(io_, piece.def.scale);
        word(piece.def.surface);
    }

    void transferData(Of<KeptEvent> event) {
        std::vector<DataEntry> entries(event.data.begin(), event.data.end());
        list(io_, entries, kMostListed, [&](DataEntry& entry) {
            word(entry.key, event);
            std::size_t type = entry.value.index();
            whole(io_, type, 2);
            if (Io::kReads && type == 1) entry.value = false;
            if (Io::kReads && type == 2) entry.value = std::string_view();
            if (auto* number = std::get_if<double>(&entry.value))
                real(io_, *number, -DBL_MAX, DBL_MAX);
            if (auto* truth = std::get_if<bool>(&entry.value)) flag(io_, *truth);
            if (auto* text = std::get_if<std::string_view>(&entry.value)) word(*text, event);
        });
        if constexpr (Io::kReads) event.keepData(std::move(entries));
    }

    void transfer(Of<KeptEvent> event) {
        keyword(io_, event.kind, EventKind::warning);
        if (present(io_, event.reason != Reason::none)) keyword(io_, event.reason, Reason::hidden);
        std::int64_t ago = now_ - toTicks(event.t) / kGrain;
        integer(io_, ago, toTicks(kLongestTime) / kGrain);
        if constexpr (Io::kReads) event.t = toSeconds((now_ - ago) * kGrain);
        transfer(event.actor);
        transfer(event.target);
        for (const auto field : kEventTexts) word(event.*field, event);
        if (present(io_, event.point != Position{})) rough(event.point, kPerMetre);
        if (event.kind == EventKind::lunge) {
            real(io_, event.speed, 0, 2 * kFastest);
            for (auto* part : {&event.direction.x, &event.direction.y, &event.direction.z})
                real(io_, *part, -1.001, 1.001);
        }
        if (!present(io_, event.swing != 0)) return;
        whole(io_, event.swing, UINT32_MAX);
        whole(io_, event.group, INT32_MAX);
        whole(io_, event.rank, INT32_MAX);
        flag(io_, event.final);
        flag(io_, event.backstab);
        rough(event.normal, kPerUnit);
        rough(event.velocity, kPerSpeed);
        rough(event.launch, kPerSpeed);
        for (auto* number : {&event.damage, &event.hitStop, &event.held})
            real(io_, *number, 0, kMostAmount);
        transferData(event);
    }

    Io& io_;
    const Catalog& catalog_;
    const std::vector<std::string_view>& words_;
    std::int64_t now_ = 0;  ///< The frame's time, in grains.
};

}  // namespace

Codec::Codec(const Catalog& catalog) : catalog_(&catalog), words_{{}} {
    const auto addNames = [&](const auto& items) {
        for (const auto& item : items) words_.emplace_back(item.name);
    };
    for (NameId id = 0; id < catalog.names.size(); ++id) words_.push_back(catalog.names[id]);
    addNames(catalog.actions);
    addNames(catalog.weapons);
    addNames(catalog.targeting);
    addNames(catalog.shakes);
    addNames(catalog.meshes);
    for (const Rig& rig : catalog.rigs) {
        addNames(rig.hurtboxes);
        for (const HurtboxDef& hurtbox : rig.hurtboxes) words_.emplace_back(hurtbox.capsule.bone);
    }
    std::ranges::sort(words_);
    words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
}

template <class Message>
Bytes Codec::write(const Message& message) const {
    BitWriter io;
    Grammar(io, *catalog_, words_).transfer(message);
    return std::move(io.bytes);
}

template <class Message>
bool Codec::read(const Bytes& bytes, Message& message) const {
    BitReader io(bytes);
    Grammar(io, *catalog_, words_).transfer(message);
    return io.finished();
}

template Bytes Codec::write(const Hello&) const;
template Bytes Codec::write(const Orders&) const;
template Bytes Codec::write(const Welcome&) const;
template Bytes Codec::write(const Update&) const;
template Bytes Codec::write(const Frame&) const;
template bool Codec::read(const Bytes&, Hello&) const;
template bool Codec::read(const Bytes&, Orders&) const;
template bool Codec::read(const Bytes&, Welcome&) const;
template bool Codec::read(const Bytes&, Update&) const;
template bool Codec::read(const Bytes&, Frame&) const;

}  // namespace riposte::net
