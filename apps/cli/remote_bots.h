// Bots that play on a server over UDP, in real time.
#pragma once

#include "bots/simulation.h"
#include "udp/address.h"
#include "udp/password.h"

namespace riposte::cli {

/// As bots::simulate, but the trial's `link` and `rewind` are not used. Its seconds start once all
/// have joined. It fails if any bot is refused or dropped. `password` may be null.
Result<bots::Outcome> playRemotely(const Library& library, const bots::Trial& trial,
                                   const udp::Address& server, udp::Password* password);

}  // namespace riposte::cli
