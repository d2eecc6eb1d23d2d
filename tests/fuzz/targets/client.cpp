// The input plays a session, and forges or corrupts what the server tells one client.
#include "fuzz/invariants.h"
#include "fuzz/mutations.h"
#include "fuzz/session.h"
#include "net/wire/delta.h"

namespace riposte::fuzz {
namespace client {
namespace {

using net::Guise;

Guise::Play forgedPlay(Choices& choose) {
    return {choose.upTo(8), choose.whole(43), choose.single(0, 2), choose.oneIn(2)};
}

Guise forgedGuise(net::Ticks now, Choices& choose) {
    Guise guise{std::max<std::int64_t>(0, now / net::kGrain - choose.whole(20)),
                forgedPlay(choose),
                forgedPlay(choose),
                choose.whole(43),
                0,
                choose.single(0, 2)};
    guise.faded = std::min(guise.fadeLength, choose.whole(43));
    guise.hurtboxesOff = static_cast<std::uint64_t>(choose.whole(62));
    for (int count = choose.upTo(4); count > 0; --count)
        guise.guards.push_back({choose.oneIn(2), choose.single(0, 360), 1, choose.upTo(3) - 1,
                                choose.upTo(1), anyWord(choose)});
    return guise;
}

void forgeChange(net::Change& change, net::Ticks now, Choices& choose) {
    const std::size_t part = choose.below(net::Sample::kParts);
    switch (choose.below(9)) {
        case 0: change.surprise.parts[part] = choose.whole(53); break;
        case 1: change.step.parts[part] = -choose.whole(53); [[fallthrough]];
        case 2:
            change.enters = {.generation = anyHandle(choose).generation,
                             .key = anyWord(choose),
                             .rig = choose.upTo(2),
                             .scale = choose.single(0.5, 2),
                             .solid = choose.oneIn(2),
                             .layer = anyWord(choose),
                             .idlePhase = choose.whole(46)};
            break;
        case 3: (choose.oneIn(2) ? change.leaves : change.jumps) ^= true; break;
        case 4: change.vitals = {choose.number(0, 50), choose.number(0, 50)}; break;
        case 5: change.outfit = {anyWord(choose), {{anyWord(choose), anyWord(choose)}}}; break;
        case 6: change.tags = {anyWord(choose), anyWord(choose)}; break;
        default: change.guises.push_back(forgedGuise(now, choose));
    }
}

void forgeFrame(net::Frame& frame, Choices& choose) {
    switch (choose.below(10)) {
        case 0: frame.time += choose.whole(56); break;
        case 1: frame.changes.resize(choose.below(8)); break;
        case 2:
            frame.raised.push_back({choose.byte(),
                                    {choose.place(),
                                     choose.number(0, 90),
                                     {choose.single(0, 2), 1, 1},
                                     choose.among({"", "ramp"}),
                                     choose.single(0.5, 2)}});
            break;
        case 3: frame.razed.push_back(choose.upTo(3)); break;
        case 4:
        case 5:
            frame.events.emplace_back(Event{
                .kind = static_cast<EventKind>(choose.upTo(static_cast<int>(EventKind::warning))),
                .t = static_cast<double>(choose.whole(26)) / 8,
                .actor = anyHandle(choose),
                .target = anyHandle(choose),
                .action = "lunge",
                .swing = static_cast<std::uint32_t>(choose.upTo(2)),
                .damage = choose.number(0, 50),
                .speed = choose.single(0, 9),
                .direction = choose.vector(1)});
            break;
        default:
            if (!frame.changes.empty()) forgeChange(choose.of(frame.changes), frame.time, choose);
    }
}

void forgeWelcome(net::Bytes& message, const net::Codec& codec, Choices& choose) {
    net::Welcome welcome;
    require(codec.read(message, welcome), "a server's welcome can be read");
    if (choose.oneIn(8)) corruptFields(welcome.settings, choose);
    if (choose.oneIn(8)) welcome.interval = choose.whole(30);
    if (choose.oneIn(16)) welcome.actor = anyHandle(choose);
    welcome.rights.maxSpeed = choose.single(8, 0);
    message = codec.write(welcome);
}

bool run(std::string_view input) {
    Choices choose(input);
    // The player's state is a delta, so each side's idea of the last one is kept.
    net::Bytes sent;
    net::Bytes told;
    const auto alter = [&](net::Bytes& message, int count, const net::Codec& codec) {
        if (count == 0) return forgeWelcome(message, codec, choose);
        net::Update update;
        net::Frame frame;
        require(codec.read(message, update) && codec.read(update.frame, frame),
                "a server's update can be read");
        sent = net::withDelta(sent, update.ownState).value();
        net::Bytes state = sent;
        if (choose.oneIn(6)) corruptFields(state, choose);
        update.ownState = net::deltaOf(std::exchange(told, state), state);
        while (choose.oneIn(3)) forgeFrame(frame, choose);
        update.frame = codec.write(frame);
        if (choose.oneIn(32)) update.obeyed = choose.below(4);
        if (choose.oneIn(16)) flipBits(choose.oneIn(4) ? update.ownState : update.frame, choose);
        message = codec.write(update);
        if (choose.oneIn(64)) flipBits(message, choose);
    };
    return playSession(choose, {.down = alter});
}

}  // namespace
}  // namespace client

const Target kClient{"client", client::run, [] { return randomChoices(400); }, mutateChoices, 200};

}  // namespace riposte::fuzz
