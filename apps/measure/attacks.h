// Which clips are attacks, and what strikes in each.
#pragma once

#include <functional>
#include <optional>

#include "measure/playback.h"

namespace riposte::measure {

enum class Means { blade, fist, foot };

struct Blow {
    Means means = Means::blade;
    int side = kRight;
    Point point;
    Strike strike;
    Vector landing{0};  ///< Where the point is at its furthest, in the model's space,
    Vector from{0};     ///< and where the hips are then.
};

struct Attack {
    int clip = 0;
    int rootMotion = -1;
    bool wanders = false;
    std::vector<Blow> blows;  ///< At least one, in order of time.
};

struct Repertoire {
    std::vector<Attack> attacks;
    int idle = -1;  ///< A clip.
};

/// Whether this arm swings a blade in the clip, or strikes with the hand itself.
bool swingsBlade(const Playback& playback, const Clip& clip, const Limb& arm);

/// What strikes in the clip, if it is taken for an attack. None if nothing does.
std::vector<Blow> findBlows(const Anatomy& anatomy, const Playback& playback, const Clip& clip);

/// Leaves out clips that are too long to measure.
Repertoire findRepertoire(const Character& character, const Anatomy& anatomy,
                          const std::function<void(double done)>& onProgress = {});

}  // namespace riposte::measure
