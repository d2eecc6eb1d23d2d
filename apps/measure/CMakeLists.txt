# Measures characters and their clips, for `riposte inspect` and `riposte init`.
find_package(fmt REQUIRED)
find_package(glm REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_measure STATIC ${sources})
riposte_options(riposte_measure)
target_link_libraries(riposte_measure PUBLIC riposte_import riposte_scenes glm::glm PRIVATE fmt::fmt)
