# Reads the model formats that the library leaves to the tools.
find_package(assimp REQUIRED)
find_path(RIPOSTE_DRACO_INCLUDE draco/compression/decode.h REQUIRED)
find_library(RIPOSTE_DRACO_LIBRARY draco REQUIRED)
find_path(RIPOSTE_MESHOPT_INCLUDE meshoptimizer.h REQUIRED)
find_library(RIPOSTE_MESHOPT_LIBRARY meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_import STATIC ${sources})
riposte_options(riposte_import)
# The libraries do the heavy work, and nlohmann/json takes twice as long to compile at -O3.
target_compile_options(riposte_import PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
target_include_directories(riposte_import PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(riposte_import SYSTEM PRIVATE ${RIPOSTE_JSON_INCLUDE}
                           ${RIPOSTE_DRACO_INCLUDE} ${RIPOSTE_MESHOPT_INCLUDE})
target_link_libraries(riposte_import PUBLIC riposte::load
                      PRIVATE assimp::assimp ${RIPOSTE_DRACO_LIBRARY} ${RIPOSTE_MESHOPT_LIBRARY})
