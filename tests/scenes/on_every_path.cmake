# Runs `RIPOSTE test FOLDER OPTIONS` on each SIMD path. All must pass, with the same hashes.
if(NOT IS_DIRECTORY ${FOLDER})
  message("Skipped: no folder ${FOLDER}")
  return()
endif()

execute_process(COMMAND ${EMULATOR} ${RIPOSTE} --version OUTPUT_VARIABLE version
                COMMAND_ERROR_IS_FATAL ANY)
if(NOT version MATCHES "simd: ([^\r\n]*scalar)")
  message(FATAL_ERROR "--version names no SIMD paths:\n${version}")
endif()
string(REPLACE " " ";" paths "${CMAKE_MATCH_1}")

foreach(path IN LISTS paths)
  set(command ${EMULATOR} ${RIPOSTE} test ${FOLDER} --simd ${path} ${OPTIONS})
  # The JSON has every scene's hash at every rate.
  execute_process(COMMAND ${command} --json OUTPUT_VARIABLE hashes RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    execute_process(COMMAND ${command})
    message(FATAL_ERROR "The scenes fail on ${path} (${status})")
  endif()
  if(NOT DEFINED best)
    set(best ${path})
    set(best_hashes "${hashes}")
  elseif(NOT hashes STREQUAL best_hashes)
    message("${best}:\n${best_hashes}\n${path}:\n${hashes}")
    message(FATAL_ERROR "The hashes differ between ${best} and ${path}")
  endif()
endforeach()
