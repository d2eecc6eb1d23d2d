#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "film/reel.h"
#include "scenes/words.h"

namespace riposte::film {
namespace {

using Json = nlohmann::json;

std::string packed(std::span<const float> floats) {
    static_assert(std::endian::native == std::endian::little);
    return base64Of({reinterpret_cast<const char*>(floats.data()), floats.size_bytes()});
}

std::string colorOf(std::uint32_t color) { return fmt::format("#{:06x}", color); }

Json jsonOf(const Performer& performer) {
    static const Model kNoModel;
    const std::vector<Bone>& bones =
        (performer.rig->model ? *performer.rig->model : kNoModel).bones;
    std::vector<int> parents;
    std::vector<std::size_t> moving;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        parents.push_back(bones[bone].parent);
        bool moves = false;
        for (std::size_t at = bone; at < performer.poses.size() && !moves; at += bones.size())
            moves = performer.poses[at] != bones[bone].rest;
        if (moves) moving.push_back(bone);
    }
    std::vector<float> floats;
    for (std::size_t frame = 0; frame < performer.places.size(); ++frame) {
        floats.insert(floats.end(), performer.places[frame].begin(), performer.places[frame].end());
        for (const std::size_t bone : moving) {
            const auto& [q, at, size] = performer.poses[frame * bones.size() + bone];
            floats.insert(floats.end(),
                          {q.x, q.y, q.z, q.w, at.x, at.y, at.z, size.x, size.y, size.z});
        }
    }
    Json weapons = Json::array();
    for (const HeldWeapon& held : performer.weapons) {
        const Vec3 at = held.grip.at;
        const Quat q = held.grip.rotation;
        weapons.push_back({{"model", held.model},
                           {"bone", held.bone},
                           {"at", {at.x, at.y, at.z}},
                           {"rotation", {q.x, q.y, q.z, q.w}},
                           {"scale", held.scale},
                           {"from", held.from},
                           {"to", held.to}});
    }
    const float scale = performer.def->scale;
    const BodyDef& body = performer.rig->body;
    return {{"key", performer.def->key},
            {"model", performer.model.empty() ? Json() : Json(performer.model)},
            {"scale", performer.rig->scale * scale},
            {"body", {{"radius", body.radius * scale}, {"height", body.height * scale}}},
            {"parents", parents},
            {"moving", moving},
            {"frames", packed(floats)},
            {"weapons", weapons}};
}

Json jsonOf(const Ribbon& ribbon) {
    std::vector<float> floats;
    for (const auto& [a, b, t] : ribbon.rungs) {
        for (const double value : {a.x, a.y, a.z, b.x, b.y, b.z, t})
            floats.push_back(static_cast<float>(value));
    }
    return {{"color", colorOf(ribbon.color)}, {"rungs", packed(floats)}};
}

Json jsonOf(const scenes::Record& event) {
    const auto* point = std::get_if<std::vector<double>>(event.find("point"));
    const bool hurts = event.text("event") == "hit" || event.text("event") == "blocked";
    const std::string text =
        hurts   ? fmt::format("{}, {:g} damage", event.text("hurtbox"), event.number("damage"))
        : point ? std::string(event.text("surface"))
                : scenes::detailsOf(event);
    return {{"t", event.number("t")},
            {"event", event.text("event")},
            {"actor", event.text("actor")},
            {"target", event.text("target")},
            {"action", event.text("action")},
            {"text", text},
            {"point", point ? Json(*point) : Json()},
            {"damage", event.number("damage")}};
}

Json jsonOf(const Rehearsal& action) {
    const review::Matchup& who = action.matchup;
    return {{"matchup",
             {{"action", who.action},
              {"rig", who.rig},
              {"weapon", who.weapon},
              {"targetRig", who.targetRig}}},
            {"duration", action.duration},
            {"clock", packed(action.clock)},
            {"speed", packed(action.speed)}};
}

template <class Items>
Json listOf(const Items& items) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(jsonOf(item));
    return list;
}

std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string base64Of(std::string_view bytes) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view three = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < three.size(); ++i)
            bits |= static_cast<std::uint8_t>(three[i]) << (16 - 8 * i);
        for (std::size_t i = 0; i <= three.size(); ++i)
            text[first / 3 * 4 + i] = kDigits[bits >> (18 - 6 * i) & 63U];
    }
    return text;
}

std::string jsonOf(const Reel& reel) {
    Json level = Json::array();
    if (!reel.level.empty()) level.push_back({{"triangles", packed(reel.level)}});
    return textOf({{"rate", reel.rate},
                   {"frames", reel.frames},
                   {"performers", listOf(reel.performers)},
                   {"level", level},
                   {"shapes", packed(reel.shapes)},
                   {"ribbons", listOf(reel.ribbons)},
                   {"happenings", listOf(reel.events)},
                   {"explanations", scenes::explanationsOf(reel.explanations)},
                   {"action", reel.action ? jsonOf(*reel.action) : Json()}});
}

std::string showingOf(const std::string& title, const std::string& film,
                      const std::map<std::string, std::string>& models) {
    Json encoded = Json::object();
    for (const auto& [path, glb] : models) encoded[path] = base64Of(std::string_view(glb));
    const std::string json = fmt::format(R"({{"title":{},"film":{},"models":{}}})", textOf(title),
                                         film, textOf(encoded));
    std::string safe;
    safe.reserve(json.size());
    // In JSON one can only be in a string, where it could otherwise end the page's script element.
    for (const char c : json) c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

}  // namespace riposte::film
