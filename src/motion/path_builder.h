#pragma once

#include "math/curve.h"
#include "motion/kernels.h"

namespace riposte::detail {

/// Metres by which a curve may stray from the true path. With the other fighter's, the solver's
/// kContactGap and rounding, this stays well inside the promised 2 mm.
inline constexpr float kPathError = 0.0005F;

/// Past this many pieces a path is taken as it is, and may stray further.
inline constexpr int kMostPieces = 1 << 14;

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
    /// `boneScale` is metres to a unit of the poses; `actorScale` multiplies that and all offsets.
    /// Returns the path's index, or kNone without memory.
    int begin(const Chain& chain, float boneScale, float actorScale);
    /// Adds to the path last begun. Its spans come in order.
    void add(const Span& span);
    /// If the memory has failed, nothing may be read afterwards.
    void build();

    /// Null for a path without spans, and after the last piece.
    [[nodiscard]] const Piece* first(int path) const { return pieceAt(paths_[path].first); }
    [[nodiscard]] const Piece* after(const Piece& piece) const { return pieceAt(piece.next); }
    [[nodiscard]] int pieceCount(int path) const { return paths_[path].pieces; }
    [[nodiscard]] const Chain& chainOf(const Piece& piece) const {
        return *paths_[piece.path].chain;
    }
    [[nodiscard]] float scaleOf(const Piece& piece) const { return paths_[piece.path].actorScale; }

    /// It lasts until the next path is added.
    [[nodiscard]] PackedCurve packedCurve(const Piece& piece, int point) const {
        return {rows_.data() + piece.curves + point * PathRows::kCurveRows * kernels_.lanes};
    }
    [[nodiscard]] Curve curve(const Piece& piece, int point) const {
        return packedCurve(piece, point).unpack(kernels_.lanes);
    }
    /// The curve from `from` to `to` alone.
    [[nodiscard]] Curve curve(const Piece& piece, int point, Ticks from, Ticks to) const {
        if (from == piece.fitBegin && to - from == piece.fitLength) return curve(piece, point);
        return curve(piece, point).part(piece.sAt(from), piece.sOver(to - from));
    }
    /// Around the curves of one padded group, or of them all.
    [[nodiscard]] Box bounds(const Piece& piece, int group) const {
        return {read(piece, PathRows::ofGroup(group)), read(piece, PathRows::ofGroup(group) + 3)};
    }
    [[nodiscard]] Box bounds(const Piece& piece) const {
        return {read(piece, PathRows::kBounds), read(piece, PathRows::kBounds + 3)};
    }

private:
    struct Path {
        const Chain* chain;
        float boneScale, actorScale;
        int first, last, spans, pieces;
    };
    /// Jobs that wait for a full vector.
    struct Batch {
        const Chain* chain;
        PathKind kind;
        int count;
        std::array<int, kMostLanes> pieces;
        std::array<PathJob, kMostLanes> jobs;
    };
    struct Rough {
        int piece;
        int cuts;
        float error;
    };

    [[nodiscard]] const Piece* pieceAt(int index) const {
        return index == kNone ? nullptr : &pieces_[index];
    }
    [[nodiscard]] Vec3 read(const Piece& piece, int row) const {
        const float* at = rows_.data() + piece.rows + row * kernels_.lanes;
        return {at[0], at[kernels_.lanes], at[2 * kernels_.lanes]};
    }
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
};

}  // namespace riposte::detail
