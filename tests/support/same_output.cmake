# Fails unless the commands REFERENCE and PROGRAM both succeed, and print the same something.
execute_process(COMMAND ${REFERENCE} OUTPUT_VARIABLE expected COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
if(expected STREQUAL "" OR NOT printed STREQUAL expected)
  message(FATAL_ERROR "${REFERENCE} printed:\n${expected}\n${PROGRAM} printed:\n${printed}")
endif()
