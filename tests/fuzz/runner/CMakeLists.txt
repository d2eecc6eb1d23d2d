# What runs under the sanitizers, as cheaply as it can be built. scripts/fuzz drives this.
cmake_minimum_required(VERSION 3.22)
project(riposte_fuzz LANGUAGES CXX)
cmake_path(SET repository NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(PURPOSE round CACHE STRING "search, round or threads")

if(PURPOSE STREQUAL threads)
  set(sanitizers thread)
  add_compile_options(-g1)
else()
  set(sanitizers address,undefined)
  add_compile_options(-gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all)
endif()
# The core has no RTTI, which two of the checks need.
add_compile_options(-fsanitize=${sanitizers} -fno-sanitize=vptr -fno-omit-frame-pointer
                    $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
add_link_options(-fsanitize=${sanitizers})
if(PURPOSE STREQUAL search)
  # Tracing comparisons makes a run four times as slow, and the targets pass the checksums anyway.
  add_compile_options(-O1 -fsanitize=fuzzer-no-link
                      -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
endif()

set(CMAKE_UNITY_BUILD ON)
set(RIPOSTE_NET ON)
set(RIPOSTE_C_API ON)
add_subdirectory(${repository} riposte EXCLUDE_FROM_ALL)

find_package(fmt REQUIRED)
set(scenes animator expectations explanations record recording recording_file runner saving stage
    thread_pool vocabulary)
list(TRANSFORM scenes REPLACE .+ ${repository}/apps/scenes/\\0.cpp)
add_library(riposte_scenes STATIC ${scenes})
riposte_options(riposte_scenes)
target_include_directories(riposte_scenes PUBLIC ${repository}/apps)
target_link_libraries(riposte_scenes PUBLIC riposte::load PRIVATE fmt::fmt)

if(PURPOSE STREQUAL threads)
  enable_testing()
  include(threads.cmake)
  return()
endif()

include(../targets.cmake)
if(PURPOSE STREQUAL search)
  add_executable(riposte-fuzz ../libfuzzer_main.cpp)
  target_link_options(riposte-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_executable(riposte-fuzz ../round_main.cpp)
endif()
target_link_libraries(riposte-fuzz PRIVATE riposte_fuzz)
