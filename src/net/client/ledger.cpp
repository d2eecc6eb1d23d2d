#include "net/client/ledger.h"

namespace riposte::net {
namespace {

/// Seconds by which one event may move between tellings: a late command, or an unforeseen freeze.
constexpr double kLeeway = 0.25;
/// Seconds after which a blow is rejected though its swing goes on.
constexpr double kLongestWait = 1;
/// Seconds within which two outcomes for one swing and target are of one contact.
constexpr double kSameContact = 0.1;
/// Seconds: times on the wire are rounded.
constexpr double kRounding = 0.001;

/// Whether they are the same but for their time and their details.
bool alike(const Event& a, const Event& b) {
    const bool byTarget =
        isBlow(a.kind) || a.kind == EventKind::targetStarted || a.kind == EventKind::targetStopped;
    return a.kind == b.kind && a.action == b.action && a.shake == b.shake && a.group == b.group &&
           (!byTarget || a.target == b.target);
}

}  // namespace

void Ledger::beginReplay() {
    for (Prediction& prediction : open_) prediction.replayed = false;
}

void Ledger::allowFor(double due, double time) {
    for (Prediction& prediction : open_) {
        if (prediction.event.t >= due - kRounding)
            prediction.late = std::max(prediction.late, time - due);
    }
}

// An action ends once, however far its end moves. Only a start can come between two ends.
bool Ledger::endsSamePlaying(const Prediction& end, const Event& event) const {
    return std::ranges::none_of(open_, [&](const Prediction& start) {
        if (start.event.kind != EventKind::started || start.event.action != event.action)
            return false;
        return start.number < end.number ? event.t < start.t - kRounding
                                         : start.replayed && event.t > start.t + kRounding;
    });
}

void Ledger::rejectRivals(const Event& blow, bool ofServer) {
    // A blade that was dodged may still land.
    const auto decides = [](EventKind kind) { return isBlow(kind) && kind != EventKind::dodged; };
    if (!decides(blow.kind)) return;
    for (std::size_t i = open_.size(); i-- > 0;) {
        const Prediction& rival = open_[i];
        if (decides(rival.event.kind) && rival.event.kind != blow.kind &&
            rival.swing == blow.swing && rival.event.target == blow.target &&
            std::fabs(rival.t - blow.t) < kSameContact && (ofServer || !rival.replayed))
            reject(i, blow.t);
    }
}

Ledger::Prediction* Ledger::match(const Event& event, bool ofServer) {
    Prediction* nearest = nullptr;
    for (Prediction& prediction : open_) {
        if (!alike(prediction.event, event) || (!ofServer && prediction.replayed)) continue;
        const double later = event.t - prediction.t;
        const bool sameSwing = event.swing != 0 && event.swing == prediction.swing;
        const bool near = later >= -kLeeway && later <= kLeeway + prediction.late;
        if (event.kind == EventKind::ended ? !endsSamePlaying(prediction, event)
                                           : !near && !sameSwing)
            continue;
        if (!nearest || std::fabs(later) < std::fabs(event.t - nearest->t)) nearest = &prediction;
    }
    return nearest;
}

bool Ledger::predict(const Event& event) {
    if (Prediction* known = match(event, false)) {
        known->t = event.t;
        known->swing = event.swing;
        known->replayed = true;
        return false;
    }
    rejectRivals(event, false);
    open_.push_back({++made_, KeptEvent(event), event.t, event.swing});
    postings.push_back({Standing::predicted, made_, false, open_.back().event});
    return true;
}

void Ledger::settle(const KeptEvent& event) {
    rejectRivals(event, true);
    if (const Prediction* known = match(event, true)) {
        postings.push_back({Standing::confirmed, known->number, false, event, known->event});
        open_.erase(open_.begin() + (known - open_.data()));
        return;
    }
    postings.push_back({Standing::reported, 0, false, event});
    if (event.kind != EventKind::refused) return;
    const Event start{.kind = EventKind::started, .t = event.t, .action = event.action};
    if (const Prediction* refused = match(start, true))
        reject(static_cast<std::size_t>(refused - open_.data()), event.t);
}

void Ledger::hear(const Event& event) {
    for (Prediction& prediction : open_) {
        const Event& blow = prediction.event;
        if (!isBlow(blow.kind) || event.t > std::max(blow.t, prediction.t) + kRounding) continue;
        const bool interrupted = event.kind == EventKind::ended && event.actor == blow.actor &&
                                 event.action == blow.action && event.reason == Reason::interrupted;
        const bool killed = event.kind == EventKind::died &&
                            (event.actor == blow.actor || event.actor == blow.target);
        prediction.overtaken |= interrupted || killed;
    }
}

void Ledger::reject(std::size_t index, double time) {
    const auto post = [&](std::size_t at) {
        const Prediction& prediction = open_[at];
        postings.push_back(
            {Standing::rejected, prediction.number, prediction.overtaken, prediction.event});
        open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(at));
    };
    KeptEvent event = open_[index].event;
    post(index);
    if (event.kind != EventKind::started) return;
    // Whatever the game began at `started`, it must be told to end, once.
    for (std::size_t later = index; later < open_.size(); ++later) {
        const Event& next = open_[later].event;
        if (next.action != event.action) continue;
        if (next.kind == EventKind::started) break;
        if (next.kind != EventKind::ended) continue;
        post(later);
        return;
    }
    event.kind = EventKind::ended;
    event.reason = Reason::cancelled;
    event.t = std::max(event.t, time);
    postings.push_back({Standing::reported, 0, false, event});
}

void Ledger::expire(double time, const detail::Fighter& fighter, std::string_view action,
                    double grace) {
    for (std::size_t i = 0; i < open_.size();) {
        const Prediction& prediction = open_[i];
        const Event& event = prediction.event;
        const bool runsOn = event.kind == EventKind::ended && event.action == action;
        const double wait = (fighter.swing(prediction.swing) ? kLongestWait : kLeeway) +
                            (isBlow(event.kind) ? grace : 0);
        if (!runsOn && time > prediction.t + prediction.late + wait) {
            reject(i, time);
        } else {
            ++i;
        }
    }
}

void Ledger::rejectAll(double time) {
    while (!open_.empty()) reject(0, time);
}

}  // namespace riposte::net
