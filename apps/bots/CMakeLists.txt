# Players with no person behind them, the game around a server, and a network in simulated time.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_bots STATIC ${sources})
riposte_options(riposte_bots)
target_link_libraries(riposte_bots PUBLIC riposte_scenes riposte::net)
