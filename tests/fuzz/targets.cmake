# The fuzz targets, as a library that lacks a `main`.
set(here ${CMAKE_CURRENT_LIST_DIR})
cmake_path(SET repository NORMALIZE ${here}/../..)
file(GLOB sources CONFIGURE_DEPENDS ${here}/*.cpp ${here}/targets/*.cpp ${here}/c_api/*.cpp)
list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
add_library(riposte_fuzz STATIC ${sources} ${repository}/tests/snapshot/brawl.cpp
            ${repository}/tests/snapshot/kit.cpp)
riposte_options(riposte_fuzz)
target_include_directories(riposte_fuzz PUBLIC ${repository}/tests PRIVATE ${repository}/src)
target_compile_definitions(riposte_fuzz PRIVATE RIPOSTE_SOURCE_DIR="${repository}")
target_link_libraries(riposte_fuzz PUBLIC riposte_scenes riposte::net riposte::c)
