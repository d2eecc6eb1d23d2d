// A real server with two real clients, one of which talks through a relay that can alter what
// either side says, and then gives it a sound envelope.
#pragma once

#include <functional>

#include "fuzz/choices.h"
#include "net/wire/messages.h"

namespace riposte::fuzz {

struct Tampering {
    /// Gets each message that goes one way, and how many came before it.
    using Alter = std::function<void(net::Bytes& message, int count, const net::Codec& codec)>;
    Alter up, down;
};

/// Plays until the choices are spent, and a little longer. Datagrams are corrupted too, each way
/// that messages are. Returns whether the relayed client got to play.
bool playSession(Choices& choose, const Tampering& tampering);

void flipBits(net::Bytes& bytes, Choices& choose);
/// One that the session's library has, or one that it lacks.
std::string anyWord(Choices& choose);
ActorId anyHandle(Choices& choose);
TargetingDef anyQuery(Choices& choose);

}  // namespace riposte::fuzz
