# The core's own parts, where the public API cannot reach their edges.
riposte_test_program(riposte-test-collide riposte::core)
target_include_directories(riposte-test-collide PRIVATE ${PROJECT_SOURCE_DIR}/src)
