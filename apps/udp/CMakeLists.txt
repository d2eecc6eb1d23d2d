# Carries riposte::net's datagrams over UDP, for `riposte serve` and `riposte bots`.
find_package(fmt REQUIRED)
find_path(RIPOSTE_ENET_INCLUDE enet/enet.h REQUIRED)
find_library(RIPOSTE_ENET_LIBRARY enet REQUIRED)
find_path(RIPOSTE_SODIUM_INCLUDE sodium.h REQUIRED)
find_library(RIPOSTE_SODIUM_LIBRARY sodium REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_udp STATIC ${sources})
riposte_options(riposte_udp)
target_include_directories(riposte_udp PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(riposte_udp SYSTEM PUBLIC ${RIPOSTE_ENET_INCLUDE}
                           PRIVATE ${RIPOSTE_SODIUM_INCLUDE})
target_link_libraries(riposte_udp PUBLIC riposte::net ${RIPOSTE_ENET_LIBRARY}
                      PRIVATE riposte::load fmt::fmt ${RIPOSTE_SODIUM_LIBRARY})
