// The PathBuilder's short way: a clip's own curves, turned and moved to where the actor is.
#include <bit>

#include "math/trig.h"
#include "motion/clip_curves.h"
#include "motion/path_builder.h"

namespace riposte::detail {

void PathBuilder::replay(const Span& span, const ClipCurves& clip, std::uint64_t groups) {
    if (paths_.empty()) return;
    const Chain& chain = *paths_.back().chain;
    const float scale = paths_.back().actorScale;
    const auto yaw = static_cast<float>(wrapDegrees(span.yaw.value) * kRadiansPerDegree);
    groups &= ~std::uint64_t{0} >> (64 - chain.groups.size());
    const int capsules = countBits(groups);

    int index = clip.firstPartOf(span.pose.frame);
    for (Ticks begin = span.begin, end = 0; begin < span.end; begin = end) {
        const double u = span.pose.u + span.pose.uRate * static_cast<double>(begin - span.begin);
        while (clip.part(index).to <= u) ++index;
        const ClipCurves::Part& part = clip.part(index);
        end = span.end;
        if (part.to - u < span.pose.uRate * static_cast<double>(end - begin))
            end = std::min(end, begin + 1 + static_cast<Ticks>((part.to - u) / span.pose.uRate));

        Piece* piece = replays_.reserveMore(capsules) ? append(begin, end) : nullptr;
        if (!piece) return;
        ReplayJob* job = replays_.extend(capsules);
        const float since = toShortSeconds(begin - span.begin);
        const float seconds = toShortSeconds(end - begin);
        piece->origin = span.origin + (span.velocity + span.acceleration * (since / 2)) * since;
        piece->rows = replays_.size() - capsules;
        piece->replayed = groups;
        const double travelled = span.pose.uRate * static_cast<double>(end - begin);
        ReplayJob::Numbers numbers{.from = static_cast<float>((u - part.from) * part.perSize),
                                   .size = static_cast<float>(travelled * part.perSize),
                                   .yaw = yaw,
                                   .scale = scale,
                                   .travel = (span.velocity + span.acceleration * since) * seconds,
                                   .travelBend = span.acceleration * (seconds * seconds / 2)};
        for (std::uint64_t rest = groups; rest != 0; rest &= rest - 1, ++job) {
            const int group = std::countr_zero(rest);
            numbers.pad = chain.groups[group].pad * scale;
            *job = {clip.endsOf(index, group), numbers};
            prefetch(job->ends, 2 * sizeof(Curve));
        }
    }
}

void PathBuilder::placeReplays() {
    if (replaysPlaced_ == replays_.size()) return;
    // The last vector may have been part full, so it is done again.
    const int lanes = kernels_.lanes;
    const int first = replaysPlaced_ & -lanes;
    const int vectors = (replays_.size() + lanes - 1) / lanes;
    const float* before = replayRows_;
    replayRows_ = alignedRows(replayFloats_, vectors * ReplayRows::kCount, lanes);
    if (!replayRows_) return;
    const int from = replayRows_ == before ? first : 0;
    kernels_.placeCurves(&replays_[from], replays_.size() - from,
                         replayRows_ + from * ReplayRows::kCount);
    replaysPlaced_ = replays_.size();
}

}  // namespace riposte::detail
