riposte_test_program(riposte-test-engines riposte::core)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  include(unreal_headers.cmake)
  add_test(NAME Unreal.HeadersCompileAmongItsMacros
           COMMAND ${CMAKE_CXX_COMPILER} ${unreal_flags} ${unreal_source})
endif()
