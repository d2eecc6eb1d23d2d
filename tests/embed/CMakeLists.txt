# Builds game/ from nothing, unoptimised so that compiling the core again costs little.
add_test(NAME Embed.CoreAloneByAddSubdirectory
         COMMAND ${CMAKE_CTEST_COMMAND}
                 --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/game ${CMAKE_CURRENT_BINARY_DIR}/game
                 --build-generator ${CMAKE_GENERATOR} --build-noclean
                 --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                                 -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
                                 -DRIPOSTE_HIGHWAY_INCLUDE=${RIPOSTE_HIGHWAY_INCLUDE}
                 --test-command game)
set_tests_properties(Embed.CoreAloneByAddSubdirectory PROPERTIES
                     PASS_REGULAR_EXPRESSION "\norc takes 20 at 0\\.078 s\n" COST 100)
