if(TARGET riposte_studio AND NOT CMAKE_CROSSCOMPILING)
  riposte_test_program(riposte-test-studio riposte_studio riposte_studio_page
                       PkgConfig::RIPOSTE_HTTPLIB)
  add_dependencies(riposte-test-studio riposte_cli)
  target_compile_definitions(riposte-test-studio PRIVATE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte_cli>")
endif()
