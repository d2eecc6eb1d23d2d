// A crowd of demo fighters, for what shows only in numbers.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "riposte/load.h"
#include "support/arena.h"

namespace riposte::support {

enum class Bones { clips, lent, copied };

struct Muster {
    int fighters = 0;
    Bones bones = Bones::clips;
    double viewDelay = 0;  ///< Of the even fighters.
    int lag = 0;           ///< Steps by which the odd fighters do everything later.
    Allocator* allocator = nullptr;
    JobSystem* jobs = nullptr;
    Movement movement = Movement::host;  ///< Walkers sway by their velocity, and cannot be lent.
};

inline const Library& demoLibrary() {
    static const Library kLibrary = must(loadCombat(RIPOSTE_SOURCE_DIR "/demo/fighter.toml"));
    return kLibrary;
}

/// Fighters in rows, 1.2 m apart, so that a slash hits several. Each sways and slashes once a
/// round, and a quarter have their window open at a time. A fighter's key is its number.
class Ranks {
public:
    static constexpr int kRound = 60;  ///< Steps.

    explicit Ranks(const Muster& muster)
        : world(must(World::create(demoLibrary(),
                                   {.settings = WorldSettings{.apply = {.interrupt = false}},
                                    .allocator = muster.allocator,
                                    .jobs = muster.jobs}))),
          muster_(muster) {
        for (int i = 0; i < muster.fighters; ++i) {
            const ActorDef def{.key = std::to_string(i),
                               .rig = "fighter",
                               .at = placeOf(i, frameOf(i)),
                               .movement = muster.movement,
                               .weapons = {{"right", "sword"}},
                               .viewDelay = i % 2 == 0 ? muster.viewDelay : 0,
                               .idlePhase = 1 - (i % 2) * muster.lag / 60.0};
            loans_.push_back({.actor = must(world.spawn(def)),
                              .low = {-1.5F, -0.5F, -1.5F},
                              .high = {1.5F, 2.5F, 1.5F}});
        }
        const Model& model = *demoLibrary().def().rigs.at("fighter").model;
        const Clip& slash = *std::ranges::find(model.clips, "slash", &Clip::name);
        for (int frame = 0; frame < kRound; ++frame) {
            std::vector<Transform>& pose = poses_.emplace_back(model.bones.size());
            must(sampleClip(model, slash, frame / 60.0, pose));
            neededPoses_.push_back(neededPart(world, loans_[0].actor, pose));
        }
    }

    /// Calls onHit(event) for each hit, and gives their number.
    template <class OnHit>
    int playRounds(int rounds, OnHit onHit) {
        int hits = 0;
        for (const int end = step_ + rounds * kRound; step_ < end; ++step_) {
            giveInputs();
            must(world.step(std::max((step_ + 1) / 60.0 - world.now(), 0.0)));
            for (const Event& event : world.events()) {
                if (event.kind != EventKind::hit) continue;
                onHit(event);
                ++hits;
            }
        }
        return hits;
    }
    int playRounds(int rounds) {
        return playRounds(rounds, [](const Event&) {});
    }

    World world;

private:
    [[nodiscard]] int frameOf(int fighter) const {
        return (step_ + fighter * 7 + kRound - (fighter % 2) * muster_.lag) % kRound;
    }
    static Position placeOf(int fighter, int frame) {
        const auto [row, column] = std::div(fighter, 40);
        return {1.2 * column, 0, 1.2 * row + 0.02 * std::abs(frame - kRound / 2)};
    }

    void giveInputs() {
        const double end = (step_ + 1) / 60.0;
        for (int i = 0; i < muster_.fighters; ++i) {
            LentPose& loan = loans_[i];
            if (frameOf(i) == 0) must(world.start(loan.actor, "slash"));
            const int next = (frameOf(i) + 1) % kRound;
            loan.at = placeOf(i, next);
            loan.bones = neededPoses_[next];
            if (muster_.movement == Movement::host && muster_.bones != Bones::lent)
                must(world.place(loan.actor, end, loan.at, 0));
            if (muster_.movement != Movement::host && next % (kRound / 2) == 0)
                must(world.setVelocity(loan.actor, {0, 0, next == 0 ? -1.2F : 1.2F}, end - 0.01));
            if (muster_.bones == Bones::copied) must(world.setPose(loan.actor, end, poses_[next]));
        }
        if (muster_.bones == Bones::lent) must(world.lendPoses(end, loans_));
    }

    Muster muster_;
    int step_ = 0;
    std::vector<LentPose> loans_;
    std::vector<std::vector<Transform>> poses_, neededPoses_;
};

}  // namespace riposte::support
