// `riposte serve` and `riposte bots`. Each returns the program's exit status.
#pragma once

#include <string>

namespace riposte::cli {

inline constexpr int kConnectionFailed = 1;
inline constexpr int kMostPlayers = 1024;

struct ServeOptions {
    std::string scene;  ///< Empty: the built-in arena.
    std::string listen = "127.0.0.1:7777";
    std::string passwordFile;
    int maxClients = 256;
    bool noRewind = false;
    bool json = false;
};

struct BotsOptions {
    std::string scene;  ///< Empty: the built-in arena.
    int count = 16;
    double seconds = 30;
    std::string connect;  ///< Empty: a simulated link.
    std::string passwordFile;
    std::string net;
    bool noRewind = false;
    bool json = false;
    bool debugLunge = false;
    std::string lungeDrawing;  ///< Empty: none.
};

int serveCommand(const ServeOptions& options);
int botsCommand(const BotsOptions& options);

}  // namespace riposte::cli
