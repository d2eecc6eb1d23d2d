// What the rules take for granted between one field and another. Each field has passed its own
// bounds already. A fault goes to the Reader.
#pragma once

#include "combat/snapshot/wire.h"

namespace riposte::detail::snapshot {

/// The other actors that it refers to must be in the Reader's state.
void checkActor(Reader& io, const Actor& actor);
/// Every actor, the slots and the inputs.
void checkState(Reader& io);

}  // namespace riposte::detail::snapshot
