# Readies a target for a unity build, in which its sources are compiled as one.
function(riposte_allow_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    # A source with macros configures a library, or is included again by Highway.
    cmake_path(ABSOLUTE_PATH source)
    if(EXISTS ${source})
      file(STRINGS ${source} macros REGEX "^#define " LIMIT_COUNT 1)
      if(macros)
        set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      endif()
    endif()
  endforeach()
  # GCC takes each source for a header, and would warn of its private types.
  target_compile_options(${target} PRIVATE
                         $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endfunction()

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
    # Hot code joins tests with | on purpose, to have no branches.
    target_compile_options(${target} PRIVATE
                           $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
  endif()
  if(MINGW)
    # GCC spills AVX registers as if Windows' stack were aligned for them (its bug 54412). An
    # unoptimised source has more sections than a plain object file can hold.
    target_compile_options(${target} PRIVATE
        "$<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move;-Wa,-mbig-obj>")
  endif()
  if(CMAKE_UNITY_BUILD)
    riposte_allow_unity(${target})
  endif()
endfunction()
