# The Godot addon, which builds without Godot. The target riposte_godot leaves it in
# godot/addons/riposte under the build folder, and the playable project in godot/demo.
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_library(riposte_godot_native MODULE ${sources})
riposte_options(riposte_godot_native)
target_link_libraries(riposte_godot_native PRIVATE riposte::load)

# Godot's own names for the platform, so that several builds can share one addon folder.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
string(REPLACE darwin macos system ${system})
string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
string(REPLACE amd64 x86_64 processor ${processor})
string(REPLACE aarch64 arm64 processor ${processor})
set_target_properties(riposte_godot_native PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
                      OUTPUT_NAME riposte.${system}.${processor}
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # A player's machine may have an older C++ runtime, and Godot has its own inside it.
  target_link_options(riposte_godot_native PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
endif()

set(addon ${PROJECT_BINARY_DIR}/godot/addons/riposte)
set(demo ${PROJECT_BINARY_DIR}/godot/demo)
configure_file(plugin.cfg.in plugin.cfg @ONLY)
add_custom_target(riposte_godot ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${addon}/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:riposte_godot_native> ${addon}/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${CMAKE_CURRENT_BINARY_DIR}/plugin.cfg
          ${PROJECT_SOURCE_DIR}/LICENSE ${addon}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/demo ${demo}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${addon} ${demo}/addons/riposte
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_SOURCE_DIR}/demo/fighter.gltf
          ${PROJECT_SOURCE_DIR}/demo/fighter.toml ${demo}
  # Godot 4.6 crashes as it leaves a headless import that was the first to find an extension.
  COMMAND ${CMAKE_COMMAND} -E make_directory ${demo}/.godot
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${CMAKE_CURRENT_BINARY_DIR}/extension_list.cfg
          ${demo}/.godot
  COMMENT "Assembling the Godot addon and its demo in ${PROJECT_BINARY_DIR}/godot"
  VERBATIM)
file(CONFIGURE OUTPUT extension_list.cfg CONTENT "res://addons/riposte/riposte.gdextension\n")
add_dependencies(riposte_godot riposte_godot_native)
