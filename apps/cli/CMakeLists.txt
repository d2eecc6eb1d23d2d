find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

include(embed_demo.cmake)
riposte_embed_demo(${CMAKE_CURRENT_BINARY_DIR}/demo_files.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(riposte_cli ${sources} ${CMAKE_CURRENT_BINARY_DIR}/demo_files.cpp)
set_target_properties(riposte_cli PROPERTIES OUTPUT_NAME riposte)
riposte_options(riposte_cli)
target_link_libraries(riposte_cli PRIVATE riposte_bots riposte_film riposte_import riposte_measure
                      riposte_review riposte_scenes riposte_studio riposte_studio_page riposte_udp
                      CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
