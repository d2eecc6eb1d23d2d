# The program's side of `riposte studio`. The page is in page/.
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(RIPOSTE_HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
pkg_check_modules(RIPOSTE_LIBSODIUM REQUIRED IMPORTED_TARGET libsodium)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_studio STATIC ${sources})
riposte_options(riposte_studio)
target_include_directories(riposte_studio PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(riposte_studio PUBLIC riposte::load
                      PRIVATE riposte_film riposte_import riposte_review nlohmann_json::nlohmann_json
                              PkgConfig::RIPOSTE_HTTPLIB PkgConfig::RIPOSTE_LIBSODIUM Threads::Threads)
# The time goes in the core. Optimising these two would only slow the build.
set_source_files_properties(messages.cpp server.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
