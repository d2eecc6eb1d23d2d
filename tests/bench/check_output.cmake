# Runs BENCH on a small battle, and checks its line for each pose mode and each of ENGINES.
execute_process(COMMAND ${BENCH} --json --fighters 100 --steps 60 --sample 60
                OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" lines "${output}")
string(REPLACE "," ";" engines "${ENGINES}")

foreach(poses host clips)
  foreach(engine IN LISTS engines)
    list(POP_FRONT lines line)
    string(CONCAT shape
           "^{\"workload\":\"battle\",\"poses\":\"${poses}\",\"fighters\":100,\"engine\":\"${engine}\","
           "\"threads\":1,\"us_per_step\":[0-9.]+,\"hits\":[1-9][0-9]*,\"missed\":[0-9]+,\"false\":[0-9]+,")
    if(NOT line MATCHES "${shape}")
      message(FATAL_ERROR "Expected ${engine} with ${poses} poses, and got: ${line}")
    endif()

    string(JSON missed GET "${line}" missed)
    string(JSON false_hits GET "${line}" false)
    string(JSON sampled GET "${line}" sampled_hits)
    math(EXPR errors "${missed} + ${false_hits}")
    # A peer errs on grazes. One that errs more often has been set up wrongly, and is no yardstick.
    math(EXPR allowed "${sampled} / 10")
    if(engine STREQUAL "riposte")
      set(allowed 0)
    endif()
    if(sampled LESS 20 OR errors GREATER allowed)
      message(FATAL_ERROR "Too many errors, or too small a sample: ${line}")
    endif()
  endforeach()
endforeach()

if(lines)
  message(FATAL_ERROR "Lines beyond the expected ones: ${lines}")
endif()
