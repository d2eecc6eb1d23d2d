// C definitions to C++ ones. These check pointers, counts and enums; the core checks the rest.
#pragma once

#include "defaults.h"

namespace riposte::c {

Model convert(const rp_model_def& def);
WorldSettings convert(const rp_world_settings& def);
WindowDef convert(const rp_window_def& def);
ProfileDef convert(const rp_profile_def& def);
TargetingDef convert(const rp_targeting_def& def);
ActorDef convert(const rp_actor_def& def);
PieceDef convert(const rp_piece_def& def);
PlayerDef convert(const rp_player_def& def);

/// These two keep the caller's list of actors to ignore.
StartOptions convert(const rp_start_options& def);
QueryOptions convert(const rp_query_options& def);

/// Adds what `def` defines in code, in place of anything of the same name.
void addDefinitions(const rp_library_def& def, CombatDef& combat);

}  // namespace riposte::c
