if(NOT TARGET riposte::load)
  return()
endif()
riposte_test_program(riposte-test-hits riposte::load)

# The level's tests run a second time with Bullet as the host's physics.
find_package(Bullet)
if(BULLET_FOUND)
  target_compile_definitions(riposte-test-hits PRIVATE RIPOSTE_WITH_BULLET)
  target_include_directories(riposte-test-hits SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(riposte-test-hits PRIVATE ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
else()
  riposte_skip_suite(Level.WithBullet "there is no Bullet")
endif()

if(NOT RIPOSTE_APPS)
  return()
endif()

# At these rates the path through the host's poses is the clip's own wherever a scene has a contact.
foreach(hz 60 240)
  add_test(NAME Scenes.hits.hostPoses${hz}
           COMMAND riposte_cli test ${PROJECT_SOURCE_DIR}/tests/scenes/hits --host-poses --hz ${hz})
endforeach()

add_test(NAME Demo.TheArmourysRecipesHold
         COMMAND riposte_cli test ${PROJECT_SOURCE_DIR}/demo/armoury-trial.toml)

# The blade touches at (90 - asin(0.4 / 1.2)) / 900 = 0.0784 s of a playback that runs at half speed.
add_test(NAME Example.EngineInChargeReportsTheHit COMMAND riposte-example-engine-in-charge)
set_tests_properties(Example.EngineInChargeReportsTheHit PROPERTIES PASS_REGULAR_EXPRESSION
                     "^hit at 0\\.157 s\nended at 0\\.400 s\nhealth 30, stamina 75\n$")
