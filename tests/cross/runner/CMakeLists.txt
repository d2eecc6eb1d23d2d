# riposte-hashes alone, for any system, as cheaply as it can be built. scripts/cross drives this.
cmake_minimum_required(VERSION 3.22)
project(riposte_hashes LANGUAGES CXX)
cmake_path(SET repository NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

# Every dependency is used as headers, so the host's will do. They get a folder of their own, away
# from the headers of the host's C library.
set(HOST_INCLUDE /usr/include CACHE PATH "Where the host has Highway, toml++, tinygltf and fmt")
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(name fmt hwy nlohmann tiny_gltf.h toml++)
  file(CREATE_LINK ${HOST_INCLUDE}/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
foreach(dependency HIGHWAY JSON TINYGLTF TOML)
  set(RIPOSTE_${dependency}_INCLUDE ${borrowed})
endforeach()
include_directories(SYSTEM ${borrowed})

# Indexing the archives would take mingw 20 s, so their objects are linked instead.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcS <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
set(CMAKE_UNITY_BUILD ON)
add_subdirectory(${repository} riposte EXCLUDE_FROM_ALL)
# Only the core is optimised: it holds the arithmetic that a compiler might fuse or reorder.
target_compile_options(riposte_core PRIVATE -O2)

set(scenes animator explanations record runner stage vocabulary)
list(TRANSFORM scenes REPLACE .+ ${repository}/apps/scenes/\\0.cpp)
add_executable(riposte-hashes ../hashes.cpp ${scenes})
riposte_options(riposte-hashes)
target_compile_definitions(riposte-hashes PRIVATE FMT_HEADER_ONLY)
target_include_directories(riposte-hashes PRIVATE ${repository}/apps ${repository}/include)
target_link_libraries(riposte-hashes PRIVATE $<TARGET_OBJECTS:riposte_core>
                      $<TARGET_OBJECTS:riposte_load>)

# Unreal compiles with Clang on Linux, and after the real windows.h on Windows.
include(${repository}/tests/engines/unreal_headers.cmake)
add_custom_target(unreal-headers ALL ${CMAKE_CXX_COMPILER} ${unreal_flags} ${unreal_source}
                  COMMENT "Compiling the public headers among Unreal's macros" VERBATIM)
