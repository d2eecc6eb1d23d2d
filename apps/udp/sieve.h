// Keeps from ENet the parts of its protocol that Riposte does not use.
#pragma once

#include "udp/handshake.h"

namespace riposte::udp {

/// Whether a UDP payload is whole ENet commands, none of which ENet would have to hold back.
/// Its `maximumWaitingData` counts only payloads, so fragments and out-of-order packets that are
/// nearly empty would let a stranger take memory without bound.
bool passesSieve(Bytes payload);

}  // namespace riposte::udp
