#include "riposte/library.h"

#include "combat/catalog/catalog.h"

namespace riposte {
namespace detail {
namespace {

void checkLimits(Checker& check, const Limits& limits) {
    const auto scope = check.enter("limits");
    check.range("max_distance", limits.maxDistance, 0, kFastest);
    check.size("min_size", limits.minSize);
    check.range("max_size", limits.maxSize, limits.minSize, kLargestSize);
    check.size("max_origin", limits.maxOrigin);
}

void buildProfiles(Checker& check, Catalog& catalog) {
    const auto table = check.enter("profile");
    for (const auto& [tag, def] : catalog.def.profiles) {
        const auto scope = check.enter(tag);
        if (catalog.names.find(NameKind::profile, tag) != kNone) {
            check.fail({},
                       "profile " + inQuotes(tag) + " differs from another only in letter case");
        }
        check.tag({}, tag);
        catalog.profileTags.push_back(catalog.names.add(NameKind::profile, tag));
        catalog.profiles.push_back(compileProfile(check, catalog, catalog.names, def));
    }
}

void buildTargeting(Checker& check, Catalog& catalog) {
    const auto table = check.enter("targeting");
    for (const auto& [name, def] : catalog.def.targeting) {
        const auto scope = check.enter(name);
        catalog.targeting.push_back({name, compileTargeting(check, catalog.names, def)});
    }
}

void buildMeshes(Checker& check, Catalog& catalog) {
    const auto table = check.enter("mesh");
    for (const auto& [name, def] : catalog.def.meshes) {
        const auto scope = check.enter(name);
        const std::string mesh = "mesh " + inQuotes(name);
        if (def.triangles.empty()) check.fail("triangles", mesh + " has no triangles");
        for (const Vec3 vertex : def.vertices) {
            if (!within(vertex, 1e7))
                check.fail("vertices", mesh + " has a NaN, infinite or huge vertex");
        }
        for (const auto& triangle : def.triangles) {
            if (std::ranges::max(triangle) >= def.vertices.size())
                check.fail("triangles", mesh + " names a vertex that it lacks");
        }
        if (!check.ok()) return;
        catalog.meshes.push_back({name, Mesh(catalog.memory, def)});
    }
}

}  // namespace

void checkSettings(Checker& check, const WorldSettings& settings) {
    const auto scope = check.enter("world");
    if (settings.beat != 0) check.range("beat", settings.beat, 0.01, 10'000);
    check.range("gravity", settings.gravity, 0, kFastest);
    check.range("braking", settings.braking, 0.01, 1e6);
    check.range("max_rewind", settings.maxRewind, 0, 10);
    check.keyword("favor", settings.favor, Favor::attacker);
    check.range("rebound_angle", settings.reboundAngle, 0, 90);
    check.range("rebound_height", settings.reboundHeight, -kLargestSize, kLargestSize);
    check.range("parry_grace", settings.parryGrace, 0, 1);
}

Catalog::Catalog(CombatDef source)
    : def(std::move(source)),
      names(memory),
      rightSlot(names.add(NameKind::slot, "right")),
      defaultStance(names.add(NameKind::stance, "default")),
      deadTag(names.add(NameKind::tag, kDeadTag)),
      eyeSkeleton(Model{{Bone{"eye"}}, {}}, std::array{0}) {
    names.add(NameKind::slot, "left");
    for (const auto& [name, rigDef] : def.rigs) {
        Rig& rig = rigs.emplace_back(memory);
        rig.name = name;
        rig.def = &rigDef;
        rig.model = rigDef.model ? rigDef.model.get() : &noModel;
    }
    for (const auto& [name, weapon] : def.weapons) weapons.push_back({name});
    for (const auto& [name, action] : def.actions) actions.push_back({name, &action});
}

}  // namespace detail

Library::Library(std::shared_ptr<const detail::Catalog> catalog) : catalog_(std::move(catalog)) {}

Result<Library> Library::build(CombatDef def) {
    using namespace detail;
    auto catalog = std::make_shared<Catalog>(std::move(def));
    Checker check;
    checkSettings(check, catalog->def.world);
    checkLimits(check, catalog->def.limits);
    for (const auto pass : {checkRigs, buildWeapons, buildProfiles, buildTargeting, buildShakes,
                            buildActions, buildMeshes, bakeRigs}) {
        if (check.ok()) pass(check, *catalog);
        if (catalog->memory.failed) return Status{ErrorCode::outOfMemory, "out of memory"};
    }
    if (!check.ok()) return check.status();
    catalog->fingerprint = fingerprintOf(catalog->def);
    return Library(std::move(catalog));
}

const CombatDef& Library::def() const { return catalog_->def; }

std::uint64_t Library::fingerprint() const { return catalog_->fingerprint; }

const ShakeDef* Library::shake(std::string_view name) const {
    const int index = detail::findName(catalog_->shakes, name);
    return index == detail::kNone ? nullptr : &catalog_->shakes[index].value;
}

}  // namespace riposte
