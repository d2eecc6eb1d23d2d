// The clocks of an actor: its action's edges, loops and end, hit-stop and slides.
#include "combat/rules/conduct.h"

namespace riposte::detail {

Ticks Conduct::edgeDue() const {
    const Running& running = f_.running;
    if (running.waiting || running.nextEdge >= std::ssize(action().edges)) return kNever;
    // An action that starts in hit-stop opens nothing until the thaw, or its first windows would
    // last through all of the freeze.
    if (f_.frozenUntil > 0 && !running.hostClock && running.nextEdge == 0 &&
        running.clock.position == 0)
        return kNever;
    const Edge& edge = action().edges[running.nextEdge];
    if (edge.time > running.duration) return kNever;
    const Ticks due = running.clock.timeOf(edge.time);
    // The last instant belongs to the action, but from its end on the pose is another's.
    const bool lastInstant = edge.time == running.duration && edge.kind == Edge::Kind::open;
    return lastInstant && due != kNever ? due - 1 : due;
}

Ticks Conduct::finishDue() const {
    if (f_.running.waiting) return kNever;
    Ticks due = f_.running.clock.timeOf(f_.running.duration);
    for (const OpenWindow& open : f_.windows) {
        if (open.opener == Opener::action) due = std::max(due, open.openedAt + 1);
    }
    return due;
}

Ticks Conduct::nextDue() const {
    Ticks due = std::min(f_.playbackBy, f_.frozenUntil > 0 ? f_.frozenUntil : kNever);
    if (f_.slide.active) due = std::min(due, f_.slide.clock.timeOf(f_.slide.length));
    for (const OpenWindow& open : f_.windows) due = std::min(due, open.closesAt);
    return f_.acting() ? std::min({due, edgeDue(), finishDue()}) : due;
}

// NOLINTNEXTLINE(misc-no-recursion): an action that starts here has time left, so it stops there.
void Conduct::runClocks() {
    if (f_.frozenUntil > 0 && f_.frozenUntil <= now_) {
        f_.frozenUntil = 0;
        retime();
    }
    if (f_.playbackBy <= now_) followPlayback();
    if (f_.slide.active && f_.slide.clock.timeOf(f_.slide.length) <= now_) endSlide();
    closeWindowsIf([this](const OpenWindow& open) { return open.closesAt <= now_; });
    while (f_.acting() && edgeDue() <= now_) passEdge();
    if (f_.acting() && finishDue() <= now_) endAction(Reason::finished);
    react();
}

void Conduct::passEdge() {
    Running& running = f_.running;
    const Action& current = action();
    const Edge& edge = current.edges[running.nextEdge];
    if (running.nextEdge == current.firstDamageEdge && running.waitsForSlide) {
        running.waiting = true;
        running.clock = {now_, edge.time, 0};
        retime();
        return;
    }
    ++running.nextEdge;
    const auto source = static_cast<std::uint32_t>(edge.window);
    if (edge.kind == Edge::Kind::open) {
        openWindow({.action = running.action,
                    .source = source,
                    .early = running.clock.at(now_) < edge.time});
    } else if (edge.kind == Edge::Kind::close) {
        for (int i = f_.windows.size() - 1; i >= 0; --i) {
            if (f_.windows[i].opener == Opener::action && f_.windows[i].source == source)
                closeSoon(i);
        }
    } else if (!running.hostClock && std::ranges::count(f_.heldInputs, current.loopInput) > 0) {
        running.looped += current.loopTo - current.loopFrom;
        moveClock(current.loopFrom, current.loopTo);
    }
}

// Windows that are open from `position` through to `keepUntil` stay open, as one swing.
void Conduct::moveClock(Ticks position, Ticks keepUntil) {
    Running& running = f_.running;
    const Action& current = action();
    running.skipped += running.clock.at(now_) - position;
    running.clock = {now_, position, running.clock.rate};
    running.waiting = false;
    ++f_.look.poseJumps;
    closeWindowsIf([&](const OpenWindow& open) {
        if (open.opener != Opener::action) return false;
        const Window& window = current.windows[open.source];
        return window.from > position || window.to < keepUntil;
    });
    running.nextEdge = 0;
    for (const Edge& edge : current.edges) {
        if (edge.time > position) break;
        ++running.nextEdge;
        if (edge.kind != Edge::Kind::open) continue;
        const Window& window = current.windows[edge.window];
        const auto source = static_cast<std::uint32_t>(edge.window);
        const bool isOpen = findIf(f_.windows, [&](const OpenWindow& w) {
            return w.opener == Opener::action && w.source == source;
        });
        if (!isOpen && (window.to > position || window.from == position))
            openWindow({.action = running.action, .source = source});
    }
    retime();
}

void Conduct::followPlayback() {
    if (f_.playbackBy == kNever) return;
    Running& running = f_.running;
    const bool arrived = f_.playbackBy <= now_;
    if (running.hostClock) {
        const Ticks ahead = f_.playbackTo - running.clock.at(now_);
        if (ahead < 0 && !arrived) moveClock(f_.playbackTo, f_.playbackTo + 1);
        running.rate = arrived || ahead < 0
                           ? 0
                           : static_cast<double>(ahead) / static_cast<double>(f_.playbackBy - now_);
        if (arrived) running.clock = {now_, f_.playbackTo, 0};
        retime();
    }
    if (arrived) f_.playbackBy = kNever;
}

void Conduct::freeze(Ticks until) {
    f_.frozenUntil = std::max(f_.frozenUntil, until);
    retime();
}

// Gives each clock the rate that it should have from now on.
void Conduct::retime() {
    const bool frozen = f_.frozenUntil > 0;
    f_.slide.clock.setRate(now_, frozen ? 0 : 1);
    if (!f_.acting()) return;
    Running& running = f_.running;
    const bool held = running.waiting || (frozen && !running.hostClock);
    running.clock.setRate(now_, held ? 0 : running.rate);
    if (actor_.rig().actions[running.action].clip == kNone) return;
    f_.look.playing.clock = running.clock;
    f_.look.fade.setRate(now_, running.clock.rate);
}

}  // namespace riposte::detail
