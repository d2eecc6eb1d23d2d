# The C++ examples again, in C99. Tests compare what the two print.
enable_language(C)
foreach(name detection engine_in_charge whole_fight multiplayer)
  string(REPLACE _ - target riposte-example-c-${name})
  add_executable(${target} ${name}.c)
  target_link_libraries(${target} PRIVATE riposte::c)
  riposte_c_options(${target})
endforeach()
