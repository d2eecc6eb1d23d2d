# These start the program through a POSIX shell.
if(TARGET riposte_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  riposte_test_program(riposte-test-cli riposte_scenes)
  add_dependencies(riposte-test-cli riposte_cli)
  target_compile_definitions(riposte-test-cli PRIVATE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte_cli>")
endif()
