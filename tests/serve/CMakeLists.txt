# These start their own server, on a free port of loopback.
if(TARGET riposte_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  riposte_test_program(riposte-test-serve riposte_bots riposte_udp riposte::load)
  add_dependencies(riposte-test-serve riposte_cli)
  target_compile_definitions(riposte-test-serve PRIVATE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte_cli>")
endif()
