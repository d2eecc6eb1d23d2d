if(NOT TARGET riposte_godot OR NOT TARGET riposte_cli OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

find_program(RIPOSTE_GODOT_PROGRAM godot HINTS ${PROJECT_SOURCE_DIR}/.cache/godot)
if(RIPOSTE_GODOT_PROGRAM)
  execute_process(COMMAND ${RIPOSTE_GODOT_PROGRAM} --headless --version TIMEOUT 60
                  OUTPUT_VARIABLE version ERROR_QUIET)
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" version "${version}")
endif()
if(NOT version VERSION_GREATER_EQUAL 4.6)
  unset(RIPOSTE_GODOT_PROGRAM CACHE)
  riposte_skip_suite(Godot "there is no Godot 4.6 or later; scripts/install-godot gets one")
  return()
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  riposte_skip_suite(Godot "Godot cannot load a library that is built with a sanitizer")
  return()
endif()

function(riposte_godot_test name fixture)
  add_test(NAME Godot.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${ARGN})
  set(environment GODOT=${RIPOSTE_GODOT_PROGRAM} RIPOSTE=$<TARGET_FILE:riposte_cli>
      BUILD=${PROJECT_BINARY_DIR})
  set_tests_properties(Godot.${name} PROPERTIES FIXTURES_${fixture} godot TIMEOUT 240
                       ENVIRONMENT "${environment}")
endfunction()

riposte_godot_test(Imports SETUP import)
foreach(suite Actions Animation Demo Faults Level Lifetime Parity Shapes Windows)
  string(TOLOWER ${suite} script)
  riposte_godot_test(${suite} REQUIRED suite ${script})
endforeach()
riposte_godot_test(LevelOnJolt REQUIRED jolt)
riposte_godot_test(ScriptsHaveNoWarning REQUIRED lint)
riposte_godot_test(Editor REQUIRED editor)
riposte_godot_test(DemoPlaysFromAnExportedPack REQUIRED pack)
# An editor listens on fixed ports.
set_tests_properties(Godot.Editor Godot.DemoPlaysFromAnExportedPack PROPERTIES
                     RESOURCE_LOCK godot_editor)
