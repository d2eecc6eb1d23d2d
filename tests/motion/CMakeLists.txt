riposte_test_program(riposte-test-motion riposte::core)
