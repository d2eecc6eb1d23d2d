#include "motion/clip_curves.h"

#include "motion/path_builder.h"

namespace riposte::detail {
namespace {

/// About 5 MB.
constexpr int kMostCurves = 100'000;
/// So that a set of them fits in one word.
constexpr int kMostGroups = 64;
/// Any length will do for the last pose, which holds still.
constexpr Ticks kHold = 705'600;

}  // namespace

void ClipCurves::fit(Memory& memory, Simd simd, const BakedClip& clip, const Chain& chain,
                     float boneScale) {
    const std::vector<Ticks>& times = clip.times();
    const auto frames = static_cast<int>(times.size());
    points_ = 2 * chain.groups.size();
    if (std::ranges::any_of(chain.groups, [](const Chain::Group& g) { return g.count > 2; }))
        return;
    if (points_ == 0 || chain.groups.size() > kMostGroups || frames > kMostCurves / points_) return;
    const auto endOf = [&](int frame) {
        return frame + 1 < frames ? times[frame + 1] : times[frame] + kHold;
    };
    PathBuilder paths(memory, simd);
    const int path = paths.begin(chain, boneScale, kLargestScale);
    for (int frame = 0; frame < frames && !memory.failed; ++frame) {
        if (times[frame] == endOf(frame)) continue;
        paths.add({.begin = times[frame],
                   .end = endOf(frame),
                   .pose = clip.stretchAt(times[frame]).poses,
                   .scaled = clip.scaled()});
    }
    paths.build();
    if (memory.failed) return;
    const int count = paths.pieceCount(path);
    if (!paths.isTrue(path) || count > kMostCurves / points_ || !firstParts_.reserveMore(frames) ||
        !curves_.reserveMore(count * points_) || !parts_.reserveMore(count))
        return;

    const Piece* piece = paths.first(path);
    for (int frame = 0; frame < frames; ++frame) {
        firstParts_.push(parts_.size());
        const auto length = static_cast<double>(endOf(frame) - times[frame]);
        const auto uAt = [&](Ticks time) {
            return static_cast<double>(time - times[frame]) / length;
        };
        for (; piece && piece->begin < endOf(frame); piece = paths.after(*piece)) {
            parts_.push({uAt(piece->begin),
                         piece->end < endOf(frame) ? uAt(piece->end) : double{kInfinity},
                         length / static_cast<double>(piece->end - piece->begin)});
            for (int end = 0; end < points_; ++end) {
                const int member = end % 2 * (chain.groups[end / 2].count - 1);
                const auto [c0, c1, c2, c3] =
                    paths.curve(*piece, end / 2, member, piece->begin, piece->end);
                constexpr float kBack = 1 / kLargestScale;
                curves_.push({c0 * kBack, c1 * kBack, c2 * kBack, c3 * kBack});
            }
        }
    }
}

}  // namespace riposte::detail
