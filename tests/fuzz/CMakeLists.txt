# The kept finds and the seeded round with this build's compiler, which checks the invariants.
# `make fuzz-round` runs them under the sanitizers.
if(NOT TARGET riposte_scenes OR NOT TARGET riposte_c)
  return()
endif()

set(CMAKE_UNITY_BUILD ON)
include(targets.cmake)
# Optimising the targets themselves costs more time than it saves.
target_compile_options(riposte_fuzz PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

add_executable(riposte-fuzz-round round_main.cpp)
riposte_options(riposte-fuzz-round)
target_link_libraries(riposte-fuzz-round PRIVATE riposte_fuzz)
set_target_properties(riposte-fuzz-round PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# Only so that it is compiled and linted with the rest.
add_library(riposte_fuzz_search OBJECT libfuzzer_main.cpp)
riposte_options(riposte_fuzz_search)
target_link_libraries(riposte_fuzz_search PRIVATE riposte_fuzz)

file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
foreach(target IN LISTS targets)
  cmake_path(GET target STEM name)
  add_test(NAME Fuzz.KeptFindsAndSeededRound.${name} COMMAND riposte-fuzz-round ${name})
endforeach()
