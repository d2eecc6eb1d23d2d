# These start the program through a POSIX shell.
if(TARGET riposte_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  riposte_test_program(riposte-test-measure riposte_measure)
  add_dependencies(riposte-test-measure riposte_cli)
  target_compile_definitions(riposte-test-measure PRIVATE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte_cli>")
endif()
