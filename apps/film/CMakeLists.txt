# Records a fight for Studio's page to show.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_film STATIC ${sources})
riposte_options(riposte_film)
target_link_libraries(riposte_film PUBLIC riposte_review riposte_scenes
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
