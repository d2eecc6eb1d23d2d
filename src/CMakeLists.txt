# The core. It needs Highway's headers and nothing else: no exceptions, RTTI, files or threads.
find_path(RIPOSTE_HIGHWAY_INCLUDE hwy/highway.h REQUIRED DOC "The folder that holds hwy/highway.h")

function(riposte_core_options target)
  riposte_options(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-exceptions -fno-rtti>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS math/*.cpp motion/*.cpp collide/*.cpp combat/*.cpp combat/*/*.cpp)
add_library(riposte_core STATIC ${sources})
add_library(riposte::core ALIAS riposte_core)
riposte_core_options(riposte_core)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Both showed in profiles. GCC copies middling structs with `rep movs`, which is slow to start,
  # and reloads scalars that it has just stored as vectors, which stalls.
  target_compile_options(riposte_core PRIVATE -mstringop-strategy=libcall -fno-tree-slp-vectorize)
  # By default it keeps no struct as large as three AVX-512 vectors in registers.
  set(kernels motion/kernels.cpp collide/capsule_sweep.cpp collide/chords.cpp
              collide/footprints.cpp collide/slabs.cpp)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS
                              --param=sra-max-scalarization-size-Ospeed=2048)
endif()
target_compile_definitions(riposte_core PRIVATE RIPOSTE_VERSION="${PROJECT_VERSION}")
