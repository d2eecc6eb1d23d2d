# This system, with Clang.
set(CMAKE_CXX_COMPILER clang++)
