// Files in memory, and checks of places and failures.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "import/import.h"

namespace riposte::test {

struct Folder {
    std::map<std::string, std::string> files;
    std::vector<std::string> asked;

    LoadOptions options() {
        return {[this](const std::string& path) -> Result<std::string> {
            asked.push_back(path);
            if (!files.contains(path)) return Status{ErrorCode::badFile, "no such file"};
            return files[path];
        }};
    }
    Result<Model> model(const std::string& path) {
        return loadModel(path, import::withImport(options()));
    }
    Result<Library> combat(const std::string& toml) {
        files["combat.toml"] = toml;
        return loadCombat("combat.toml", import::withImport(options()));
    }
};

/// The value, or an exception that ends the test with the message.
template <class Value>
Value must(Result<Value> result) {
    if (!result) throw std::runtime_error(result.status().message);
    return *std::move(result);
}

template <class Value>
testing::AssertionResult fails(const Result<Value>& result, const std::string& file,
                               const std::string& cause) {
    const std::string& message = result.status().message;
    if (!result && message.starts_with(file + ": ") && message.find(cause) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << (result ? "it loads" : message);
}

inline testing::AssertionResult near(Vec3 a, Vec3 b, float within = 1e-3F) {
    if (std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is at " << a.x << ", " << a.y << ", " << a.z;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

/// Where a bone is in the model's space. An empty clip gives the rest pose.
inline Vec3 placeOf(const Model& model, const std::string& bone, const Clip& clip = {},
                    double seconds = 0) {
    std::vector<Transform> pose(model.bones.size());
    EXPECT_TRUE(sampleClip(model, clip, seconds, pose).ok());
    EXPECT_TRUE(toModelSpace(model, pose).ok());
    return pose.at(std::ranges::find(model.bones, bone, &Bone::name) - model.bones.begin())
        .translation;
}

}  // namespace riposte::test
