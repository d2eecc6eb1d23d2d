if(NOT RIPOSTE_LOADER)
  message(FATAL_ERROR "RIPOSTE_APPS reads files, so it needs RIPOSTE_LOADER")
endif()

# Each program's library is compiled as one source, which saves parsing the same headers many times.
set(CMAKE_UNITY_BUILD ON)

foreach(folder scenes bots udp import measure review film studio/page studio cli)
  add_subdirectory(${folder})
endforeach()
