find_package(Git)
if(NOT Git_FOUND)
  riposte_skip_suite(Embed.CoreAloneByFetchContent "there is no git")
  return()
endif()

add_test(NAME Embed.CoreAloneByFetchContent
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_SOURCE_DIR} -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_UNITY_BUILD=ON
                 -DRIPOSTE_HIGHWAY_INCLUDE=${RIPOSTE_HIGHWAY_INCLUDE})
set_tests_properties(Embed.CoreAloneByFetchContent PROPERTIES
                     PASS_REGULAR_EXPRESSION "\norc takes 20 at 0\\.078 s\n$" COST 100)
