# Files to definitions. Its three dependencies are used as headers, so a game ships none of them.
find_path(RIPOSTE_TINYGLTF_INCLUDE tiny_gltf.h REQUIRED DOC "The folder that holds tiny_gltf.h")
find_path(RIPOSTE_JSON_INCLUDE nlohmann/json.hpp REQUIRED DOC "The folder that holds nlohmann/")
find_path(RIPOSTE_TOML_INCLUDE toml++/toml.h REQUIRED DOC "The folder that holds toml++/")

file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
add_library(riposte_load STATIC ${sources})
add_library(riposte::load ALIAS riposte_load)
riposte_options(riposte_load)
target_link_libraries(riposte_load PUBLIC riposte::core)
target_include_directories(riposte_load PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(riposte_load SYSTEM PRIVATE ${RIPOSTE_TINYGLTF_INCLUDE}
                           ${RIPOSTE_JSON_INCLUDE} ${RIPOSTE_TOML_INCLUDE})
# The namespace is renamed so that a game can link its own tinygltf beside this one.
target_compile_definitions(riposte_load PRIVATE tinygltf=riposte_tinygltf TINYGLTF_NO_FS
                           TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE)
set_target_properties(riposte_load PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
