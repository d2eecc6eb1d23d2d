#include "glb.h"

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <initializer_list>

namespace riposte::c {
namespace {

void appendWord(std::string& bytes, std::size_t word) {
    for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(word >> shift & 0xff);
}

std::string jsonText(const std::string& text) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string json = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || c == '"' || c == '\\') {
            json += {'\\', 'u', '0', '0', kDigits[byte / 16], kDigits[byte % 16]};
        } else {
            json += c;
        }
    }
    return json + '"';
}

/// Appends to a JSON list that has no brackets yet.
void add(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

/// In any locale, and exactly: the reader parses doubles.
std::string jsonNumbers(std::initializer_list<double> numbers) {
    std::string list;
    for (const double number : numbers) {
        std::array<char, 32> digits{};
        char* end = digits.data() + digits.size();
        add(list, {digits.data(),
                   std::to_chars(digits.data(), end, number, std::chars_format::scientific).ptr});
    }
    return "[" + list + "]";
}

std::string member(const char* key, const std::string& list) {
    return list.empty() ? "" : std::string(",\"") + key + "\":[" + list + "]";
}

std::string nodesOf(const Model& model) {
    std::vector<std::string> children(model.bones.size());
    for (std::size_t i = 0; i < model.bones.size(); ++i) {
        if (model.bones[i].parent >= 0) add(children[model.bones[i].parent], std::to_string(i));
    }
    std::string nodes;
    for (std::size_t i = 0; i < model.bones.size(); ++i) {
        const auto& [r, t, s] = model.bones[i].rest;
        add(nodes, R"({"name":)" + jsonText(model.bones[i].name) + R"(,"rotation":)" +
                       jsonNumbers({r.x, r.y, r.z, r.w}) + R"(,"translation":)" +
                       jsonNumbers({t.x, t.y, t.z}) + R"(,"scale":)" +
                       jsonNumbers({s.x, s.y, s.z}) + member("children", children[i]) + "}");
    }
    return nodes;
}

struct Keys {
    std::string bytes;
    std::string accessors;
    int count = 0;

    /// Returns the accessor's index.
    std::string append(const std::vector<float>& values, std::size_t width) {
        const std::string type = width == 1 ? "SCALAR" : "VEC" + std::to_string(width);
        add(accessors, R"({"bufferView":0,"componentType":5126,"byteOffset":)" +
                           std::to_string(bytes.size()) + R"(,"count":)" +
                           std::to_string(values.size() / width) + R"(,"type":")" + type + "\"}");
        for (const float value : values) appendWord(bytes, std::bit_cast<std::uint32_t>(value));
        return std::to_string(count++);
    }
};

std::string animationOf(const Clip& clip, Keys& keys) {
    constexpr std::array kPaths{"translation", "rotation", "scale"};
    constexpr std::array kInterpolations{"LINEAR", "STEP", "CUBICSPLINE"};
    std::string samplers;
    std::string channels;
    for (std::size_t i = 0; i < clip.channels.size(); ++i) {
        const Channel& channel = clip.channels[i];
        const std::string input = keys.append(channel.times, 1);
        const std::string output =
            keys.append(channel.values, channel.property == Property::rotation ? 4 : 3);
        add(samplers, R"({"input":)" + input + R"(,"output":)" + output + R"(,"interpolation":")" +
                          kInterpolations[static_cast<std::size_t>(channel.interpolation)] + "\"}");
        add(channels, R"({"sampler":)" + std::to_string(i) + R"(,"target":{"node":)" +
                          std::to_string(channel.bone) + R"(,"path":")" +
                          kPaths[static_cast<std::size_t>(channel.property)] + "\"}}");
    }
    return R"({"name":)" + jsonText(clip.name) + R"(,"samplers":[)" + samplers +
           R"(],"channels":[)" + channels + "]}";
}

}  // namespace

std::string glbOf(const Model& model) {
    Keys keys;
    std::string animations;
    for (const Clip& clip : model.clips) add(animations, animationOf(clip, keys));
    std::string json = R"({"asset":{"version":"2.0"})" + member("nodes", nodesOf(model)) +
                       member("animations", animations) + member("accessors", keys.accessors);
    if (!keys.bytes.empty()) {
        const std::string length = R"("byteLength":)" + std::to_string(keys.bytes.size()) + "}";
        json += member("buffers", "{" + length) + member("bufferViews", R"({"buffer":0,)" + length);
    }
    json += '}';
    json.append((4 - json.size() % 4) % 4, ' ');

    std::string chunks;
    appendWord(chunks, json.size());
    chunks += "JSON" + json;
    if (!keys.bytes.empty()) {
        appendWord(chunks, keys.bytes.size());
        chunks += std::string("BIN\0", 4) + keys.bytes;
    }
    std::string glb = "glTF";
    appendWord(glb, 2);
    appendWord(glb, 12 + chunks.size());
    return glb + chunks;
}

}  // namespace riposte::c
