if(NOT TARGET riposte_bots)
  return()
endif()

riposte_test_program(riposte-test-net riposte_bots)
# A hostile client speaks the protocol itself.
target_include_directories(riposte-test-net PRIVATE ${PROJECT_SOURCE_DIR}/src)

add_test(NAME Example.MultiplayerPredictsAndConfirms
         COMMAND riposte-example-multiplayer ${PROJECT_SOURCE_DIR}/demo/arena.toml)
set_tests_properties(Example.MultiplayerPredictsAndConfirms PROPERTIES PASS_REGULAR_EXPRESSION
                     "^sparks fly\nthe server agrees: 80 left\n$")
