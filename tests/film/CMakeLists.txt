if(TARGET riposte_film)
  riposte_test_program(riposte-test-film riposte_film)
endif()
