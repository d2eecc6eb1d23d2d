if(NOT TARGET riposte_cli OR CMAKE_CROSSCOMPILING)
  return()
endif()

if(NOT (RIPOSTE_STUDIO AND RIPOSTE_NODE AND RIPOSTE_NPM))
  riposte_skip_suite(Page.InChromium "this build has no page, which needs npm")
  return()
endif()

add_test(NAME Page.InChromium COMMAND ${RIPOSTE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/page.test.mjs)
set_tests_properties(Page.InChromium PROPERTIES TIMEOUT 600 COST 100
                     ENVIRONMENT "RIPOSTE_PROGRAM=$<TARGET_FILE:riposte_cli>")
# The test looks for Chromium itself.
if(RIPOSTE_REQUIRE_ALL)
  set_tests_properties(Page.InChromium PROPERTIES FAIL_REGULAR_EXPRESSION "Skipped: ")
else()
  set_tests_properties(Page.InChromium PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
endif()
