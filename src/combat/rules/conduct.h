// What an actor does at one instant, by its own inputs and clocks.
#pragma once

#include "combat/state/simulation.h"

namespace riposte::detail {

/// The rules of actions and windows are written once and run twice: on a copy of the Fighter, to
/// forecast the beat, and then for real, with contacts in between.
class Conduct {
public:
    /// For real.
    Conduct(Simulation& sim, Actor& actor, Ticks now) : Conduct(sim, actor, actor.fighter, now) {}
    /// A forecast, unless `fighter` is the actor's own. It changes nothing but `fighter`.
    Conduct(Simulation& sim, Actor& actor, Fighter& fighter, Ticks now)
        : sim_(sim), actor_(actor), f_(fighter), now_(now), real_(&fighter == &actor.fighter) {}

    // An instant is runClocks, then its inputs, then settle.
    void runClocks();
    void apply(const Order& order);
    /// Ends the swings that no window has taken up again, and works out when it is next due.
    void settle();
    /// When its clocks next need attention.
    [[nodiscard]] Ticks nextDue() const;

    void request(const order::Start& start);
    /// The one way out of an action.
    void endAction(Reason reason);
    /// What a rule does that would end the action: a swing of the host's closes instead.
    void stop(Opener opener, std::uint32_t swing, Reason reason);
    void closeHostWindows(bool damageOnly);
    void freeze(Ticks until);
    /// Its clock and length are worked out here.
    void beginSlide(const Slide& slide);
    void endSlide();
    /// Takes it from the shield, then from health.
    void wound(double amount, const Actor* by, Ticks at);
    /// Works out the flags, guards and turning from what is open and held.
    void refresh();

    // What a window would find if it opened now.
    [[nodiscard]] RowRef findRow(NameId slot, NameId name, bool damage) const;
    [[nodiscard]] OwnProfile profileFor(NameId tag) const;

    /// On a copy, which it spoils: gives the real Fighter the room that the input will need.
    /// In beat/reserve.cpp.
    void reserveFor(const Order& order);

    // What a forecast hands to the mover.
    std::optional<Position> teleported;
    float jumped = 0;

    /// False while other threads forecast too. It then leaves all that they share as it is, and
    /// where that would not do, it has `missed`, and the copy is of no use.
    bool alone = true;
    bool missed = false;

private:
    // actions.cpp
    [[nodiscard]] const Action& action() const { return sim_.catalog->actions[f_.running.action]; }
    /// Between a hit and the mark at which its `on_hit` starts, nothing else may.
    [[nodiscard]] bool owesFollowUp() const { return actor_.aftermath.followUp != kNone; }
    [[nodiscard]] Reason refusal(int wanted) const;
    [[nodiscard]] bool mayCutIn(int wanted) const;
    [[nodiscard]] int moveFor(NameId input) const;
    void begin(const order::Start& start);
    void lunge(const std::optional<ActorId>& chosen);
    void react();
    void fadeTo(const Playback& playback, Ticks length, double rate);

    // action_clock.cpp
    [[nodiscard]] Ticks edgeDue() const;
    [[nodiscard]] Ticks finishDue() const;
    void passEdge();
    void moveClock(Ticks position, Ticks keepUntil);
    void followPlayback();
    void retime();

    // windows.cpp
    void openWindow(OpenWindow open);
    void bind(OpenWindow& open, const Window& window);
    void joinSwing(OpenWindow& open, const Window& window);
    /// However short a window is, it counts, so one that has just opened closes a tick later.
    void closeSoon(int index);
    void closeWindow(int index);
    template <class Test>
    void closeWindowsIf(Test test) {
        for (int i = f_.windows.size() - 1; i >= 0; --i) {
            if (test(f_.windows[i])) closeWindow(i);
        }
    }
    void rebindProfile(NameId tag);
    /// Ends the swings that have no open window, or only the action's. Returns why the action
    /// should end, if a hit that was waiting says so.
    Reason endIdleSwings(bool ofAction);
    void turnToAim();

    // orders.cpp: one for each kind of Order.
    void obey(const order::Start& start);
    void obey(const order::Press& press);
    void obey(const order::Release& release);
    void obey(const order::Cancel& cancel);
    void obey(const order::SetRate& set);
    void obey(const order::SetPlayback& set);
    void obey(const order::Seek& seek);
    void obey(const order::Open& open);
    void obey(const order::Close& close);
    void obey(const order::StopTrace& stop);
    void obey(const order::Forget& forget);
    void obey(const order::SetProfile& set);
    void obey(const order::SetMesh& set);
    void obey(const order::ClearProfiles& clear);
    void obey(const order::Equip& equip);
    void obey(const order::SetStance& set);
    void obey(const order::EnableHurtboxes& enable);
    void obey(const order::SetViewDelay& set);
    void obey(const order::Teleport& teleport);
    void obey(const order::SetVelocity& set);
    void obey(const order::Aim& aim);
    void obey(const order::Jump& jump);
    void obey(const order::HoldTag& hold);
    void obey(const order::Hurt& hurt);
    void obey(const order::Heal& heal);
    void obey(const order::Revive& revive);
    void obey(const order::SetShield& set);
    void obey(const order::RestoreStamina& restore);
    void obey(const order::LockOn& lock);
    void obey(const order::SwitchTarget& change);
    void obey(const order::NextLockPoint& next);
    void obey(const order::Unlock& unlock);
    void obey(const order::EndSlide& end);
    void obey(const order::Remove& remove);

    void report(EventKind kind, int index, Reason reason = Reason::none);
    void warn(const std::string& message);

    Simulation& sim_;
    Actor& actor_;
    Fighter& f_;
    Ticks now_;
    bool real_;
};

/// Amounts are kept to a millionth, so that ten blows of 0.1 take exactly 1.
inline double roundAmount(double amount) {
    return amount < 1e9 ? std::floor(amount * 1e6 + 0.5) / 1e6 : std::min(amount, 1e300);
}

}  // namespace riposte::detail
