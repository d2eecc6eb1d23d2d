// State points into tables by index. A snapshot holds the name or the contents instead, so that it
// outlives any change to those tables, and so that one actor can be read without the rest.
#pragma once

#include "combat/snapshot/values.h"

namespace riposte::detail::snapshot {

template <class Io>
void name(Io& io, Subject<Io, NameId> id, NameKind kind) {
    std::string_view text;
    if constexpr (!Io::kReads) text = io.state.names[id];
    const bool there = present(io, id != kNone);
    if (there) io.text(text);
    if constexpr (Io::kReads) id = there && io.ok() ? io.state.names.add(kind, text) : kNone;
}

template <class Io, class Ids>
void names(Io& io, Ids& ids, NameKind kind) {
    list(io, ids, [&](auto& id) { name(io, id, kind); });
}

/// One of the library's rigs, weapons, actions, rows or meshes. Returns whether `index` is usable.
template <class Io, class Items>
bool item(Io& io, Subject<Io, int> index, const Items& items) {
    std::string_view text;
    if constexpr (!Io::kReads) text = items[index].name;
    io.text(text);
    if constexpr (Io::kReads) index = findName(items, text);
    return io.require(index != kNone, "it names something that the library lacks");
}

template <class Io, class Items>
bool itemOrNone(Io& io, Subject<Io, int> index, const Items& items) {
    if constexpr (Io::kReads) index = kNone;
    return present(io, index != kNone) && item(io, index, items);
}

template <class Io, class Rows>
void row(Io& io, Subject<Io, RowRef> ref, Rows Weapon::*table) {
    if (itemOrNone(io, ref.weapon, io.catalog.weapons))
        itemOrNone(io, ref.row, io.catalog.weapons[ref.weapon].*table);
}

/// The idle, or else the name of an action that plays it.
template <class Io>
void clip(Io& io, Subject<Io, int> index, const Rig& rig) {
    if (!present(io, index != kIdleClip)) return;
    int action = kNone;
    if constexpr (!Io::kReads) {
        action = static_cast<int>(std::ranges::find(rig.actions, index, &RigAction::clip) -
                                  rig.actions.begin());
    }
    if (!item(io, action, io.catalog.actions)) return;
    if constexpr (Io::kReads) {
        if (io.require(rig.actions[action].clip != kNone, "an actor plays a clip that it lacks"))
            index = rig.actions[action].clip;
    }
}

/// An index in Action::edges, or their end.
template <class Io>
void edge(Io& io, Subject<Io, int> index, const Action& action) {
    const auto count = static_cast<int>(action.edges.size());
    if constexpr (Io::kReads) index = count;
    if (!present(io, index < count)) return;
    Edge next{};
    if constexpr (!Io::kReads) next = action.edges[index];
    keyword(io, next.kind, kEdgeKinds);
    io.number(next.window);
    if constexpr (Io::kReads) {
        const auto isNext = [&](const Edge& e) {
            return e.kind == next.kind && e.window == next.window;
        };
        index = static_cast<int>(std::ranges::find_if(action.edges, isNext) - action.edges.begin());
        io.require(index < count, "an action waits for a window that it lacks");
    }
}

template <class Io>
void transfer(Io& io, Subject<Io, Profile> profile) {
    name(io, profile.on, NameKind::slot);
    names(io, profile.sockets, NameKind::text);
    name(io, profile.include, NameKind::text);
    name(io, profile.skip, NameKind::text);
    keyword(io, profile.method, kTraceMethods);
    keyword(io, profile.shape, kShapeKinds);
    io.number(profile.radius, 0, kLargestSize);
    sizes(io, profile.halfSize);
    io.flag(profile.exact);
    io.number(profile.minSpeed, 0, kFastest);
    io.flag(profile.complex);
    io.flag(profile.ignoreSelf);
}

/// An index in State::profiles, or kNone.
template <class Io>
void profile(Io& io, Subject<Io, int> index) {
    if constexpr (Io::kReads) index = kNone;
    if (!present(io, index != kNone)) return;
    auto& known = io.state.profiles;
    if constexpr (Io::kReads) {
        Profile read;
        transfer(io, read);
        const auto place = static_cast<int>(std::ranges::find(known, read) - known.begin());
        if (io.ok() && (place < known.size() || known.push(read))) index = place;
    } else {
        transfer(io, known[index]);
    }
}

/// An index in the ShapeCache, or kNone. Reading builds the set again.
template <class Io>
void shapes(Io& io, Subject<Io, int> index) {
    if constexpr (Io::kReads) index = kNone;
    if (!present(io, index != kNone)) return;
    ShapeKey key;
    if constexpr (!Io::kReads) key = io.state.shapes.keys()[static_cast<std::size_t>(index)];
    item(io, key.rig, io.catalog.rigs);
    name(io, key.slot, NameKind::slot);
    profile(io, key.profile);
    if (key.profile != kNone) {
        itemOrNone(io, key.weapon, io.catalog.weapons);
    } else if (item(io, key.weapon, io.catalog.weapons)) {
        item(io, key.row, io.catalog.weapons[key.weapon].hitboxes);
        io.flag(key.fromEye);
    }
    if constexpr (Io::kReads) {
        State& state = io.state;
        if (io.ok()) index = state.shapes.find(key, io.catalog, state.names, state.profiles.span());
        if (io.ok()) io.require(!state.shapes[index].shapes.empty(), "a hitbox has no shape");
    }
}

}  // namespace riposte::detail::snapshot
