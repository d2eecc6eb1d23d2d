if(NOT RIPOSTE_APPS)
  return()
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/fighter.gltf)
add_custom_command(OUTPUT ${generated} COMMAND riposte-make-fighter ${generated}
                   DEPENDS riposte-make-fighter)

find_package(Threads REQUIRED)
riposte_test_program(riposte-test-demo riposte::load Threads::Threads ${RIPOSTE_TINYGLTF_LIBRARY})
target_sources(riposte-test-demo PRIVATE ${generated})
target_compile_definitions(riposte-test-demo PRIVATE RIPOSTE_GENERATED_FIGHTER="${generated}")

add_test(NAME Demo.TheFightIsTheSameAtThreeRates
         COMMAND ${PROJECT_SOURCE_DIR}/demo/run $<TARGET_FILE:riposte_cli>)

# The blade turns from -90° at 900°/s, and touches a body 1.2 m away when 1.2 sin(angle) is the sum
# of their radii, 0.4 m: at (90 - 19.47) / 900 = 0.0784 s. Within 2 mm is within 0.00012 s.
add_test(NAME Example.DetectionReportsTheHit COMMAND riposte-example-detection)
set_tests_properties(Example.DetectionReportsTheHit PROPERTIES
                     PASS_REGULAR_EXPRESSION "^orc takes 20 at 0\\.078 s\n$")
