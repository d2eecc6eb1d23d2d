# Each folder of scenes is run by `riposte test` on every SIMD path.
if(NOT TARGET riposte_cli)
  return()
endif()

function(riposte_scene_test name folder)
  add_test(NAME Scenes.${name}
           COMMAND ${CMAKE_COMMAND} -DRIPOSTE=$<TARGET_FILE:riposte_cli> -DFOLDER=${folder}
                   "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" "-DOPTIONS=${ARGN}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/on_every_path.cmake)
  set_tests_properties(Scenes.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: no folder")
endfunction()

function(riposte_sweep_tests name folder)
  riposte_scene_test(${name}.beat5 ${folder} --beat 5)
  riposte_scene_test(${name}.beat0 ${folder} --beat 0)
endfunction()

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(entry IN LISTS entries)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
    riposte_scene_test(${entry} ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
  endif()
endforeach()
riposte_sweep_tests(sweep ${CMAKE_CURRENT_SOURCE_DIR}/sweep)

riposte_scene_test(sharedSweep ${RIPOSTE_SHARED_DIR}/scenes/sweep)
riposte_sweep_tests(sharedSweep ${RIPOSTE_SHARED_DIR}/scenes/sweep)

riposte_scene_test(network.hostPoses ${CMAKE_CURRENT_SOURCE_DIR}/network --host-poses --hz 60)
riposte_scene_test(sharedNetwork ${RIPOSTE_SHARED_DIR}/scenes/network)
riposte_scene_test(sharedNetwork.hostPoses ${RIPOSTE_SHARED_DIR}/scenes/network --host-poses --hz 60)
