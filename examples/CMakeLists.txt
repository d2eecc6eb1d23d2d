add_executable(riposte-example-detection detection.cpp)
riposte_options(riposte-example-detection)
target_link_libraries(riposte-example-detection PRIVATE riposte::core)
