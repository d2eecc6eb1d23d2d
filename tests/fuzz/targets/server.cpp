// The input plays a session, and forges or corrupts what one client tells the server.
#include "fuzz/invariants.h"
#include "fuzz/mutations.h"
#include "fuzz/session.h"

namespace riposte::fuzz {
namespace server {
namespace {

using net::Command;

Command forged(net::Ticks after, Choices& choose) {
    Command command{
        .kind = static_cast<Command::Kind>(choose.upTo(static_cast<int>(Command::Kind::unlock))),
        .time = after + choose.whole(17) * net::kGrain};
    switch (command.kind) {
        case Command::Kind::velocity: command.velocity = choose.vector(6); break;
        case Command::Kind::aim:
            command.yaw = choose.single(-400, 400);
            command.pitch = choose.single(-95, 95);
            break;
        case Command::Kind::viewDelay:
        case Command::Kind::jump: command.amount = choose.single(0, 1); break;
        case Command::Kind::lungeAt: command.target = anyHandle(choose); break;
        case Command::Kind::lock:
            command.name = anyWord(choose);
            if (choose.oneIn(2)) command.query = anyQuery(choose);
            if (choose.oneIn(2)) command.start = choose.place();
            if (choose.oneIn(2)) command.end = choose.place();
            command.ignore.resize(choose.below(10));
            for (ActorId& ignored : command.ignore) ignored = anyHandle(choose);
            break;
        default: command.name = anyWord(choose);
    }
    return command;
}

bool run(std::string_view input) {
    Choices choose(input);
    const auto alter = [&](net::Bytes& message, int count, const net::Codec& codec) {
        if (count > 0) {
            net::Orders orders;
            require(codec.read(message, orders), "a client's orders can be read");
            if (choose.oneIn(4)) orders.commands.clear();
            if (choose.oneIn(32)) orders.actor = anyHandle(choose);
            for (int more = choose.upTo(3); more > 0; --more)
                orders.commands.push_back(
                    forged(orders.commands.empty() ? 0 : orders.commands.back().time, choose));
            if (!orders.commands.empty() && choose.oneIn(16)) {
                const Command last = orders.commands.back();
                orders.commands.insert(orders.commands.end(), choose.byte(), last);
            }
            message = codec.write(orders);
        }
        if (choose.oneIn(16)) flipBits(message, choose);
    };
    return playSession(choose, {.up = alter});
}

}  // namespace
}  // namespace server

const Target kServer{"server", server::run, [] { return randomChoices(400); }, mutateChoices, 150};

}  // namespace riposte::fuzz
