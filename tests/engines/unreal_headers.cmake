# Writes a source that includes every public header after Unreal's and Windows' macros, and gives
# the flags to compile it with: no exceptions or RTTI, and the warnings that Unreal makes errors.
cmake_path(SET public NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${public} ${public}/*.h)
set(standard "")
set(ours "")
foreach(header IN LISTS headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public}/${header})
  file(STRINGS ${public}/${header} includes REGEX "^#include <")
  list(APPEND standard ${includes})
  string(APPEND ours "#include <${header}>\n")
endforeach()
list(REMOVE_DUPLICATES standard)
list(JOIN standard "\n" standard)

set(unreal_source ${CMAKE_CURRENT_BINARY_DIR}/unreal_headers.cpp)
file(CONFIGURE OUTPUT ${unreal_source} @ONLY CONTENT [[
// The standard headers come first, since libstdc++ would undefine min and max.
@standard@
#include "@CMAKE_CURRENT_LIST_DIR@/unreal_macros.h"
@ours@
#if !defined(check) || !defined(verify) || !defined(ensure) || !defined(PI) || !defined(TEXT) || \
    !defined(OUT) || !defined(min) || !defined(max) || !defined(near) || !defined(far)
#error A header took away a macro of the game
#endif
template class riposte::Result<int>;
]])
set(unreal_flags -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Wall -Wextra -Wshadow -Wundef
    -Wnon-virtual-dtor -Werror -I${public})
