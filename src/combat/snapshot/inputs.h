// The host's calls that are still waiting for their time.
#pragma once

#include "combat/snapshot/actor.h"

namespace riposte::detail::snapshot {

template <class Io, class Kind>
void transferOrder(Io& io, Kind& o) {
    using namespace order;
    using K = std::remove_const_t<Kind>;
    if constexpr (std::is_same_v<K, Start>) {
        transfer(io, o);
        io.require(o.action != kNone, "a request names no action");
    } else if constexpr (std::is_same_v<K, Press> || std::is_same_v<K, Release>) {
        name(io, o.input, NameKind::input);
    } else if constexpr (std::is_same_v<K, SetRate>) {
        io.number(o.rate, 0, kHighestRate);
    } else if constexpr (std::is_same_v<K, SetPlayback>) {
        duration(io, o.position);
        duration(io, o.by);
    } else if constexpr (std::is_same_v<K, Seek>) {
        duration(io, o.position);
    } else if constexpr (std::is_same_v<K, Open> || std::is_same_v<K, Close>) {
        io.number(o.serial);
    } else if constexpr (std::is_same_v<K, StopTrace>) {
        name(io, o.tag, NameKind::profile);
    } else if constexpr (std::is_same_v<K, Forget>) {
        io.number(o.swing);
        transfer(io, o.target);
    } else if constexpr (std::is_same_v<K, SetProfile>) {
        name(io, o.tag, NameKind::profile);
        profile(io, o.profile);
    } else if constexpr (std::is_same_v<K, SetMesh>) {
        name(io, o.tag, NameKind::profile);
        name(io, o.on, NameKind::slot);
    } else if constexpr (std::is_same_v<K, Equip>) {
        name(io, o.slot, NameKind::slot);
        itemOrNone(io, o.weapon, io.catalog.weapons);
    } else if constexpr (std::is_same_v<K, SetStance>) {
        name(io, o.stance, NameKind::stance);
    } else if constexpr (std::is_same_v<K, EnableHurtboxes>) {
        io.number(o.which);
        io.flag(o.enabled);
    } else if constexpr (std::is_same_v<K, SetViewDelay>) {
        viewDelay(io, o.delay);
    } else if constexpr (std::is_same_v<K, Teleport>) {
        transfer(io, o.to);
    } else if constexpr (std::is_same_v<K, SetVelocity>) {
        vector(io, o.velocity, kFastest);
    } else if constexpr (std::is_same_v<K, Aim>) {
        optional(io, o.yaw, [&](auto& yaw) { degrees(io, yaw); });
        optional(io, o.pitch, [&](auto& pitch) { degrees(io, pitch, 90); });
    } else if constexpr (std::is_same_v<K, Jump>) {
        io.number(o.speed, 0, kFastest);
    } else if constexpr (std::is_same_v<K, HoldTag>) {
        name(io, o.tag, NameKind::tag);
        io.number(o.change, -1, 1);
    } else if constexpr (std::is_same_v<K, Hurt>) {
        amount(io, o.amount);
        transfer(io, o.by);
    } else if constexpr (std::is_same_v<K, Heal> || std::is_same_v<K, RestoreStamina>) {
        amount(io, o.amount);
    } else if constexpr (std::is_same_v<K, Revive>) {
        amount(io, o.health);
    } else if constexpr (std::is_same_v<K, SetShield>) {
        amount(io, o.shield);
    } else if constexpr (std::is_same_v<K, LockOn>) {
        transfer(io, o.query);
        name(io, o.fault, NameKind::text);
    } else if constexpr (std::is_same_v<K, SwitchTarget>) {
        keyword(io, o.side, kSides);
    } else {
        static_assert(std::is_empty_v<K>, "this order's fields need a place in a snapshot");
    }
}

template <std::size_t... kKinds>
void setKind(Order& order, std::size_t kind, std::index_sequence<kKinds...> /*all*/) {
    ((kind == kKinds ? void(order.emplace<kKinds>()) : void()), ...);
}

template <class Io>
void transfer(Io& io, Subject<Io, Input> input) {
    constexpr std::size_t kKinds = std::variant_size_v<Order>;
    io.number(input.time, io.state.time, kMostTicks);
    transfer(io, input.actor);
    auto kind = static_cast<std::uint8_t>(input.order.index());
    io.number(kind, 0U, kKinds - 1);
    if constexpr (Io::kReads) setKind(input.order, kind, std::make_index_sequence<kKinds>());
    std::visit([&](auto& order) { transferOrder(io, order); }, input.order);
}

/// Inputs that share a time stand in the order of their calls, so sequence numbers are not kept.
template <class Io>
void transfer(Io& io, Subject<Io, InputQueue> queue) {
    int count = static_cast<int>(queue.waiting().size());
    io.count(count);
    if constexpr (Io::kReads) {
        for (int i = 0; i < count && io.ok(); ++i) {
            Input input{};
            transfer(io, input);
            queue.add(input.time, input.actor, input.order);
        }
    } else {
        for (const Input& input : queue.waiting()) transfer(io, input);
    }
}

}  // namespace riposte::detail::snapshot
