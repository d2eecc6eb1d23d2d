riposte_test_program(riposte-test-property riposte::core)

# The reference takes nearly all of this suite's time.
set_source_files_properties(convex.cpp reference_motion.cpp encounter.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O2>)
