if(NOT TARGET riposte-bench)
  return()
endif()

riposte_test_program(riposte-test-bench riposte_battle)

# A tiny run of the program itself. It looks at no timing.
get_target_property(engines riposte-bench RIPOSTE_ENGINES)
if(NOT "jolt" IN_LIST engines)
  riposte_skip_suite(Bench.WithJolt "there is no Jolt, which `make jolt` installs by micromamba")
endif()
list(JOIN engines "," engines)
add_test(NAME Bench.PrintsALineForEachCase
         COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:riposte-bench> -DENGINES=${engines}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
# It fails if threads change the fight, whether they share one world or have one each.
add_test(NAME Bench.RunsOnThreads
         COMMAND riposte-bench --workload threads --fighters 2100 --steps 10 --sample 0)
# A walkers' fight is not the plain battle that it is timed against, so their hashes may differ.
add_test(NAME Bench.RunsATwistOnThreads
         COMMAND riposte-bench --workload lunge --threads 2 --fighters 300 --steps 5)
