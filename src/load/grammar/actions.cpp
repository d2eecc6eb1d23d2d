// Actions, their windows, and trace profiles.
#include <algorithm>

#include "load/grammar/grammar.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

/// In the order of WindowKind.
const Keys kWindowKinds = {"damage", "iframes", "parry",  "block",
                           "armor",  "tags",    "buffer", "cancel"};

/// Whether a window of this kind has a key, among those that some kind has.
bool takes(WindowKind kind, std::string_view key) {
    const auto among = [&](Keys keys) { return findName(keys, key, std::identity()) != kNone; };
    if (among({"kind", "from", "to", "at", "data"})) return true;
    switch (kind) {
        case WindowKind::damage:
            return among({"hitboxes", "profile", "damage", "slot", "group", "rank", "multiplier",
                          "final", "policy", "rehit"});
        case WindowKind::parry: return among({"arc", "hitboxes", "slot"});
        case WindowKind::block: return among({"arc", "hitboxes", "slot", "absorb"});
        case WindowKind::tags: return among({"tags"});
        case WindowKind::cancel: return among({"into", "next", "on_move"});
        default: return false;
    }
}

void checkKeysOfKind(const Node& node, WindowKind kind) {
    const auto nameOfKind = [](auto which) {
        return inQuotes(kWindowKinds.begin()[static_cast<std::size_t>(which)]);
    };
    for (const Node& member : node.children) {
        if (takes(kind, member.key)) continue;
        std::string others;
        for (std::size_t other = 0; other < kWindowKinds.size(); ++other) {
            if (!takes(static_cast<WindowKind>(other), member.key)) continue;
            others.append(others.empty() ? "" : " or ").append(nameOfKind(other));
        }
        member.fail(member.label() + " does not belong in a window of kind " + nameOfKind(kind) +
                    "; it needs kind = " + others);
    }
}

}  // namespace

static void read(const Node& node, WindowKind& kind) { readKeyword(node, kind, kWindowKinds); }

void read(const Node& node, WindowDef& window) {
    readFields(node, {{"kind", window.kind},
                      {"from", window.from},
                      {"to", window.to},
                      {"at", window.at},
                      {"hitboxes", window.hitboxes},
                      {"profile", window.profile},
                      {"damage", window.damage},
                      {"slot", window.slot},
                      {"group", window.group},
                      {"rank", window.rank},
                      {"multiplier", window.multiplier},
                      {"final", window.final},
                      {"policy", window.policy},
                      {"rehit", window.rehit},
                      {"data", window.data},
                      {"arc", window.arc},
                      {"absorb", window.absorb},
                      {"tags", window.tags},
                      {"into", window.into},
                      {"next", window.next},
                      {"on_move", window.onMove}});
    checkKeysOfKind(node, window.kind);
    if (window.at)
        forbidKeys(node, {"from", "to"}, R"(does not go with "at", which is one instant)");
    if (node.find("hitboxes") != nullptr) {
        forbidKeys(node, {"profile"}, R"(does not go with "hitboxes"; use two windows)");
    }
    if (window.kind == WindowKind::tags) requireKeys(node, R"(a window of kind "tags")", {"tags"});
}

static void read(const Node& node, LoopDef& loop) {
    readFields(node, {{"from", loop.from}, {"to", loop.to}, {"while", loop.input}});
    requireKeys(node, "a loop", {"to", "while"});
}

static void read(const Node& node, ActionShakes& shakes) {
    readFields(node, {{"start", shakes.start}, {"hit", shakes.hit}, {"wall", shakes.wall}});
}

void read(const Node& node, ActionDef& action) {
    readFields(node, {{"clip", action.clip},
                      {"duration", action.duration},
                      {"rate", action.rate},
                      {"fps", action.fps},
                      {"blend_in", action.blendIn},
                      {"blend_out", action.blendOut},
                      {"root_motion", action.rootMotion},
                      {"follow_aim", action.followAim},
                      {"loop", action.loop},
                      {"on_hit", action.onHit},
                      {"cost", action.cost},
                      {"cooldown", action.cooldown},
                      {"tags", action.tags},
                      {"blocked_by", action.blockedBy},
                      {"tie", action.tie},
                      {"lunge", action.lunge},
                      {"shakes", action.shakes},
                      {"windows", action.windows},
                      {"data", action.data}});
    if (action.clip.empty() && !action.duration) {
        node.fail("action " + inQuotes(node.key) + R"( needs a "clip" or a "duration")");
    }
}

static void read(const Node& node, TraceMethod& method) {
    readKeyword(node, method, {"same_socket", "between_sockets", "across_sockets"});
}

void read(const Node& node, ProfileDef& profile) {
    readFields(node, {{"on", profile.on},
                      {"sockets", profile.sockets},
                      {"include", profile.include},
                      {"skip", profile.skip},
                      {"method", profile.method},
                      {"shape", profile.shape},
                      {"exact", profile.exact},
                      {"min_speed", profile.minSpeed},
                      {"complex", profile.complex},
                      {"ignore_self", profile.ignoreSelf}});
    if (const Node* shape = node.find("shape");
        shape != nullptr && shape->kind == NodeKind::table) {
        forbidKeys(*shape, {"rotate"},
                   "does not belong in a profile, whose box turns with its socket");
    }
}

}  // namespace riposte::detail
