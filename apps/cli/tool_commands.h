// The subcommands for designers. Each returns the program's exit status.
#pragma once

#include <string>

namespace riposte::cli {

/// What is left empty is chosen by the command.
struct InspectOptions {
    std::string model;
    std::string clip;
    std::string bone;
    std::string offset;  ///< "x,y,z": metres along the bone's axes.
    bool json = false;
};

struct ReachCommandOptions {
    std::string file;
    std::string action;
    std::string rig;
    std::string weapon;
    std::string target;
    double cell = 0.05;
    bool json = false;
};

struct StudioOptions {
    std::string file;
    int port = 0;  ///< 0: any that is free.
};

int inspectCommand(const InspectOptions& options);
int initCommand(const std::string& model);
int checkCommand(const std::string& file, bool json);
int reachCommand(const ReachCommandOptions& options);
int studioCommand(const StudioOptions& options);

}  // namespace riposte::cli
