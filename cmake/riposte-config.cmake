# For find_package(riposte). The components are core, load, net and c; none needs another package.
include("${CMAKE_CURRENT_LIST_DIR}/riposte-targets.cmake")

foreach(riposte_part IN LISTS riposte_FIND_COMPONENTS)
  if(TARGET riposte::${riposte_part})
    set(riposte_${riposte_part}_FOUND TRUE)
  elseif(riposte_FIND_REQUIRED_${riposte_part})
    set(riposte_FOUND FALSE)
    set(riposte_NOT_FOUND_MESSAGE "This Riposte has no component \"${riposte_part}\".")
  endif()
endforeach()
unset(riposte_part)
