# LIBRARY must export the functions of HEADER and nothing else, and need only the runtimes.
cmake_minimum_required(VERSION 3.22)

file(STRINGS ${HEADER} declared REGEX "^RP_API ")
string(REGEX MATCHALL "rp_[a-z_]+\\(" declared "${declared}")
string(REPLACE "(" "" declared "${declared}")
list(SORT declared)

execute_process(COMMAND ${NM} --dynamic --defined-only --format=posix ${LIBRARY}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[@ ][^\n]*\n" ";" exported "${symbols}")
list(FILTER exported EXCLUDE REGEX "^(RIPOSTE_[0-9.]+)?$")  # The symbols' version.
list(SORT exported)
if(NOT declared OR NOT exported STREQUAL declared)
  message(FATAL_ERROR "The header declares:\n${declared}\nThe library exports:\n${exported}")
endif()

execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${READELF} --dynamic ${LIBRARY}
                OUTPUT_VARIABLE dynamic COMMAND_ERROR_IS_FATAL ANY)
if(NOT dynamic MATCHES "soname: \\[libriposte\\.so\\.0\\]")
  message(FATAL_ERROR "The soname is not libriposte.so.0:\n${dynamic}")
endif()
string(REGEX MATCHALL "Shared library: \\[[^\n]+" needed "${dynamic}")
if(NOT needed)
  message(FATAL_ERROR "readelf lists no library at all:\n${dynamic}")
endif()
list(FILTER needed EXCLUDE REGEX "\\[(lib(c|m|gcc_s|stdc\\+\\+|c\\+\\+|c\\+\\+abi)\\.so|ld-linux)")
if(FLAGS MATCHES "-fsanitize")
  list(FILTER needed EXCLUDE REGEX "\\[lib(a|ub|t)san\\.so")
endif()
if(needed)
  message(FATAL_ERROR "The library needs more than the C and C++ runtimes: ${needed}")
endif()
