find_package(Threads REQUIRED)
riposte_test_program(riposte-test-world riposte::core Threads::Threads)
