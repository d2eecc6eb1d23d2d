# The golden hashes with this build's compiler. `make cross` checks them with others.
if(NOT TARGET riposte_scenes)
  return()
endif()

add_executable(riposte-hashes hashes.cpp)
riposte_options(riposte-hashes)
target_link_libraries(riposte-hashes PRIVATE riposte_scenes)
add_test(NAME Golden.EveryScenesHashIsUnchanged COMMAND riposte-hashes
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
