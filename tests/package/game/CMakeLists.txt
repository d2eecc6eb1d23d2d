# A game that finds an installed Riposte, and builds the examples that were installed with it.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)

find_package(riposte 0.1 REQUIRED COMPONENTS c)
add_executable(fight_c ${EXAMPLES}/c/whole_fight.c)
target_link_libraries(fight_c PRIVATE riposte::c)

find_package(riposte QUIET COMPONENTS no_such_part)
if(riposte_FOUND)
  message(FATAL_ERROR "A component that does not exist was found")
endif()

if(WITH_CXX)
  enable_language(CXX)
  find_package(riposte REQUIRED COMPONENTS load net)
  add_executable(fight_cxx ${EXAMPLES}/whole_fight.cpp)
  target_link_libraries(fight_cxx PRIVATE riposte::load)
  add_executable(multiplayer ${EXAMPLES}/multiplayer.cpp)
  target_link_libraries(multiplayer PRIVATE riposte::load riposte::net)
endif()
