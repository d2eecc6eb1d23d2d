# Server and client as bytes in and bytes out. Like the core, it has no sockets, clocks or threads.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
add_library(riposte_net STATIC ${sources})
add_library(riposte::net ALIAS riposte_net)
riposte_core_options(riposte_net)
target_link_libraries(riposte_net PUBLIC riposte::core)
