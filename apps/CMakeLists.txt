if(NOT RIPOSTE_LOADER)
  message(FATAL_ERROR "RIPOSTE_APPS reads files, so it needs RIPOSTE_LOADER")
endif()

foreach(folder scenes bots udp import measure review film studio/page studio cli)
  add_subdirectory(${folder})
endforeach()
