#pragma once

#include "math/curve.h"
#include "motion/kernels.h"

namespace riposte::detail {

/// Metres by which a curve may stray from the true path. With the other fighter's, the solver's
/// kContactGap and rounding, this stays well inside the promised 2 mm.
inline constexpr float kPathError = 0.0005F;

/// Past this many pieces a path is taken as it is, and may stray further.
inline constexpr int kMostPieces = 1 << 14;
/// Past this many the host is warned, and a piece that overflows a float is cut no further.
inline constexpr int kManyPieces = 1 << 10;

class ClipCurves;

/// std::popcount is a call where the build may not assume the instruction.
inline int countBits(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555'5555'5555'5555;
    bits = (bits & 0x3333'3333'3333'3333) + (bits >> 2 & 0x3333'3333'3333'3333);
    return static_cast<int>(
        ((bits + (bits >> 4)) & 0x0f0f'0f0f'0f0f'0f0f) * 0x0101'0101'0101'0101 >> 56);
}

/// Part of a path, in which every point of the chain follows one cubic.
struct Piece {
    Ticks begin;
    Ticks end;
    /// The curves' s runs from 0 to 1 over this stretch. It is the piece's own, but longer around
    /// a sliver, from which no velocity could be read, and of no length in a piece that is still.
    Ticks fitBegin;
    Ticks fitLength;
    Position origin;  ///< Curves and bounds are relative to this.
    int next;         ///< The following piece of the path, or kNone.
    int span;
    int path;
    int rows;    ///< Where its first result is.
    int curves;  ///< And its first point's PackedCurve.
    int cuts;    ///< How many splits lie between its span and it.
    /// The groups that it has, if it is replayed; `rows` is then its first ReplayJob. Else 0.
    std::uint64_t replayed;

    /// Of s, in a tick.
    [[nodiscard]] double pace() const {
        return fitLength > 0 ? 1 / static_cast<double>(fitLength) : 0;
    }
    [[nodiscard]] float sOver(Ticks ticks) const {
        return static_cast<float>(static_cast<double>(ticks) * pace());
    }
    [[nodiscard]] float sAt(Ticks time) const { return sOver(time - fitBegin); }
};

/// Turns spans into curves, many actors at a time. Call begin and add for each path, then build,
/// then read. More paths can be added after a build. Results do not depend on what else is built.
class PathBuilder {
public:
    PathBuilder(Memory& memory, Simd simd);

    void clear();
    /// As Array's. It must be cleared before it is used again.
    void matchRoom(const PathBuilder& other);
    /// `boneScale` is metres to a unit of the poses; `actorScale` multiplies that and all offsets.
    /// Returns the path's index, or kNone without memory.
    int begin(const Chain& chain, float boneScale, float actorScale);
    /// Adds to the path last begun. Its spans come in order.
    void add(const Span& span);
    /// In place of add, for a span in which the actor only plays `clip`, and does not turn. Only
    /// the chain's `groups`, a bit for each, may be read afterwards.
    void replay(const Span& span, const ClipCurves& clip, std::uint64_t groups);
    /// If the memory has failed, nothing may be read afterwards.
    void build();

    /// Null for a path without spans, and after the last piece.
    [[nodiscard]] const Piece* first(int path) const { return pieceAt(paths_[path].first); }
    [[nodiscard]] const Piece* after(const Piece& piece) const { return pieceAt(piece.next); }
    [[nodiscard]] int pieceCount(int path) const { return paths_[path].pieces; }
    /// Whether it has at most kMostPieces, all within kPathError.
    [[nodiscard]] bool isTrue(int path) const {
        return !paths_[path].leftRough && paths_[path].pieces <= kMostPieces;
    }
    /// As Span::standIn, of any of its spans.
    [[nodiscard]] bool hasStandIn(int path) const { return paths_[path].standIn; }
    [[nodiscard]] const Chain& chainOf(const Piece& piece) const {
        return *paths_[piece.path].chain;
    }
    [[nodiscard]] float scaleOf(const Piece& piece) const { return paths_[piece.path].actorScale; }

    /// Of a group's first point, and so on. It lasts until the next path is added.
    [[nodiscard]] PackedCurve packedCurve(const Piece& piece, int group, int member) const {
        const int lanes = kernels_.lanes;
        if (piece.replayed == 0) {
            const Chain& chain = chainOf(piece);
            return packedCurve(piece, chain.groupPoints[chain.groups[group].first + member]);
        }
        const int job = jobOf(piece, group);
        return {replayRows_ + (job & -lanes) * ReplayRows::kCount +
                member * PathRows::kCurveRows * lanes + quadOffset(job & (lanes - 1), lanes)};
    }
    /// The curve from `from` to `to` alone.
    [[nodiscard]] Curve curve(const Piece& piece, int group, int member, Ticks from,
                              Ticks to) const {
        const Curve whole = packedCurve(piece, group, member).unpack(kernels_.lanes);
        if (from == piece.fitBegin && to - from == piece.fitLength) return whole;
        return whole.part(piece.sAt(from), piece.sOver(to - from));
    }
    /// By the chain's own number for the point, in a piece that is not replayed.
    [[nodiscard]] Curve curve(const Piece& piece, int point) const {
        return packedCurve(piece, point).unpack(kernels_.lanes);
    }
    /// Around the curves of one padded group, or of them all.
    [[nodiscard]] Box bounds(const Piece& piece, int group) const {
        if (piece.replayed != 0) return replayedBox(jobOf(piece, group));
        return boxAt(rows_.data() + piece.rows + PathRows::ofGroup(group) * kernels_.lanes);
    }
    [[nodiscard]] Box bounds(const Piece& piece) const {
        if (piece.replayed == 0)
            return boxAt(rows_.data() + piece.rows + PathRows::kBounds * kernels_.lanes);
        Box all;
        for (int i = 0; i < countBits(piece.replayed); ++i) all.add(replayedBox(piece.rows + i));
        return all;
    }

private:
    struct Path {
        const Chain* chain;
        float boneScale, actorScale;
        int first, last, spans, pieces;
        bool leftRough = false;
        bool standIn = false;
    };
    /// Jobs that wait for a full vector.
    struct Batch {
        const Chain* chain;
        PathKind kind;
        Layout layout;
        int count;
        std::array<int, kMostLanes> pieces;
        std::array<PathJob, kMostLanes> jobs;
    };
    struct Rough {
        int piece;
        int cuts;
        float error;
        int mostParts = 0;  ///< 0: it stays as it is.
    };

    [[nodiscard]] const Piece* pieceAt(int index) const {
        return index == kNone ? nullptr : &pieces_[index];
    }
    [[nodiscard]] PackedCurve packedCurve(const Piece& piece, int point) const {
        return {rows_.data() + piece.curves + point * PathRows::kCurveRows * kernels_.lanes};
    }
    [[nodiscard]] Box boxAt(const float* rows) const {
        const int lanes = kernels_.lanes;
        return {{rows[0], rows[lanes], rows[2 * lanes]},
                {rows[3 * lanes], rows[4 * lanes], rows[5 * lanes]}};
    }
    static int jobOf(const Piece& piece, int group) {
        return piece.rows + countBits(piece.replayed & ((std::uint64_t{1} << group) - 1));
    }
    [[nodiscard]] Box replayedBox(int job) const {
        const int lanes = kernels_.lanes;
        return boxAt(replayRows_ + (job & -lanes) * ReplayRows::kCount +
                     ReplayRows::kBounds * lanes + (job & (lanes - 1)));
    }
    /// Adds a piece to the last path. Null without memory.
    Piece* append(Ticks begin, Ticks end) {
        const int index = pieces_.size();
        Piece* piece = pieces_.extend(1);
        if (!piece) return nullptr;
        piece->begin = piece->fitBegin = begin;
        piece->end = end;
        piece->fitLength = end - begin;
        piece->next = kNone;
        piece->path = paths_.size() - 1;
        piece->cuts = 0;
        Path& path = paths_.back();
        (path.last == kNone ? path.first : pieces_[path.last].next) = index;
        path.last = index;
        ++path.spans;
        ++path.pieces;
        return piece;
    }
    void placeReplays();
    void enqueue(int index);
    void flush(Batch& batch);
    void split(Rough rough);
    void splitRough(int cuts);

    MotionKernels kernels_;
    Array<Path> paths_;
    Array<Span> spans_;
    Array<Piece> pieces_;
    Array<Batch> batches_;
    Array<Rough> rough_;
    Array<float> rows_;
    Array<ReplayJob> replays_;
    int replaysPlaced_ = 0;
    Array<float> replayFloats_;
    float* replayRows_ = nullptr;  ///< In replayFloats_.
};

}  // namespace riposte::detail
