if(NOT RIPOSTE_LOADER)
  message(FATAL_ERROR "RIPOSTE_APPS reads files, so it needs RIPOSTE_LOADER")
endif()

add_subdirectory(scenes)
add_subdirectory(bots)
add_subdirectory(cli)
add_subdirectory(udp)
