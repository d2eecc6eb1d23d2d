if(NOT (RIPOSTE_INSTALL AND TARGET riposte_c AND TARGET riposte_cli AND UNIX)
   OR CMAKE_CROSSCOMPILING)
  return()
endif()
enable_language(C)

function(riposte_package_test name route)
  add_test(NAME Package.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${route} ${PROJECT_BINARY_DIR})
  # A sanitized library needs its users to have the same flags.
  set(tools CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} "CFLAGS=${CMAKE_CXX_FLAGS}"
      "CXXFLAGS=${CMAKE_CXX_FLAGS}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
  # Each install writes its manifest in the build folder.
  set_tests_properties(Package.${name} PROPERTIES ENVIRONMENT "${tools}" RESOURCE_LOCK install)
endfunction()

riposte_package_test(InstalledByFindPackage install)
riposte_package_test(ArchiveByPkgConfig archive)
if(RIPOSTE_SHLIBDEPS)
  riposte_package_test(DebByFindPackage deb)
else()
  riposte_skip_suite(Package.DebByFindPackage "there is no dpkg-shlibdeps")
endif()
