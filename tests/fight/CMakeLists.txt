if(TARGET riposte_load)
  riposte_test_program(riposte-test-fight riposte::load)
endif()
