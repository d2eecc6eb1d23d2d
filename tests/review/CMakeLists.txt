if(TARGET riposte_review)
  riposte_test_program(riposte-test-review riposte_review)
  # Some start the program through a POSIX shell.
  if(TARGET riposte_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_dependencies(riposte-test-review riposte_cli)
    target_compile_definitions(riposte-test-review
                               PRIVATE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte_cli>")
  endif()
endif()
