if(TARGET riposte_load)
  riposte_test_program(riposte-test-load riposte::load)
endif()
