// Bytes, as pieces of the last ones that both sides have, and what is new between the pieces.
#pragma once

#include "net/wire/bits.h"

namespace riposte::net {

Bytes deltaOf(const Bytes& before, const Bytes& after);
/// None if the delta is malformed.
std::optional<Bytes> withDelta(const Bytes& before, const Bytes& delta);

}  // namespace riposte::net
