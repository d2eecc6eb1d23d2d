# The flags that every target of this project takes, and that none passes on to its users.
function(riposte_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds once where a multiply and an add round twice, so the same fight
    # on every CPU needs contraction off. Designated initialisers may leave fields at their defaults.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                           $<$<BOOL:${RIPOSTE_WERROR}>:-Werror>)
  endif()
endfunction()
