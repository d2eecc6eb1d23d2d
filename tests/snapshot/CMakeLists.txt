riposte_test_program(riposte-test-snapshot riposte::core)
