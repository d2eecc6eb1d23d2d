find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(riposte_cli ${sources})
set_target_properties(riposte_cli PROPERTIES OUTPUT_NAME riposte)
riposte_options(riposte_cli)
target_link_libraries(riposte_cli PRIVATE riposte_scenes CLI11::CLI11 fmt::fmt
                      nlohmann_json::nlohmann_json)
