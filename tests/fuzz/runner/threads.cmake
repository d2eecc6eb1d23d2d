# The tests that start threads, for ThreadSanitizer.
find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# A crowd would take minutes in an unoptimised core.
target_compile_options(riposte_core PRIVATE -O1)

set(suites c_api/fight_test cli/runner_test demo/crowd_test world/resources_test)
list(TRANSFORM suites REPLACE .+ ${repository}/tests/\\0.cpp)
add_executable(riposte-test-threads ${suites})
riposte_options(riposte-test-threads)
target_include_directories(riposte-test-threads PRIVATE ${repository}/tests)
target_compile_definitions(riposte-test-threads PRIVATE RIPOSTE_SOURCE_DIR="${repository}")
target_link_libraries(riposte-test-threads PRIVATE riposte_scenes riposte::c GTest::gtest_main
                      Threads::Threads)
gtest_discover_tests(riposte-test-threads TEST_FILTER "*Thread*:*Jobs*" DISCOVERY_MODE PRE_TEST
                     DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
