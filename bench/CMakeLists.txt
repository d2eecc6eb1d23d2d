if(NOT RIPOSTE_APPS)
  message(FATAL_ERROR "RIPOSTE_BENCH needs RIPOSTE_APPS")
endif()

set(RIPOSTE_JOLT_PREFIX "" CACHE PATH "Where Jolt 5.5, built as Distribution, is installed, if at all")

find_package(Bullet REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)

# The script and its judge, which know of no engine.
add_library(riposte_battle STATIC battle.cpp brute_force.cpp host.cpp kit.cpp terrain.cpp)
riposte_options(riposte_battle)
target_include_directories(riposte_battle PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(riposte_battle PUBLIC riposte::load PRIVATE glm::glm)

set(peer_sources bullet_physics.cpp peer_engine.cpp peer_poser.cpp)
add_executable(riposte-bench main.cpp measure.cpp peer_bounds.cpp report.cpp riposte_engine.cpp
               twin_worlds.cpp workloads.cpp
               ${peer_sources})
riposte_options(riposte-bench)
# The peers borrow the core's sampler.
target_include_directories(riposte-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(riposte-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(riposte-bench PRIVATE riposte_battle riposte_scenes ${BULLET_LIBRARIES}
                      CLI11::CLI11 fmt::fmt)
target_compile_definitions(riposte-bench PRIVATE
                           RIPOSTE_FIGHTER_FILE="${PROJECT_SOURCE_DIR}/demo/fighter.toml")

# Riposte picks its instructions at run time. The peers get the same ones at compile time.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native RIPOSTE_HAS_MARCH_NATIVE)
if(RIPOSTE_HAS_MARCH_NATIVE)
  set_source_files_properties(${peer_sources} PROPERTIES COMPILE_OPTIONS -march=native)
endif()

if(EXISTS "${RIPOSTE_JOLT_PREFIX}/include/Jolt/Jolt.h")
  unset(Jolt_DIR CACHE)
  find_package(Jolt REQUIRED CONFIG PATHS ${RIPOSTE_JOLT_PREFIX} NO_DEFAULT_PATH)
  # The package adds defines by our build type, as if Jolt had been built with it too. They change
  # the layout of its classes, so keep only those of Distribution.
  get_target_property(defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(GENEX_STRIP "${defines}" defines)
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${defines};NDEBUG")

  # A library of its own keeps Jolt's flags from the rest. Linking it puts its folder on the run
  # path, where the newer libstdc++ that it needs is too.
  add_library(riposte_jolt_peer STATIC jolt_physics.cpp)
  riposte_options(riposte_jolt_peer)
  target_include_directories(riposte_jolt_peer PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(riposte_jolt_peer PRIVATE riposte::core Jolt::Jolt)
  target_link_libraries(riposte-bench PRIVATE riposte_jolt_peer)
  target_compile_definitions(riposte-bench PRIVATE RIPOSTE_HAS_JOLT=1)
  set_target_properties(riposte-bench PROPERTIES RIPOSTE_ENGINES "riposte;jolt;bullet")
else()
  target_compile_definitions(riposte-bench PRIVATE RIPOSTE_HAS_JOLT=0)
  set_target_properties(riposte-bench PROPERTIES RIPOSTE_ENGINES "riposte;bullet")
endif()
