riposte_test_program(riposte-test-debug riposte::core)
