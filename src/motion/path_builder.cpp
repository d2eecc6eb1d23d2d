#include "motion/path_builder.h"

#include "math/trig.h"

namespace riposte::detail {
namespace {

/// Half a millisecond: over less, rounding would show in a velocity.
constexpr Ticks kShortestFit = 352'800;
/// A tenth of a microsecond. What is still rough at this length holds a jump.
constexpr Ticks kShortestPiece = 64;
/// The bound is wild where it is large, so a rough piece is cut a little at a time.
constexpr int kMostParts = 8;

/// Widens a sliver's fit, as far as the span's formulas hold on either side.
void widenFit(const Span& span, Piece& piece) {
    double before = kShortestFit;
    double after = kShortestFit;
    const auto keepInUnitRange = [&](double value, double rate) {
        if (rate == 0) return;
        const double toZero = value / std::fabs(rate);
        const double toOne = (1 - value) / std::fabs(rate);
        before = std::min(before, rate > 0 ? toZero : toOne);
        after = std::min(after, rate > 0 ? toOne : toZero);
    };
    keepInUnitRange(span.pose.u, span.pose.uRate);
    keepInUnitRange(span.blendTo.u, span.blendTo.uRate);
    keepInUnitRange(span.weight.value, span.weight.rate);
    const Ticks ahead = std::max(static_cast<Ticks>(after), piece.fitLength);
    const Ticks behind = std::clamp(static_cast<Ticks>(before), Ticks{0}, kShortestFit - ahead);
    piece.fitBegin -= behind;
    piece.fitLength = behind + ahead;
}

PathKind kindOf(const Span& span) {
    if (span.blendTo.from || span.pose.cubic) return PathKind::general;
    return span.scaled ? PathKind::scaled : PathKind::rigid;
}

/// Also sets the piece's origin.
void describe(const Span& span, PathKind kind, Piece& piece, PathJob& job) {
    const auto start = static_cast<double>(piece.fitBegin - span.begin);
    const double end = start + static_cast<double>(piece.fitLength);
    const PoseInterval& pose = span.pose;
    job.from = pose.from;
    job.to = pose.to;
    job.layout = pose.layout;

    const auto set = [&](float& first, float& last, Ramp ramp, double unit) {
        first = static_cast<float>(ramp.after(start) * unit);
        last = static_cast<float>(ramp.after(end) * unit);
    };
    PathJob::Numbers& n = job.numbers;
    set(n.u0, n.u1, {pose.u, pose.uRate}, 1);
    set(n.yaw0, n.yaw1, {wrapDegrees(span.yaw.value), span.yaw.rate}, kRadiansPerDegree);
    set(n.pitch0, n.pitch1, span.pitch, kRadiansPerDegree);
    if (kind == PathKind::general) {
        const PoseInterval& other = span.blendTo.from ? span.blendTo : pose;
        job.cubic = pose.cubic;
        job.blendFrom = other.from;
        job.blendTo = other.to;
        job.blendCubic = other.cubic;
        set(n.blendU0, n.blendU1, {other.u, other.uRate}, 1);
        set(n.weight0, n.weight1, span.weight, 1);
        n.hasCubic = pose.cubic ? 1 : 0;
        n.blendHasCubic = other.cubic ? 1 : 0;
    }

    const float since = toShortSeconds(piece.fitBegin - span.begin);
    const float seconds = toShortSeconds(piece.fitLength);
    piece.origin = span.origin + (span.velocity + span.acceleration * (since / 2)) * since;
    n.travel = (span.velocity + span.acceleration * since) * seconds;
    n.travelBend = span.acceleration * (seconds * seconds / 2);
}

}  // namespace

PathBuilder::PathBuilder(Memory& memory, Simd simd)
    : kernels_(motionKernels(simd)),
      paths_(memory),
      spans_(memory),
      pieces_(memory),
      batches_(memory),
      rough_(memory),
      rows_(memory),
      replays_(memory),
      replayFloats_(memory) {}

void PathBuilder::clear() {
    paths_.clear();
    spans_.clear();
    pieces_.clear();
    batches_.clear();
    rough_.clear();
    rows_.clear();
    replays_.clear();
    replaysPlaced_ = 0;
}

void PathBuilder::matchRoom(const PathBuilder& other) {
    matchRooms(*this, other, &PathBuilder::paths_, &PathBuilder::spans_, &PathBuilder::pieces_,
               &PathBuilder::batches_, &PathBuilder::rough_, &PathBuilder::rows_,
               &PathBuilder::replays_, &PathBuilder::replayFloats_);
}

int PathBuilder::begin(const Chain& chain, float boneScale, float actorScale) {
    const bool added =
        paths_.push({&chain, boneScale * actorScale, actorScale, kNone, kNone, 0, 0});
    return added ? paths_.size() - 1 : kNone;
}

void PathBuilder::add(const Span& span) {
    Piece* piece = !paths_.empty() && spans_.push(span) ? append(span.begin, span.end) : nullptr;
    if (!piece) return;
    paths_.back().standIn |= span.standIn;
    piece->span = spans_.size() - 1;
    piece->replayed = 0;
    if (piece->fitLength < kShortestFit) widenFit(span, *piece);
    enqueue(pieces_.size() - 1);
}

void PathBuilder::enqueue(int index) {
    Piece& piece = pieces_[index];
    const Path& path = paths_[piece.path];
    const Span& span = spans_[piece.span];
    const PathKind kind = kindOf(span);
    Batch* batch = findIf(batches_, [&](const Batch& b) {
        return b.chain == path.chain && b.kind == kind && b.layout == span.pose.layout;
    });
    if (!batch) {
        batch = batches_.extend(1);
        if (!batch) return;
        batch->chain = path.chain;
        batch->kind = kind;
        batch->layout = span.pose.layout;
        batch->count = 0;
    }
    PathJob& job = batch->jobs[batch->count];
    describe(span, kind, piece, job);
    job.numbers.boneScale = path.boneScale;
    job.numbers.actorScale = path.actorScale;
    batch->pieces[batch->count++] = index;
    if (batch->count == kernels_.lanes) flush(*batch);
}

void PathBuilder::flush(Batch& batch) {
    const int count = std::exchange(batch.count, 0);
    const int lanes = kernels_.lanes;
    // One row is spare, so that the others can be aligned.
    float* rows = count > 0 ? rows_.extend((PathRows::count(*batch.chain) + 1) * lanes) : nullptr;
    if (!rows) return;
    rows += -(reinterpret_cast<std::uintptr_t>(rows) / sizeof(float)) & (lanes - 1U);
    const auto first = static_cast<int>(rows - rows_.data());
    const int firstCurve = first + PathRows::ofPoint(*batch.chain, 0) * lanes;
    kernels_.fitPaths(*batch.chain, batch.kind, batch.jobs.data(), count, rows);
    for (int lane = 0; lane < count; ++lane) {
        Piece& piece = pieces_[batch.pieces[lane]];
        piece.rows = first + lane;
        piece.curves = firstCurve + quadOffset(lane, lanes);
        const float error = rows[PathRows::kError * lanes + lane];
        if (!(error <= kPathError) && piece.fitLength > 0)
            rough_.push({batch.pieces[lane], piece.cuts, error});
    }
}

void PathBuilder::split(Rough rough) {
    const Piece whole = pieces_[rough.piece];
    const Ticks size = whole.end - whole.begin;
    int parts = 1;
    if (whole.fitLength == size && size > kShortestPiece) {
        // The error falls with the fourth power of the length.
        const float needed = std::sqrt(std::sqrt(rough.error / kPathError));
        parts = needed < static_cast<float>(rough.mostParts) ? static_cast<int>(needed) + 1
                                                             : rough.mostParts;
    }
    if (!pieces_.reserveMore(parts)) return;
    paths_[whole.path].pieces += parts - 1;
    int index = rough.piece;
    for (int part = 0; part < parts; ++part) {
        Piece piece = whole;
        ++piece.cuts;
        piece.begin = piece.fitBegin = whole.begin + size * part / parts;
        piece.end = whole.begin + size * (part + 1) / parts;
        piece.fitLength = size > kShortestPiece ? piece.end - piece.begin : 0;
        if (part + 1 < parts) {
            piece.next = pieces_.size();
            pieces_.push(whole);
        }
        pieces_[index] = piece;
        enqueue(index);
        index = piece.next;
    }
}

// It counts a path's pieces before it cuts any, so that the limit falls in the same place at every
// vector width. Near the limit it only halves them, so that no path ends with over twice as many.
void PathBuilder::splitRough(int cuts) {
    for (Rough& rough : rough_) {
        if (rough.cuts != cuts) continue;
        Path& path = paths_[pieces_[rough.piece].path];
        const int pieces = cuts == 0 ? path.spans : path.pieces;
        const int limit = rough.error < kInfinity ? kMostPieces : kManyPieces;
        rough.mostParts = pieces > limit ? 0 : std::clamp(limit / pieces, 2, kMostParts);
        path.leftRough |= rough.mostParts == 0;
    }
    const int known = rough_.size();
    for (int i = 0; i < known; ++i) {
        if (rough_[i].cuts != cuts) continue;
        const Rough rough = std::exchange(rough_[i], {kNone});
        if (rough.mostParts > 0) split(rough);
    }
    rough_.eraseIf([](Rough rough) { return rough.piece == kNone; });
}

void PathBuilder::build() {
    placeReplays();
    // The parts of spans already known to be rough fill the last batches' spare lanes.
    splitRough(0);
    for (int cuts = 0;; ++cuts) {
        for (Batch& batch : batches_) flush(batch);
        if (rough_.empty()) break;
        splitRough(cuts);
    }
    batches_.clear();
}

}  // namespace riposte::detail
