# A game that takes the core alone, as docs/building.md describes.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

set(repository ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(RIPOSTE_LOADER OFF)
add_subdirectory(${repository} riposte)

add_executable(game ${repository}/examples/detection.cpp)
target_link_libraries(game PRIVATE riposte::core)

get_directory_property(folders DIRECTORY ${repository} SUBDIRECTORIES)
if(NOT folders MATCHES "^[^;]*/src$")
  message(FATAL_ERROR "More than the core came along: ${folders}")
endif()
if(CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "The game's build type was changed to ${CMAKE_BUILD_TYPE}")
endif()
