// Runs `riposte` as a user would, in a folder of its own that has the kit in it.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "riposte/load.h"

namespace riposte::test {

struct Output {
    int status = -1;
    std::string out;
    std::string err;
};

/// The sword meets the post at 0.0784 s, asin(0.4 / 1.2) short of its bearing. Four lines.
inline const std::string kDuel = R"(include = ["kit.toml"]
duration = 0.61
actor.ann = { rig = "rotor", weapons.right = "sword" }
actor.bob = { rig = "post", at = [0, 0, 1.2], health = 100 }
)";
inline const std::string kSlash = "script = [{ t = 0, actor = 'ann', start = 'slash' }]\n";

class Program : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::remove_all(folder_);
        std::filesystem::create_directories(folder_);
        for (const char* name : {"kit.toml", "rotor.gltf"}) {
            std::filesystem::copy(std::string(RIPOSTE_SOURCE_DIR "/tests/scenes/") + name, folder_);
        }
    }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    void write(const std::string& name, const std::string& text) {
        std::filesystem::create_directories((folder_ / name).parent_path());
        std::ofstream(folder_ / name) << text;
    }

    Output riposte(const std::string& arguments) {
        const std::string command =
            "cd '" + folder_.string() + "' && '" RIPOSTE_PROGRAM "' " + arguments + " >.out 2>.err";
        const int status = std::system(command.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, *readFile(folder_ / ".out"),
                *readFile(folder_ / ".err")};
    }

    /// Writes s.toml, and gives it to the command.
    Output riposte(const std::string& arguments, const std::string& scene) {
        write("s.toml", scene);
        return riposte(arguments + " s.toml");
    }

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path folder_ =
        std::filesystem::current_path() /
        (std::string("cli-") + testing::UnitTest::GetInstance()->current_test_info()->name());
};

inline testing::AssertionResult has(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no `" << part << "` in:\n" << text;
}

inline testing::AssertionResult passes(const Output& output) {
    if (output.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << output.status << "\n" << output.out << output.err;
}

}  // namespace riposte::test
