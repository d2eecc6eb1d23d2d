#include "lists.h"

#include <new>

namespace riposte::c {
namespace {

rp_data_entry entryOf(const DataEntry& entry, Shelf& shelf) {
    rp_data_entry out{.key = shelf.text(entry.key), .text = ""};
    if (const auto* number = std::get_if<double>(&entry.value)) {
        out.number = *number;
    } else if (const auto* flag = std::get_if<bool>(&entry.value)) {
        out.kind = RP_DATA_FLAG;
        out.flag = *flag;
    } else {
        out.kind = RP_DATA_TEXT;
        out.text = shelf.text(std::get<std::string_view>(entry.value));
    }
    return out;
}

rp_standing standingOf(Standing standing) {
    switch (standing) {
        case Standing::predicted: return RP_STANDING_PREDICTED;
        case Standing::confirmed: return RP_STANDING_CONFIRMED;
        case Standing::rejected: return RP_STANDING_REJECTED;
        case Standing::reported: break;
    }
    return RP_STANDING_REPORTED;
}

rp_lunge_version versionOf(const std::optional<LungeComparison::Version>& side, Shelf& shelf) {
    if (!side) return {.target_key = ""};
    return {side->t, twin(side->from), twin(side->to), twin(side->lunge), shelf.text(side->target)};
}

}  // namespace

Shelf::~Shelf() {
    if (block_) allocator_->release(block_, capacity_);
}

void Shelf::grow(Allocator& allocator) {
    const std::size_t capacity = std::bit_ceil(used_ | 1024U);
    auto* block = static_cast<std::byte*>(allocator.allocate(capacity));
    if (!block) throw std::bad_alloc();
    if (block_) allocator_->release(block_, capacity_);
    allocator_ = &allocator;
    block_ = block;
    capacity_ = capacity;
    used_ = 0;
}

std::byte* Shelf::take(std::size_t bytes, std::size_t alignment) {
    const std::size_t start = (used_ + alignment - 1) / alignment * alignment;
    used_ = start + bytes;
    return block_ && used_ <= capacity_ ? block_ + start : nullptr;
}

const void* Shelf::copy(const void* from, std::size_t bytes) {
    std::byte* room = take(bytes, 1);
    if (room && bytes > 0) std::memcpy(room, from, bytes);
    return room;
}

const char* Shelf::text(std::string_view text) {
    if (text.empty()) return "";
    auto* room = reinterpret_cast<char*>(take(text.size() + 1, 1));
    if (room) room[text.copy(room, text.size())] = '\0';
    return room;
}

const char* Names::keep(std::string_view name) {
    const auto kept = names_.find(name);
    return (kept != names_.end() ? kept : names_.emplace(name).first)->c_str();
}

rp_event exported(const Event& event, Shelf& shelf) {
    return {.kind = static_cast<rp_event_kind>(event.kind),
            .reason = static_cast<rp_reason>(event.reason),
            .t = event.t,
            .actor = twin(event.actor),
            .target = twin(event.target),
            .actor_key = shelf.text(event.actorKey),
            .target_key = shelf.text(event.targetKey),
            .action = shelf.text(event.action),
            .swing = event.swing,
            .group = event.group,
            .rank = event.rank,
            .final = event.final,
            .backstab = event.backstab,
            .weapon = shelf.text(event.weapon),
            .slot = shelf.text(event.slot),
            .hitboxes = shelf.text(event.hitboxes),
            .profile = shelf.text(event.profile),
            .damage_row = shelf.text(event.damageRow),
            .hurtbox = shelf.text(event.hurtbox),
            .bone = shelf.text(event.bone),
            .surface = shelf.text(event.surface),
            .point = twin(event.point),
            .normal = twin(event.normal),
            .velocity = twin(event.velocity),
            .damage = event.damage,
            .hit_stop = event.hitStop,
            .held = event.held,
            .launch = twin(event.launch),
            .speed = event.speed,
            .direction = twin(event.direction),
            .data = shelf.items<rp_data_entry>(
                event.data, sizeof(rp_data_entry),
                [&](const DataEntry& entry) { return entryOf(entry, shelf); }),
            .data_count = event.data.size(),
            .shake = shelf.text(event.shake),
            .message = shelf.text(event.message)};
}

rp_event exported(const NetEvent& news, Shelf& shelf) {
    rp_event event = exported(news.event, shelf);
    event.standing = standingOf(news.standing);
    event.overtaken = news.overtaken;
    event.prediction = news.prediction;
    return event;
}

rp_debug_shape exported(const DebugShape& shape, Shelf& /*shelf*/) {
    return {.role = static_cast<rp_debug_role>(shape.role),
            .actor = twin(shape.actor),
            .radius = shape.radius,
            .a = twin(shape.a),
            .b = twin(shape.b),
            .color = shape.color,
            .t = shape.t,
            .seconds = shape.seconds};
}

rp_explanation exported(const Explanation& explanation, Shelf& shelf) {
    const Explanation& e = explanation;
    return {.actor = twin(e.actor),
            .target = twin(e.target),
            .actor_key = shelf.text(e.actorKey),
            .target_key = shelf.text(e.targetKey),
            .action = shelf.text(e.action),
            .swing = e.swing,
            .outcome = static_cast<rp_outcome>(e.outcome),
            .cause = shelf.text(e.cause),
            .t = e.t,
            .gap = e.gap,
            .shape = e.shape,
            .hitboxes = shelf.text(e.hitboxes),
            .hurtbox = shelf.text(e.hurtbox),
            .point = twin(e.point),
            .hitbox_point = twin(e.hitboxPoint),
            .action_time = e.actionTime,
            .frame = e.frame,
            .window_from = e.windowFrom,
            .window_to = e.windowTo};
}

rp_notice exported(const Notice& notice, Shelf& shelf) {
    return {static_cast<rp_notice_kind>(notice.kind), twin(notice.client),
            static_cast<rp_cause>(notice.cause), shelf.text(notice.message)};
}

rp_datagram exported(const Datagram& datagram, Shelf& shelf) {
    const void* bytes = shelf.copy(datagram.bytes.data(), datagram.bytes.size());
    return {twin(datagram.client), static_cast<const std::uint8_t*>(bytes), datagram.bytes.size()};
}

rp_lunge_comparison exported(const LungeComparison& comparison, Shelf& shelf) {
    return {comparison.client.has_value(), versionOf(comparison.client, shelf),
            comparison.server.has_value(), versionOf(comparison.server, shelf),
            shelf.text(comparison.describe())};
}

rp_actor_state exported(const ActorState& state, Names& names) {
    rp_actor_state out{.rig = names.keep(state.rig),
                       .action = names.keep(state.action),
                       .stance = names.keep(state.stance),
                       .user_data = state.userData,
                       .at = twin(state.at),
                       .velocity = twin(state.velocity),
                       .open_windows = state.openWindows,
                       .yaw = state.yaw,
                       .aim_yaw = state.aimYaw,
                       .pitch = state.pitch,
                       .dead = state.dead,
                       .airborne = state.airborne,
                       .frozen = state.frozen,
                       .has_health = state.health.has_value(),
                       .health = state.health.value_or(0),
                       .shield = state.shield,
                       .has_stamina = state.stamina.has_value(),
                       .stamina = state.stamina.value_or(0),
                       .action_time = state.actionTime,
                       .lock_target = twin(state.lockTarget)};
    state.key.copy(out.key, sizeof out.key - 1);
    return out;
}

rp_sighting exported(const Sighting& sighting, Names& names) {
    return {.time = sighting.time,
            .at = twin(sighting.at),
            .yaw = sighting.yaw,
            .pitch = sighting.pitch,
            .clip = names.keep(sighting.clip),
            .clip_time = sighting.clipTime,
            .action = names.keep(sighting.action)};
}

rp_link_stats exported(const LinkStats& stats) {
    return {stats.roundTrip, stats.viewDelay, stats.bytesSent, stats.bytesReceived,
            stats.datagramsSent};
}

}  // namespace riposte::c
