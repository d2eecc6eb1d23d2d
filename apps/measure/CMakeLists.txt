# Measures characters and their clips, for `riposte inspect` and `riposte init`.
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_measure STATIC ${sources})
riposte_options(riposte_measure)
target_link_libraries(riposte_measure PUBLIC riposte_scenes PRIVATE fmt::fmt)
