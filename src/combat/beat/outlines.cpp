#include "combat/beat/outlines.h"

#include "combat/state/simulation.h"
#include "motion/path_builder.h"

namespace riposte::detail {
namespace {

/// Ten seconds. A longer clip's outline would be large and slow to make, so it gets none.
constexpr Ticks kLongestClip = 7'056'000'000;

/// A shape set's curves through a clip, read in stretches that move forward.
class CurveReader {
public:
    CurveReader(Memory& memory, Simd simd, const Rig& rig, int clip, const Chain& chain, Ticks end)
        : paths_(memory, simd) {
        const BakedClip& baked = rig.clips[clip].baked;
        const bool loops = clip == kIdleClip && baked.length() > 0;
        const int path = paths_.begin(chain, rig.def->scale, 1);
        for (Ticks time = 0; time < end && !memory.failed;) {
            const Ticks at = loops ? time % baked.length() : time;
            const BakedClip::Stretch stretch = baked.stretchAt(at);
            const Ticks until = std::min(
                time + (loops ? std::min(stretch.end, baked.length()) : stretch.end) - at, end);
            paths_.add(
                {.begin = time, .end = until, .pose = stretch.poses, .scaled = baked.scaled()});
            time = until;
        }
        paths_.build();
        if (!memory.failed && paths_.isTrue(path)) first_ = paths_.first(path);
    }

    /// Whether the curves are all within kPathError.
    [[nodiscard]] bool sound() const { return first_ != nullptr; }

    void moveTo(Ticks from, Ticks to) {
        from_ = from;
        to_ = to;
        while (first_->end <= from) first_ = paths_.after(*first_);
    }

    /// Calls visit(curve, from, size) for each piece of a group's point's way through the stretch,
    /// which runs from 0 to 1.
    template <class Visit>
    void forEachCurve(int group, int member, Visit visit) const {
        const float perTick = 1 / static_cast<float>(to_ - from_);
        for (const Piece* piece = first_; piece && piece->begin < to_;
             piece = paths_.after(*piece)) {
            const Ticks from = std::max(from_, piece->begin), to = std::min(to_, piece->end);
            visit(paths_.curve(*piece, group, member, from, to),
                  static_cast<float>(from - from_) * perTick,
                  static_cast<float>(to - from) * perTick);
        }
    }

