if(NOT TARGET riposte_c)
  return()
endif()

# The C++ libraries are linked too, as the reference that the C API must agree with.
find_package(Threads REQUIRED)
riposte_test_program(riposte-test-c-api riposte::c riposte::load Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME CApi.ExportsOnlyItsApiAndNeedsOnlyTheRuntimes
           COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:riposte_c> -DNM=${CMAKE_NM}
                   -DREADELF=${CMAKE_READELF} -DHEADER=${PROJECT_SOURCE_DIR}/include/riposte.h
                   "-DFLAGS=${CMAKE_CXX_FLAGS}" -P ${CMAKE_CURRENT_SOURCE_DIR}/linkage.cmake)
endif()

if(RIPOSTE_APPS)
  foreach(name detection engine-in-charge whole-fight multiplayer)
    add_test(NAME CApi.ExamplePrintsTheSameAsCpp.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${CMAKE_COMMAND} -DREFERENCE=$<TARGET_FILE:riposte-example-${name}>
                     -DPROGRAM=$<TARGET_FILE:riposte-example-c-${name}>
                     -P ${PROJECT_SOURCE_DIR}/tests/support/same_output.cmake)
  endforeach()
endif()
