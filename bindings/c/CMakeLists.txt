# The C API: one shared library that holds the core, the loader and the network layer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_c SHARED ${sources})
add_library(riposte::c ALIAS riposte_c)
riposte_options(riposte_c)
target_link_libraries(riposte_c PRIVATE riposte::core riposte::load riposte::net)
target_include_directories(riposte_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(riposte_c PRIVATE RP_BUILDING)
# The soname changes only if a program built against an earlier release could break.
set_target_properties(riposte_c PROPERTIES
  OUTPUT_NAME riposte EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  INTERFACE_COMPILE_FEATURES "")  # Its users need no C++.
if(WIN32)
  # So that it is not riposte.dll, which is the name of the C# assembly.
  set_target_properties(riposte_c PROPERTIES PREFIX lib)
endif()
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(riposte_c PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# Hidden visibility leaves the standard library's templates exported; the linker hides those too.
if(APPLE)
  target_link_options(riposte_c PRIVATE "LINKER:-exported_symbol,_rp_*")
elseif(NOT WIN32)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(riposte_c PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(riposte_c PROPERTIES LINK_DEPENDS ${exports})
endif()

# For this project's programs in C, which hold the header to strict C99.
function(riposte_c_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -ffp-contract=off -pedantic -Wall -Wextra -Wshadow
                           -Wconversion -Wstrict-prototypes $<$<BOOL:${RIPOSTE_WERROR}>:-Werror>)
  endif()
endfunction()
