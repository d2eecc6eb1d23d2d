// Queries, locks and lunges.
#include "combat/rules/targeting.h"

#include "combat/api/calls.h"

namespace riposte {

using namespace detail;

namespace {

Query queryOf(Checker& check, const Targeting& targeting, const QueryOptions& options) {
    if (options.start) check.vector("start", *options.start, kFurthest);
    if (options.end) check.vector("end", *options.end, kFurthest);
    return {targeting, options.start, options.end, ignoreListOf(check, options.ignore)};
}

/// The time at which a question about an actor is answered, with the world made ready for it.
Ticks prepare(Simulation& sim, const Actor& actor) {
    sim.rankActors();
    prepareLevel(sim);
    return std::max(sim.time, actor.spawnedAt);
}

}  // namespace

Result<std::size_t> World::query(ActorId asker, const TargetingDef& def,
                                 std::span<TargetMatch> matches, const QueryOptions& options) {
    Simulation& sim = *sim_;
    const Actor* found = sim.find(asker);
    if (!found) return staleActor();
    Checker check;
    const Query query = queryOf(check, compileTargeting(check, sim.names, def), options);
    if (check.ok()) runQuery(sim, *found, query, prepare(sim, *found));
    if (sim.memory.failed) return memoryStatus(sim);
    if (!check.ok()) return check.status();
    const std::span<const TargetMatch> all = sim.beat.matches.span();
    std::copy_n(all.begin(), std::min(all.size(), matches.size()), matches.begin());
    return all.size();
}

Status World::lock(ActorId actor, std::string_view targeting, When when,
                   const QueryOptions& options) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        const auto& known = sim_->catalog->targeting;
        const int index = check.lookUp("lock", "targeting", known, targeting);
        return order::LockOn{
            queryOf(check, index == kNone ? Targeting() : known[index].value, options)};
    });
}

Status World::lock(ActorId actor, const TargetingDef& def, When when, const QueryOptions& options) {
    return submit(*sim_, actor, when, [&](Checker&, Actor&) {
        Checker valid;
        const Query query = queryOf(valid, compileTargeting(valid, sim_->names, def), options);
        if (valid.ok()) return order::LockOn{query};
        return order::LockOn{{}, sim_->names.add(NameKind::text, valid.status().message)};
    });
}

Status World::switchTarget(ActorId actor, Side side, When when) {
    return submit(*sim_, actor, when, [&](Checker& check, Actor&) {
        check.keyword("side", side, Side::right);
        return order::SwitchTarget{side};
    });
}

Status World::nextLockPoint(ActorId actor, When when) {
    return submitAsIs(*sim_, actor, when, order::NextLockPoint{});
}

Status World::unlock(ActorId actor, When when) {
    return submitAsIs(*sim_, actor, when, order::Unlock{});
}

Result<Position> World::lockPoint(ActorId actor) {
    Simulation& sim = *sim_;
    const Actor* found = sim.find(actor);
    if (!found) return staleActor();
    if (found->lock.empty()) return Status{ErrorCode::invalidArgument, "the actor has no lock"};
    const Actor& target = *sim.find(found->lock[0].target);
    const Chain& chain = target.rig().lockPoints;
    if (chain.groups.empty()) return target.centreAt(sim.time);
    PathBuilder& paths = sim.askedPaths;
    paths.clear();
    const int path = addPath(paths, target, chain, Source::bones, sim.time, sim.time + 1);
    paths.build();
    if (sim.memory.failed) return memoryStatus(sim);
    const Piece& piece = *paths.first(path);
    return piece.origin +
           paths.curve(piece, chain.groupPoints[found->lock[0].point]).at(piece.sAt(sim.time));
}

Result<Lunge> World::findLunge(ActorId actor) {
    const Actor* found = sim_->find(actor);
    if (!found) return staleActor();
    const Lunge lunge =
        detail::findLunge(*sim_, *found, found->fighter, prepare(*sim_, *found), std::nullopt);
    if (sim_->memory.failed) return memoryStatus(*sim_);
    return lunge;
}

Status World::endSlide(ActorId actor, When when) {
    return submitAsIs(*sim_, actor, when, order::EndSlide{});
}

}  // namespace riposte
