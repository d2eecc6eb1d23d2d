find_package(GTest REQUIRED)
include(GoogleTest)

# One test program for each folder here. Tests that read the optional shared data skip without it.
set(RIPOSTE_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Third-party characters and their scenes, which are not part of this repository")

function(riposte_test_program name)
  set(CMAKE_UNITY_BUILD ON)  # Most of the time would go on GoogleTest's headers.
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  riposte_options(${name})
  # Optimising the tests themselves costs more time than it saves.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE RIPOSTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                             RIPOSTE_SHARED_DIR="${RIPOSTE_SHARED_DIR}")
  target_link_libraries(${name} PRIVATE GTest::gtest_main ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# Stands in for a suite whose tool is missing, so that CTest lists it by name, with the reason.
function(riposte_skip_suite name reason)
  if(RIPOSTE_REQUIRE_ALL)
    message(FATAL_ERROR "RIPOSTE_REQUIRE_ALL is on, but ${name} cannot run: ${reason}")
  endif()
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
