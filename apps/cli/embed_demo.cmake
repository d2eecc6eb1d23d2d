# Writes the demo's files into a source file, for cli/arena.h.
function(riposte_embed_demo output)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/demo/*.toml
       ${PROJECT_SOURCE_DIR}/demo/*.gltf)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(cases "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND cases "    if (name == \"${name}\") {
        static const unsigned char kBytes[] = {${bytes}0};
        return std::string(kBytes, kBytes + sizeof(kBytes) - 1);
    }\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "cli/arena.h"

std::optional<std::string> riposte::cli::demoFile(std::string_view name) {
@cases@    return std::nullopt;
}
]])
endfunction()
