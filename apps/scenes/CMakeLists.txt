# Runs scenes and checks their expectations, for the command line and for tests.
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_scenes STATIC ${sources})
riposte_options(riposte_scenes)
target_include_directories(riposte_scenes PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(riposte_scenes PUBLIC riposte::load PRIVATE fmt::fmt Threads::Threads)
