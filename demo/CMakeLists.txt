# Writes fighter.gltf. After a change here: build/riposte-make-fighter demo/fighter.gltf
find_package(glm REQUIRED)
# By its file, since the name of its CMake target differs from release to release.
find_library(RIPOSTE_TINYGLTF_LIBRARY tinygltf REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp)
add_executable(riposte-make-fighter ${sources})
riposte_options(riposte-make-fighter)
target_link_libraries(riposte-make-fighter PRIVATE glm::glm ${RIPOSTE_TINYGLTF_LIBRARY})
