# A game that takes the core alone, as docs/packages.md describes.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(riposte GIT_REPOSITORY ${URL} GIT_TAG main)
set(RIPOSTE_LOADER OFF)
FetchContent_MakeAvailable(riposte)  # This calls add_subdirectory.

add_executable(game detection.cpp)
target_link_libraries(game PRIVATE riposte::core)

get_directory_property(folders DIRECTORY ${riposte_SOURCE_DIR} SUBDIRECTORIES)
if(NOT folders MATCHES "^[^;]*/src$")
  message(FATAL_ERROR "More than the core came along: ${folders}")
endif()
if(CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "The game's build type was changed to ${CMAKE_BUILD_TYPE}")
endif()
