# The core's own containers, against the standard library's.
riposte_test_program(riposte-test-containers riposte::core)
target_include_directories(riposte-test-containers PRIVATE ${PROJECT_SOURCE_DIR}/src)