    /// Calls visit with points whose hull holds that way, first to last.
    template <class Visit>
    void hullOf(int group, int member, Visit visit) const {
        forEachCurve(group, member,
                     [&](const Curve& curve, float, float) { curve.controlPoints(visit); });
    }

private:
    PathBuilder paths_;
    const Piece* first_ = nullptr;
    Ticks from_ = 0, to_ = 0;
};

Slabs boxAround(const CurveReader& curves, const ShapeSet& set) {
    const Chain& chain = set.chain;
    const auto endsOf = [&](int group, int member) {
        std::optional<Vec3> first;
        Vec3 last;
        curves.hullOf(group, member, [&](Vec3 at) {
            if (!first) first = at;
            last = at;
        });
        return std::pair(first.value_or(last), last);
    };
    const auto [base0, base1] = endsOf(0, 0);
    const auto [tip0, tip1] = endsOf(chain.groups.size() - 1, chain.groups.back().count - 1);
    Slabs::Fitter fitter(tip0 + tip1 - base0 - base1, tip1 - tip0);
    for (int index = 0; index < chain.groups.size(); ++index) {
        const Chain::Group& group = chain.groups[index];
        for (int i = 0; i < group.count; ++i) {
            curves.hullOf(index, i, [&](Vec3 at) { fitter.add(at, group.pad + kPathError); });
        }
    }
    return fitter.result();
}

/// Through where a point is at first, half way and at last. It has no slack yet.
Bow bowOf(const CurveReader& curves, int group, int member) {
    Bow bow{};
    Vec3 middle;
    curves.forEachCurve(group, member, [&](const Curve& curve, float from, float size) {
        if (from == 0) bow.earlier = curve.c0;
        if (from <= 0.5F) middle = curve.at(std::min((0.5F - from) / size, 1.0F));
        bow.later = curve.at(1);
    });
    bow.bend = middle - (bow.earlier + bow.later) * 0.5F;
    return bow;
}

/// It runs from the first point to the last, and is as thick as all of them need.
BowCapsule bowsAround(const CurveReader& curves, const Chain& chain) {
    BowCapsule ends{bowOf(curves, 0, 0),
                    bowOf(curves, chain.groups.size() - 1, chain.groups.back().count - 1)};
    const auto& [a, b] = ends;
    const Vec3 line = b.later - a.later;
    float slack = 0;
    for (int group = 0; group < chain.groups.size(); ++group) {
        for (int member = 0; member < chain.groups[group].count; ++member) {
            const Vec3 off = bowOf(curves, group, member).later - a.later;
            const float along = std::clamp(dot(off, line) / (dot(line, line) + 1e-12F), 0.0F, 1.0F);
            const Vec3 earlier = lerp(a.earlier, b.earlier, along),
                       bend = lerp(a.bend, b.bend, along);
            const Curve axis{
                earlier, lerp(a.later, b.later, along) - earlier + bend * 4, bend * -4, {}};
            curves.forEachCurve(group, member, [&](const Curve& curve, float from, float size) {
                const Curve part = axis.part(from, size);
                Curve{curve.c0 - part.c0, curve.c1 - part.c1, curve.c2 - part.c2, curve.c3}
                    .controlPoints([&](Vec3 stray) {
                        slack = std::max(slack, length(stray) + chain.groups[group].pad);
                    });
            });
        }
    }
    for (Bow& end : ends) end.slack = slack + kPathError;
    return ends;
}

void thickCapsules(const CurveReader& curves, const Chain& chain, float* rows, int rowLength) {
    for (int index = 0; index < chain.groups.size(); ++index) {
        const Chain::Group& group = chain.groups[index];
        float stray = group.count > 2 ? kInfinity : 0;
        for (int end = 0; end < 2; ++end) {
            const int member = end * (group.count - 1);
            Box box;
            curves.hullOf(index, member, [&](Vec3 at) { box.add(at); });
            const Vec3 centre = box.centre();
            curves.hullOf(index, member,
                          [&](Vec3 at) { stray = std::max(stray, length(at - centre)); });
            rows[(3 * end) * rowLength] = centre.x;
            rows[(3 * end + 1) * rowLength] = centre.y;
            rows[(3 * end + 2) * rowLength] = centre.z;
        }
        rows[6 * rowLength] = stray + group.pad + kPathError;
        ++rows;
    }
}

}  // namespace

Outline::Outline(Memory& memory, Simd simd, const Rig& rig, int clip, const ShapeSet& set)
    // A blade is fast, and its box is small to store.
    : stride_(kBeat / (&set == &rig.hurt ? 2 : 8)),
      perStride_(1 / static_cast<double>(stride_)),
      length_(rig.clips[clip].baked.length()),
      loops_(clip == kIdleClip && length_ > 0),
      capsuleCount_(set.shapes.size()),
      boxes_(memory),
      bows_(memory),
      floats_(memory),
      curves_(memory) {
    if (length_ > kLongestClip || (loops_ && length_ < kBeat)) return;
    curves_.fit(memory, simd, rig.clips[clip].baked, set.chain, rig.def->scale);
    const auto count = static_cast<int>(length_ / stride_) + 1;
    CurveReader curves(memory, simd, rig, clip, set.chain, count * stride_ + kBeat);
    if (!curves.sound()) return;
    if (&set == &rig.hurt) {
        rowLength_ = rowLengthFor(set.shapes.size());
        capsules_ =
            alignedRows(floats_, count * kCapsuleRows * rowLength_ / kMostLanes, kMostLanes);
        std::ranges::fill(floats_, 0.0F);
    }
    for (int entry = 0; entry < count && !memory.failed; ++entry) {
        curves.moveTo(entry * stride_, (entry + 1) * stride_ + kBeat);
        if (rowLength_ > 0) {
            thickCapsules(curves, set.chain, capsules_ + entry * kCapsuleRows * rowLength_,
                          rowLength_);
        } else {
            boxes_.push(boxAround(curves, set));
            bows_.push(bowsAround(curves, set.chain));
        }
    }
    entries_ = count;
}

void OutlineCache::clear() {
    outlines_.clear();
    firstOf_.clear();
    byClip_.clear();
}

const Outline* OutlineCache::add(const Simulation& sim, int rigIndex, int clip, int shapes) {
    const Rig& rig = sim.catalog->rigs[rigIndex];
    const int list = listOf(rigIndex, shapes);
    while (firstOf_.size() <= list && firstOf_.push(kNone)) {
    }
    if (memory_->failed) return nullptr;
    if (firstOf_[list] == kNone) {
        int* clips = byClip_.extend(static_cast<int>(rig.clips.size()));
        if (!clips) return nullptr;
        std::fill(clips, byClip_.end(), kNone);
        firstOf_[list] = static_cast<int>(clips - byClip_.begin());
    }
    Outline outline(*memory_, simd_, rig, clip, shapes == kNone ? rig.hurt : sim.shapes[shapes]);
    if (memory_->failed || !outlines_.push(std::move(outline))) return nullptr;
    byClip_[firstOf_[list] + clip] = outlines_.size() - 1;
    return &outlines_.back();
}

}  // namespace riposte::detail
