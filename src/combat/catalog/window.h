// The definitions that a running world can be given too: windows, profiles and queries.
#pragma once

#include "combat/catalog/checker.h"
#include "combat/catalog/name_table.h"
#include "math/thin_list.h"
#include "math/vector.h"

namespace riposte::detail {

struct Catalog;

/// The frame rate and tie of windows that belong to no action.
inline constexpr double kDefaultFps = 60;

/// One of the game's own values.
struct Datum {
    enum class Type : std::uint8_t { number, flag, text };
    NameId key;
    Type type;
    double number;  ///< 0 or 1 for a flag.
    NameId text;
};

struct Combo {
    NameId input;
    int action;
};

struct Window {
    explicit Window(Memory& memory) : data(memory), tags(memory), into(memory), next(memory) {}

    WindowKind kind = WindowKind::damage;
    Ticks from = 0;
    Ticks to = kNever;  ///< kNever: the action's end. Equal to `from`: one instant.

    NameId hitboxes = kNone;
    NameId profile = kNone;
    NameId damage = kNone;  ///< kNone: its hits carry no damage.
    NameId slot = kNone;
    int group = 0;
    int rank = 0;
    double multiplier = 1;
    bool final = false;
    std::optional<Policy> policy;
    std::optional<Ticks> rehit;
    ThinList<Datum> data;

    float arc = 180;
    double absorb = 1;
    ThinList<NameId> tags;
    ThinList<int> into;
    ThinList<Combo> next;
    bool onMove = false;
};

/// What a window is compiled with. `action` is empty for one that the host opens.
struct WindowContext {
    const Catalog& catalog;
    NameTable& names;
    std::string_view action;
    double fps = kDefaultFps;
};

void compileWindow(Checker& check, const WindowContext& context, const WindowDef& def,
                   Window& window);

/// An across_sockets profile has a shape for every two of them.
inline constexpr int kMostProfileSockets = 32;

struct Profile {
    NameId on = kNone;  ///< A slot, or kNone for the body.
    SmallList<NameId, kMostProfileSockets> sockets;
    NameId include = kNone;
    NameId skip = kNone;
    TraceMethod method = TraceMethod::sameSocket;
    ShapeKind shape = ShapeKind::sphere;
    float radius = 0;
    Vec3 halfSize;  ///< Of a box, or of a capsule's segment.
    bool exact = true;
    float minSpeed = 0;
    bool complex = true;
    bool ignoreSelf = true;
    friend bool operator==(const Profile&, const Profile&) = default;
};

Profile compileProfile(Checker& check, const Catalog& catalog, NameTable& names,
                       const ProfileDef& def);

/// A slot's name. kNone, with a fault, if no rig has it.
NameId compileSlot(Checker& check, const NameTable& names, std::string_view key,
                   std::string_view slot);
/// A profile's `on`: a slot, or kNone for the body.
NameId compileMesh(Checker& check, const NameTable& names, std::string_view on);

inline constexpr int kMostLayers = 16;
using Layers = SmallList<NameId, kMostLayers>;

Layers compileLayers(Checker& check, NameTable& names, const std::vector<std::string>& layers);

struct Targeting {
    ShapeDef shape;
    float range = 0;
    NameId tag = kNone;
    Layers layers;
    bool sight = true;
    float angleWeight = 0;
    float loseRange = kInfinity;
    Ticks loseHidden = 0;
    DrawDef draw{0xffff00, 0xff0000, 0};
};

Targeting compileTargeting(Checker& check, NameTable& names, const TargetingDef& def);

}  // namespace riposte::detail
