# Plays actions in a World to find where they hit and what is wrong with them.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_review STATIC ${sources})
riposte_options(riposte_review)
target_include_directories(riposte_review PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(riposte_review PUBLIC riposte::load
                      PRIVATE riposte_measure riposte_scenes fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(riposte_review SYSTEM PRIVATE ${RIPOSTE_TOML_INCLUDE})
