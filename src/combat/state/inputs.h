// The host's calls, checked and with their names resolved, waiting for their time.
#pragma once

#include <variant>

#include "combat/state/actor.h"

namespace riposte::detail {
namespace order {

using Start = Request;
struct Press {
    NameId input;
};
struct Release {
    NameId input;
};
struct Cancel {};
struct SetRate {
    double rate;
};
struct SetPlayback {
    Ticks position;
    Ticks by;
};
struct Seek {
    Ticks position;
};
struct Open {
    std::uint32_t serial;
};
struct Close {
    std::uint32_t serial;
};
struct StopTrace {
    NameId tag;
};
struct Forget {
    std::uint32_t swing;
    ActorId target;
};
struct SetProfile {
    NameId tag;
    int profile;
};
struct SetMesh {
    NameId tag;
    NameId on;
};
struct ClearProfiles {};
struct Equip {
    NameId slot;
    int weapon;
};
struct SetStance {
    NameId stance;
};
struct EnableHurtboxes {
    std::uint64_t which;
    bool enabled;
};
struct SetViewDelay {
    Ticks delay;
};
struct Teleport {
    Position to;
};
struct SetVelocity {
    Vec3 velocity;
};
struct Aim {
    std::optional<double> yaw, pitch;
};
struct Jump {
    float speed;
};
struct HoldTag {
    NameId tag;
    int change;
};
struct Hurt {
    double amount;
    ActorId by;
};
struct Heal {
    double amount;
};
struct Revive {
    double health;
};
struct SetShield {
    double shield;
};
struct RestoreStamina {
    double amount;
};
struct LockOn {
    Query query;
    NameId fault = kNone;  ///< Why the query is not valid.
};
struct SwitchTarget {
    Side side;
};
struct NextLockPoint {};
struct Unlock {};
struct EndSlide {};
struct Remove {};

}  // namespace order

/// Snapshots store an order's index, so new kinds go at the end.
using Order =
    std::variant<order::Start, order::Press, order::Release, order::Cancel, order::SetRate,
                 order::SetPlayback, order::Seek, order::Open, order::Close, order::StopTrace,
                 order::Forget, order::SetProfile, order::SetMesh, order::ClearProfiles,
                 order::Equip, order::SetStance, order::EnableHurtboxes, order::SetViewDelay,
                 order::Teleport, order::SetVelocity, order::Aim, order::Jump, order::HoldTag,
                 order::Hurt, order::Heal, order::Revive, order::SetShield, order::RestoreStamina,
                 order::LockOn, order::SwitchTarget, order::NextLockPoint, order::Unlock,
                 order::EndSlide, order::Remove>;

struct Input {
    Ticks time;
    std::uint64_t sequence;  ///< The order of the calls.
    ActorId actor;
    int nextOfActor;  ///< In this beat.
    Order order;
};

/// In the order that they act, once sort has been called.
class InputQueue {
public:
    explicit InputQueue(Memory& memory) : items(memory), keys_(memory) {}

    /// `order` is an Order, or one of its kinds.
    template <class Kind>
    bool add(Ticks time, ActorId actor, const Kind& order) {
        sorted_ = sorted_ && (items.empty() || items.back().time <= time);
        return items.pushMade([&] { return Input{time, added_++, actor, kNone, order}; });
    }
    void sort() {
        if (next > items.size() / 2) items.erase(0, std::exchange(next, 0));
        if (std::exchange(sorted_, true)) return;
        const std::span<Input> waiting(items.begin() + next, items.end());
        const auto keyOf = [](const Input& input) { return std::pair(input.time, input.sequence); };
        if (!keys_.resize(static_cast<int>(waiting.size()))) {
            std::ranges::sort(waiting, {}, keyOf);
            return;
        }
        for (int i = 0; i < keys_.size(); ++i) keys_[i] = {waiting[i].time, waiting[i].sequence, i};
        std::ranges::sort(keys_);
        rearrange(waiting, [this](int place) -> int& { return keys_[place].source; });
    }
    [[nodiscard]] Ticks nextTime() const { return next < items.size() ? items[next].time : kNever; }
    [[nodiscard]] std::span<const Input> waiting() const {
        return items.span().subspan(static_cast<std::size_t>(next));
    }

    Array<Input> items;
    int next = 0;  ///< Those before it have acted.

private:
    struct Key {
        Ticks time;
        std::uint64_t sequence;
        int source;
        friend auto operator<=>(const Key&, const Key&) = default;
    };

    Array<Key> keys_;
    std::uint64_t added_ = 0;
    bool sorted_ = true;
};

}  // namespace riposte::detail
