// Files in memory, and the parts of tiny glTF files.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <initializer_list>
#include <map>
#include <string>

#include "riposte/scene.h"

namespace riposte::test {

struct Disk {
    std::map<std::string, std::string> files;
    std::map<std::string, int> reads;

    LoadOptions options() {
        return {[this](const std::string& path) -> Result<std::string> {
            ++reads[path];
            const auto file = files.find(path);
            if (file == files.end()) return Status{ErrorCode::badFile, "no such file"};
            return file->second;
        }};
    }

    Result<Library> combat(const std::string& toml) {
        files["main.toml"] = toml;
        return loadCombat("main.toml", options());
    }

    Result<Scene> scene(const std::string& toml) {
        files["main.toml"] = toml;
        return loadScene("main.toml", options());
    }
};

template <class T>
std::string bytesOf(std::initializer_list<T> values) {
    std::string bytes(values.size() * sizeof(T), '\0');
    std::memcpy(bytes.data(), values.begin(), bytes.size());
    return bytes;
}

inline std::string floats(std::initializer_list<float> values) { return bytesOf(values); }

/// A glTF with these members.
inline std::string gltf(const std::string& members) {
    return R"({"asset":{"version":"2.0"},)" + members + "}";
}

/// Adds NAME.gltf, and NAME.bin with one buffer view for each of `views`.
inline void addGltf(Disk& disk, const std::string& name, const std::string& members,
                    std::initializer_list<std::string> views, const std::string& inFirstView = "") {
    std::string bin;
    std::string list;
    for (const std::string& view : views) {
        list += std::string(list.empty() ? "{" + inFirstView : ",{") +
                R"("buffer":0,"byteOffset":)" + std::to_string(bin.size()) + R"(,"byteLength":)" +
                std::to_string(view.size()) + "}";
        bin += view;
    }
    disk.files[name + ".bin"] = bin;
    disk.files[name + ".gltf"] =
        gltf(members + R"(,"bufferViews":[)" + list + R"(],"buffers":[{"uri":")" +
             name.substr(name.rfind('/') + 1) + R"(.bin","byteLength":)" +
             std::to_string(bin.size()) + "}]");
}

/// Adds NAME.gltf, whose one clip slides node `moved` from x = 0 to x = 2 in one second.
inline void addSlider(Disk& disk, const std::string& name, const std::string& nodes,
                      const std::string& clip, int moved = 0) {
    addGltf(
        disk, name,
        R"("nodes":)" + nodes + R"(,"animations":[{"name":")" + clip +
            R"(","samplers":[{"input":0,"output":1}],"channels":[{"sampler":0,"target":{"node":)" +
            std::to_string(moved) + R"(,"path":"translation"}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"},
                     {"bufferView":1,"componentType":5126,"count":2,"type":"VEC3"}])",
        {floats({0, 1}), floats({0, 0, 0, 2, 0, 0})});
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

/// Whether it failed, with a message that starts with `start` and has `part` in it.
template <class T>
testing::AssertionResult fails(const Result<T>& result, const std::string& start,
                               const std::string& part) {
    const std::string& message = result.status().message;
    if (!result && message.starts_with(start) && message.find(part) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "wanted " << start << "..." << part << "; got " << (result ? "success" : message);
}

template <class T>
testing::AssertionResult loads(const Result<T>& result) {
    if (result) return testing::AssertionSuccess();
    return testing::AssertionFailure() << result.status().message;
}

inline testing::AssertionResult near(Vec3 a, Vec3 b) {
    const auto close = [](float x, float y) { return x - y < 1e-5F && y - x < 1e-5F; };
    if (close(a.x, b.x) && close(a.y, b.y) && close(a.z, b.z)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << a.x << ", " << a.y << ", " << a.z;
}

}  // namespace riposte::test
