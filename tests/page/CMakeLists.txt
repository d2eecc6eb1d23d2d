if(NOT TARGET riposte_cli OR CMAKE_CROSSCOMPILING)
  return()
endif()

if(RIPOSTE_STUDIO AND RIPOSTE_NODE AND RIPOSTE_NPM)
  add_test(NAME Page.InChromium COMMAND ${RIPOSTE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/page.test.mjs)
else()
  add_test(NAME Page.InChromium
           COMMAND ${CMAKE_COMMAND} -E echo "Skipped: this build has no page, which needs npm")
endif()
set_tests_properties(Page.InChromium PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "Skipped: "
                     ENVIRONMENT "RIPOSTE_PROGRAM=$<TARGET_FILE:riposte_cli>")
