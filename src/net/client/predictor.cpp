#include "net/client/predictor.h"

namespace riposte::net {

using namespace detail;

void Predictor::add(Command command) {
    command.time = (std::max(command.time, ranUntil_) + kGrain - 1) / kGrain * kGrain;
    if (!commands_.empty()) command.time = std::max(command.time, commands_.back().time);
    // However high the frame rate, a beat gets one of each, unless something comes between them.
    for (auto last = commands_.rbegin();
         command.steers() && last != commands_.rend() && last->steers() && last->time >= ranUntil_;
         ++last) {
        if (last->kind != command.kind) continue;
        command.time = last->time;
        *last = std::move(command);
        return;
    }
    commands_.push_back(std::move(command));
}

bool Predictor::forget(std::uint64_t obeyed) {
    if (obeyed > taken_) return false;
    fed_ = 0;
    for (; obeyed > 0; --obeyed, --taken_, commands_.pop_front()) {
        if (commands_.front().kind == Command::Kind::viewDelay)
            obeyedDelay_ = commands_.front().amount;
    }
    return true;
}

Status Predictor::runBeat(World& world, ActorId actor, Ticks mark, Ledger& ledger) {
    Simulation& sim = Backstage::of(world);
    if (Actor* own = sim.find(actor)) own->claimedTarget.reset();
    // A command that the world will not take is one that the server refuses, and says why.
    for (; fed_ < commands_.size() && commands_[fed_].time < mark; ++fed_)
        submit(world, actor, commands_[fed_]);
    Status stepped = world.step(toSeconds(mark - sim.now));
    for (Event event : world.events()) {
        if (event.actor != actor || event.kind == EventKind::warning) continue;
        const bool lunges = event.kind == EventKind::lunge;
        if (lunges) event.point = sim.find(actor)->timeline.positionAt(toTicks(event.t));
        if (!ledger.predict(event) || !lunges || !event.target) continue;
        // As early as it can go, so that it is there before the lunge is.
        const std::size_t place = std::max(taken_, fed_);
        Command claim{.kind = Command::Kind::lungeAt,
                      .time = toTicks(event.t) / kGrain * kGrain,
                      .target = event.target};
        if (place > 0) claim.time = std::max(claim.time, commands_[place - 1].time);
        commands_.insert(commands_.begin() + static_cast<std::ptrdiff_t>(place), std::move(claim));
        if (place == fed_) ++fed_;
    }
    return stepped;
}

Status Predictor::run(World& world, ActorId actor, Ticks until, Ledger& ledger) {
    Simulation& sim = Backstage::of(world);
    const Ticks beat = toTicks(1 / sim.settings.beat);
    for (Ticks mark = (sim.time / beat + 1) * beat; mark <= until; mark += beat) {
        if (Status status = runBeat(world, actor, mark, ledger); !status) return status;
    }
    ranUntil_ = std::max(ranUntil_, sim.time);
    sim.now = std::clamp(until, sim.time, sim.time + beat - 1);
    return {};
}

std::vector<Command> Predictor::take() {
    std::vector<Command> commands;
    for (; taken_ < commands_.size() && commands_[taken_].time < ranUntil_; ++taken_)
        commands.push_back(commands_[taken_]);
    return commands;
}

}  // namespace riposte::net
