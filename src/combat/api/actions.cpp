// Inputs for actions, and for the windows and traces that the host runs.
#include "combat/api/calls.h"
#include "combat/beat/prefetching.h"

namespace riposte {

using namespace detail;

namespace {

/// Keeps a host's window with its actor, and returns the order that opens it.
order::Open keep(Checker& check, Simulation& sim, Actor& actor, const WindowDef& def, Opener opener,
                 std::span<const ActorId> ignore) {
    HostWindow own{actor.hostWindowsMade + 1, opener, false, ignoreListOf(check, ignore),
                   Window(sim.memory)};
    compileWindow(check, {*sim.catalog, sim.names, {}}, def, own.window);
    if (!check.ok() || sim.memory.failed) return {};
    actor.dropSpentWindows();
    return {actor.hostWindows.push(std::move(own)) ? ++actor.hostWindowsMade : 0};
}

/// A window that is closed before the time that it was to open never opens.
void callOffLaterOpening(Simulation& sim, WindowId window, Ticks closing) {
    Actor& actor = *sim.find(window.actor);
    const bool isOpen = findIf(actor.fighter.windows, [&](const OpenWindow& open) {
        return open.opener == Opener::host && open.source == window.serial;
    });
    if (isOpen) return;
    for (int i = sim.inputs.items.size() - 1; i >= sim.inputs.next; --i) {
        const Input& input = sim.inputs.items[i];
        const auto* open = std::get_if<order::Open>(&input.order);
        if (!open || input.actor != window.actor || open->serial != window.serial) continue;
        if (input.time <= closing) return;
        sim.inputs.items.erase(i);
        for (HostWindow& own : actor.hostWindows) own.closed |= own.serial == window.serial;
        return;
    }
}

/// Asks at once for what a call would otherwise wait for in turn, and the next beat after it.
void prefetchForWindows(const Simulation& sim, ActorId id) {
    if (std::cmp_greater_equal(id.index, sim.actors.size())) return;
    const Actor& actor = sim.actors[static_cast<int>(id.index)];
    prefetchLine(&actor.hostWindows);
    prefetchWhole(actor);
}

Ticks positionOf(Checker& check, double seconds) { return check.time("position", seconds, 1); }

}  // namespace

Status World::start(ActorId actor, std::string_view action, When when,
                    const StartOptions& options) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::Start{check.lookUp("start", "action", sim_->catalog->actions, action),
                            options.hostClock, options.lungeTarget,
                            ignoreListOf(check, options.ignore)};
    });
}

Status World::press(ActorId actor, std::string_view input, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::Press{knownName(check, *sim_, NameKind::input, "input", input)};
    });
}

Status World::release(ActorId actor, std::string_view input, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::Release{knownName(check, *sim_, NameKind::input, "input", input)};
    });
}

Status World::cancel(ActorId actor, When when) {
    return submitAsIs(*sim_, actor, when, order::Cancel{});
}

Status World::setRate(ActorId actor, double rate, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        if (rate != 0) check.range("rate", rate, 0.001, kHighestRate);
        return order::SetRate{rate};
    });
}

Status World::setPlayback(ActorId actor, double position, double seconds) {
    return submit(*sim_, actor, {}, [&](Checker& check, Actor&) {
        return order::SetPlayback{positionOf(check, position),
                                  sim_->now + check.time("seconds", seconds, 1)};
    });
}

Status World::seek(ActorId actor, double position, When when) {
    return submit(*sim_, actor, when,
                  [&](Checker& check, Actor&) { return order::Seek{positionOf(check, position)}; });
}

Result<WindowId> World::open(ActorId actor, const WindowDef& window, When when,
                             std::span<const ActorId> ignore) {
    prefetchForWindows(*sim_, actor);
    order::Open opening{};
    Status status = submit(*sim_, actor, when, [&](Checker& check, Actor& found) {
        return opening = keep(check, *sim_, found, window, Opener::host, ignore);
    });
    if (!status) return status;
    return WindowId{actor, opening.serial};
}

Status World::close(WindowId window, When when) {
    bool isKnownOpen = false;
    Status status = submit(*sim_, window.actor, when, [&](Checker& check, Actor& found) {
        // That saves waiting for it and its lists to reach the cache.
        isKnownOpen = window.serial != 0 &&
                      window.serial == sim_->beat.handles[sim_->indexOf(found)].openWindow;
        const HostWindow* own = isKnownOpen ? nullptr : found.hostWindow(window.serial);
        if (!isKnownOpen && (!own || own->closed || own->opener != Opener::host)) {
            check.fail({}, "the window's handle is stale: it is closed already",
                       ErrorCode::staleHandle);
        }
        return order::Close{window.serial};
    });
    if (status && !isKnownOpen) callOffLaterOpening(*sim_, window, sim_->inputs.items.back().time);
    return status;
}

Status World::forget(ActorId actor, std::uint32_t swing, ActorId target, When when) {
    if (!contains(target)) return staleActor();
    return submitAsIs(*sim_, actor, when, order::Forget{swing, target});
}

Status World::registerProfile(ActorId actor, std::string_view tag, const ProfileDef& profile,
                              When when) {
    Simulation& sim = *sim_;
    return submit(sim, actor, when, [&](Checker& check, Actor&) {
        check.tag("tag", tag);
        const Profile compiled = compileProfile(check, *sim.catalog, sim.names, profile);
        if (!check.ok()) return order::SetProfile{};
        const auto index =
            static_cast<int>(std::ranges::find(sim.profiles, compiled) - sim.profiles.begin());
        if (index == sim.profiles.size()) sim.profiles.push(compiled);
        return order::SetProfile{sim.names.add(NameKind::profile, tag), index};
    });
}

Status World::unregisterProfile(ActorId actor, std::string_view tag, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::SetProfile{knownName(check, *sim_, NameKind::profile, "profile", tag), kNone};
    });
}

Status World::setProfileMesh(ActorId actor, std::string_view tag, std::string_view on, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        return order::SetMesh{knownName(check, *sim_, NameKind::profile, "profile", tag),
                              compileMesh(check, sim_->names, on)};
    });
}

Status World::clearProfiles(ActorId actor, When when) {
    return submitAsIs(*sim_, actor, when, order::ClearProfiles{});
}

Status World::trace(ActorId actor, std::string_view tag, bool on, std::string_view damageRow,
                    When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor& found) -> Order {
        const NameId profile = knownName(check, *sim_, NameKind::profile, "profile", tag);
        if (!on || !check.ok()) return order::StopTrace{profile};
        return keep(check, *sim_, found,
                    {.profile = std::string(tag), .damage = std::string(damageRow)}, Opener::trace,
                    {});
    });
}

}  // namespace riposte
