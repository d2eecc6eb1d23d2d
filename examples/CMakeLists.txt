add_executable(riposte-example-detection detection.cpp)
riposte_options(riposte-example-detection)
target_link_libraries(riposte-example-detection PRIVATE riposte::core)

add_executable(riposte-example-whole-fight whole_fight.cpp)
riposte_options(riposte-example-whole-fight)
target_link_libraries(riposte-example-whole-fight PRIVATE riposte::load)

add_executable(riposte-example-engine-in-charge engine_in_charge.cpp)
riposte_options(riposte-example-engine-in-charge)
target_link_libraries(riposte-example-engine-in-charge PRIVATE riposte::core)

add_executable(riposte-example-multiplayer multiplayer.cpp)
riposte_options(riposte-example-multiplayer)
target_link_libraries(riposte-example-multiplayer PRIVATE riposte::load riposte::net)

if(TARGET riposte_c)
  add_subdirectory(c)
endif()
