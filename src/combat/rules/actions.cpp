// Requesting, starting and ending actions.
#include "combat/rules/conduct.h"
#include "combat/rules/targeting.h"

namespace riposte::detail {

void Conduct::report(EventKind kind, int index, Reason reason) {
    if (!real_) return;
    Event& event = sim_.emit(kind, actor_, now_);
    event.action = sim_.catalog->actions[index].name;
    event.reason = reason;
}

void Conduct::warn(const std::string& message) {
    if (real_) sim_.warn(actor_, now_, message);
}

bool Conduct::mayCutIn(int wanted) const {
    return std::ranges::any_of(f_.windows, [&](const OpenWindow& open) {
        if (open.kind != WindowKind::cancel) return false;
        const Window& window = sim_.windowOf(actor_, open);
        return window.into.empty() || std::ranges::count(window.into, wanted) > 0 ||
               std::ranges::count(window.next, wanted, &Combo::action) > 0;
    });
}

Reason Conduct::refusal(int wanted) const {
    const Action& candidate = sim_.catalog->actions[wanted];
    if (f_.dead()) return Reason::dead;
    for (const NameId tag : candidate.blockedBy) {
        if (sim_.holdsTag(actor_, f_, sim_.names[tag])) return Reason::blocked;
    }
    for (const Cooldown& cooldown : f_.cooldowns) {
        if (cooldown.action == wanted && now_ < cooldown.until) return Reason::cooldown;
    }
    if (owesFollowUp() || (f_.acting() && !mayCutIn(wanted))) return Reason::busy;
    if (f_.stamina && *f_.stamina < candidate.def->cost) return Reason::stamina;
    return Reason::none;
}

int Conduct::moveFor(NameId input) const {
    const auto combo = [input](const Window& window) {
        return findIf(window.next, [input](const Combo& c) { return c.input == input; });
    };
    // An open window's `next` comes before that of one that is not.
    for (const OpenWindow& open : f_.windows) {
        if (const Combo* next = combo(sim_.windowOf(actor_, open))) return next->action;
    }
    if (f_.acting()) {
        const Combo* chosen = nullptr;
        for (const Window& window : action().windows) {
            const Combo* next = combo(window);
            if (next && window.to > f_.running.clock.at(now_)) return next->action;
            if (next) chosen = next;
        }
        if (chosen) return chosen->action;
    }
    int found = kNone;
    const auto tryWeapon = [&](int weapon) {
        for (const NameId stance : {f_.stance, sim_.catalog->defaultStance}) {
            if (found != kNone || weapon == kNone) return;
            const Move* move = findIf(sim_.catalog->weapons[weapon].moves, [&](const Move& m) {
                return m.stance == stance && m.input == input;
            });
            if (move) found = move->action;
        }
    };
    tryWeapon(sim_.weaponIn(actor_, f_, sim_.catalog->rightSlot));
    for (const Equipped& held : f_.weapons) tryWeapon(held.weapon);
    tryWeapon(actor_.rig().unarmed);
    return found;
}

void Conduct::request(const order::Start& start) {
    const Reason reason = refusal(start.action);
    if (reason == Reason::busy &&
        std::ranges::count(f_.windows, WindowKind::buffer, &OpenWindow::kind) > 0) {
        f_.buffered.assign(1, start);
    } else if (reason != Reason::none) {
        report(EventKind::refused, start.action, reason);
    } else {
        f_.buffered.clear();
        endAction(Reason::cancelled);
        begin(start);
    }
}

void Conduct::fadeTo(const Playback& playback, Ticks length, double rate) {
    Look& look = f_.look;
    // Only two clips mix, so a blend that is cut short hands on the one that weighs more.
    const bool keepsFading = look.blendsAt(now_) && look.weightAt(now_) < 0.5;
    const bool wasBlending = look.blendsAt(now_) && look.weightAt(now_) > 0;
    if (!keepsFading) look.fading = look.playing;
    if (wasBlending) ++look.poseJumps;
    if (length == 0) ++look.poseJumps;
    look.playing = playback;
    look.fade = {now_, 0, rate};
    look.fadeLength = length;
}

void Conduct::begin(const order::Start& start) {
    const RigAction& played = actor_.rig().actions[start.action];
    const Action& started = sim_.catalog->actions[start.action];
    const ActionDef& def = *started.def;
    if (f_.stamina) f_.stamina = roundAmount(*f_.stamina - def.cost);
    f_.cooldowns.eraseIf([this](const Cooldown& c) { return c.until <= now_; });
    if (started.cooldown > 0) f_.cooldowns.push({start.action, now_ + started.cooldown});
    f_.running = {.action = start.action,
                  .clock = {now_, 0, 0},
                  .rate = start.hostClock ? 0 : def.rate,
                  .duration = played.duration,
                  .hostClock = start.hostClock};
    f_.ignore.append(start.ignore);
    if (played.clip != kNone) {
        // One action that follows another fades from that one, and not from the idle between them.
        if (f_.endedAt == now_ && f_.look.playing.clip == kIdleClip) {
            if (f_.look.fadeLength == 0) --f_.look.poseJumps;  // The cut to idle is never seen.
            f_.look.playing = f_.look.fading;
            f_.look.fadeLength = 0;
        }
        fadeTo({played.clip, def.followAim, f_.running.clock}, started.blendIn, 0);
        f_.look.rootMotion = actor_.rig().clips[played.clip].baked.travels();
    }
    report(EventKind::started, start.action);
    if (!played.missing.empty()) {
        warn("rig " + inQuotes(actor_.rig().name) + " lacks " +
             (played.clip == kNone ? "clip " : "bone ") + inQuotes(played.missing) + " of action " +
             inQuotes(started.name));
    }
    if (real_ && !started.startShake.empty())
        sim_.emit(EventKind::shake, actor_, now_).shake = started.startShake;
    if (def.lunge) lunge(start.lungeTarget);
    followPlayback();
    retime();
    runClocks();
}

void Conduct::lunge(const std::optional<ActorId>& chosen) {
    const LungeDef def = lungeDefOf(sim_, actor_, f_);
    // Attacking is no way out of a knockback.
    if (def.speed == 0 || f_.slide.knockback || actor_.footing.launched) return;
    missed |= !alone;
    if (missed) return;
    // Asked once, so that the real lunge is the one that the mover was told of.
    const int index = sim_.indexOf(actor_);
    const LungeMemo* memo = findIf(
        sim_.beat.lunges, [&](const LungeMemo& m) { return m.actor == index && m.time == now_; });
    const Lunge found = memo ? memo->lunge : findLunge(sim_, actor_, f_, now_, chosen);
    if (!real_ && !memo) sim_.beat.lunges.push({index, now_, found});
    beginSlide({.ledgeGuard = def.ledgeGuard, .direction = found.direction, .speed = found.speed});
    f_.running.waitsForSlide = def.wait && !f_.running.hostClock;
    if (actor_.movement == Movement::host && f_.running.waitsForSlide) f_.slide.length = kNever;
    if (!real_) return;
    Event& event = sim_.emit(EventKind::lunge, actor_, now_);
    event.action = action().name;
    event.speed = found.speed;
    event.direction = found.direction;
    if (const Actor* target = sim_.find(found.target)) sim_.setTarget(event, *target);
}

void Conduct::beginSlide(const Slide& slide) {
    f_.slide = slide;
    f_.slide.active = true;
    f_.slide.clock = {now_, 0, 1};
    f_.slide.length = toTicks(static_cast<double>(slide.speed) / sim_.settings.braking);
    retime();
}

void Conduct::endSlide() {
    f_.slide = {};
    f_.running.waitsForSlide = f_.running.waiting = false;
    retime();
}

void Conduct::endAction(Reason reason) {
    if (!f_.acting()) return;
    closeWindowsIf([](const OpenWindow& open) { return open.opener == Opener::action; });
    // A hit that waited on its tie is decided now, and may turn out to be what ended the action.
    const Reason verdict = endIdleSwings(true);
    if (verdict != Reason::none && (reason == Reason::finished || reason == Reason::cancelled))
        reason = verdict;

    if (real_) {
        for (HeldBlow& held : actor_.heldBlows) held.actionRuns = false;
    }
    const Running ended = std::exchange(f_.running, {});
    f_.ignore.clear();
    if (reason != Reason::interrupted && reason != Reason::died && !f_.removed && !owesFollowUp())
        f_.released.copyFrom(f_.buffered);
    f_.buffered.clear();
    if (f_.slide.length == kNever) f_.slide = {};
    if (actor_.rig().actions[ended.action].clip != kNone) {
        const Ticks blendOut = sim_.catalog->actions[ended.action].blendOut;
        f_.look.playing.clock.setRate(now_, ended.rate);
        fadeTo({.clock = {0, f_.idlePhase, 1}}, blendOut, ended.rate > 0 ? ended.rate : 1);
        f_.look.rootMotion = false;
        f_.endedAt = now_;
    }
    report(EventKind::ended, ended.action, reason);
    if (real_) sim_.observer.follow(sim_, actor_, now_, reason);
    refresh();
}

void Conduct::stop(Opener opener, std::uint32_t swing, Reason reason) {
    if (opener == Opener::action) {
        endAction(reason);
    } else {
        closeWindowsIf([swing](const OpenWindow& open) { return open.swing == swing; });
    }
    runClocks();
}

// What may follow from any change: the buffered request starts, or walking cuts in.
void Conduct::react() {
    refresh();
    const auto takeUp = [this](ThinList<Request>& waiting) {
        const Request start = waiting[0];
        waiting.clear();
        request(start);
    };
    if (f_.acting() && !f_.buffered.empty() && refusal(f_.buffered[0].action) == Reason::none)
        takeUp(f_.buffered);
    // The action's own lock on moving ends with it; the host's does not.
    const auto roots = [this](const HeldTag& held) {
        return (sim_.names.flagsOf(held.tag) & kLockMove) != 0;
    };
    const bool walksOut =
        f_.acting() && level(f_.walk) != Vec3{} && std::ranges::none_of(f_.tags, roots) &&
        std::ranges::any_of(f_.windows, [&](const OpenWindow& open) {
            return open.kind == WindowKind::cancel && sim_.windowOf(actor_, open).onMove;
        });
    if (walksOut) endAction(Reason::cancelled);
    if (!f_.released.empty()) takeUp(f_.released);
}

void Conduct::settle() {
    const Reason verdict = endIdleSwings(false);
    if (verdict != Reason::none) {
        endAction(verdict);
        runClocks();
    }
    f_.due = nextDue();
    if (!real_) return;
    // In a planned beat it has done just what was forecast, unless it has diverged.
    if (!sim_.beat.planned) sim_.beat.wakes[sim_.indexOf(actor_)] |= kChanged;
    sim_.observer.follow(sim_, actor_, now_);
}

}  // namespace riposte::detail
