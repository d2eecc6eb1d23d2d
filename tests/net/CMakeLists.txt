if(NOT TARGET riposte_bots)
  return()
endif()

riposte_test_program(riposte-test-net riposte_bots)
# A hostile client speaks the protocol itself.
target_include_directories(riposte-test-net PRIVATE ${PROJECT_SOURCE_DIR}/src)
