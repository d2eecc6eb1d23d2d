#include "collide/level.h"

#include "math/trig.h"

namespace riposte::detail {
namespace {

/// The tree of pieces is in floats, which round by a 16-millionth of their distance from zero.
float roundingAt(Position at) { return kContactGap + largestMagnitude(at - Position{}) * 4e-7F; }

Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

constexpr auto kAnyBox = [](const Box& /*box*/) { return true; };
constexpr Vec3 kUnscaled{1, 1, 1};

/// A piece's own axes. Queries are turned into them, so that triangles need only be scaled.
struct PieceFrame {
    explicit PieceFrame(const LevelPiece& piece) : x(piece.xAxis) {}
    [[nodiscard]] Vec3 toLocal(Vec3 v) const {
        return {x.x * v.x + x.z * v.z, v.y, x.x * v.z - x.z * v.x};
    }
    [[nodiscard]] Vec3 toWorld(Vec3 v) const {
        return {x.x * v.x - x.z * v.z, v.y, x.x * v.z + x.z * v.x};
    }
    Vec3 x;
};

/// Calls visit with each face, a triangle or a box's rectangle, whose box overlaps `reach` and
/// passes `reaches`.
template <class Test, class Visit>
void forEachFace(const LevelPiece& piece, const Box& reach, Test reaches, Visit visit) {
    if (piece.mesh) {
        const MeshDef& mesh = *piece.mesh->def;
        piece.mesh->tree.query(reach, piece.scale, reaches, [&](int triangle) {
            Hull face;
            for (const std::uint32_t vertex : mesh.triangles[triangle]) {
                face.points[face.count++] = times(mesh.vertices[vertex], piece.scale);
            }
            visit(face);
        });
        return;
    }
    constexpr std::array<std::array<int, 4>, 6> kFaces{
        {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}};
    for (const auto& corners : kFaces) {
        Hull face;
        Box box;
        for (const int corner : corners) {
            box.add(face.points[face.count++] = boxCorner(corner, piece.scale * 0.5F));
        }
        if (reach.overlaps(box) && reaches(box)) visit(face);
    }
}

/// Zero for a face without area.
Vec3 normalOf(const Hull& face) {
    const Vec3 normal = cross(face.points[1] - face.points[0], face.points[2] - face.points[0]);
    const float size = length(normal);
    return size > 1e-12F ? normal * (1 / size) : Vec3{};
}

/// A segment, for testing many boxes.
struct Ray {
    Ray(Vec3 start, Vec3 end, float margin)
        : middle((start + end) * 0.5F), half((end - start) * 0.5F), slack(margin) {
        bounds.add(start);
        bounds.add(end);
        bounds = bounds.grown(margin);
    }
    /// For one that overlaps `bounds`, by the other separating axes of a box and a segment.
    bool operator()(const Box& box) const {
        const Vec3 size = (box.hi - box.lo) * 0.5F + Vec3{slack, slack, slack};
        const Vec3 off = cross(half, middle - box.centre());
        const Vec3 span{std::fabs(half.x), std::fabs(half.y), std::fabs(half.z)};
        return std::fabs(off.x) <= size.y * span.z + size.z * span.y &&
               std::fabs(off.y) <= size.x * span.z + size.z * span.x &&
               std::fabs(off.z) <= size.x * span.y + size.y * span.x;
    }
    Vec3 middle, half;
    float slack;
    Box bounds;
};

/// Where a ray crosses a face. Edges count a hair wide, so that none slips between two faces.
std::optional<float> crossing(const Hull& face, Vec3 normal, Vec3 start, Vec3 travel) {
    const float closing = dot(travel, normal);
    if (closing == 0) return std::nullopt;
    const float s = dot(face.points[0] - start, normal) / closing;
    if (s < 0 || s > 1) return std::nullopt;
    const Vec3 point = start + travel * s;
    for (int i = 0; i < face.count; ++i) {
        const Vec3 edge = face.points[(i + 1) % face.count] - face.points[i];
        if (dot(cross(edge, point - face.points[i]), normal) < -2e-5F * length(edge))
            return std::nullopt;
    }
    return s;
}

Hull partAbove(const Hull& face, float height) {
    Hull part;
    for (int i = 0; i < face.count; ++i) {
        const Vec3 a = face.points[i];
        const Vec3 b = face.points[(i + 1) % face.count];
        if (a.y >= height) part.points[part.count++] = a;
        if ((a.y >= height) != (b.y >= height)) {
            part.points[part.count++] = lerp(a, b, (height - a.y) / (b.y - a.y));
        }
    }
    return part;
}

/// Whether all that a shape sweeps is clear on one side of a face's plane.
bool staysClearOf(const MovingHull& shape, const Hull& face, Vec3 normal) {
    float nearest = kInfinity;
    float furthest = -kInfinity;
    for (int i = 0; i < shape.count; ++i) {
        shape.points[i].controlPoints([&](Vec3 point) {
            const float height = dot(point - face.points[0], normal);
            nearest = std::min(nearest, height);
            furthest = std::max(furthest, height);
        });
    }
    // The second term is for rounding, which grows with the face.
    return std::max(nearest, -furthest) >
           shape.radius + 2 * kContactGap +
               1e-4F * largestMagnitude(shape.points[0].c0 - face.points[0]);
}

void sweepPiece(const LevelPiece& piece, const MovingHull& shape, Position origin,
                SurfaceFilter filter, std::optional<LevelTouch>& first) {
    const PieceFrame frame(piece);
    const Vec3 shift = origin - piece.at;
    MovingHull local = shape;
    for (int i = 0; i < local.count; ++i) {
        const Curve c = shape.points[i].moved(shift);
        local.points[i] = {frame.toLocal(c.c0), frame.toLocal(c.c1), frame.toLocal(c.c2),
                           frame.toLocal(c.c3)};
    }
    const auto meet = [&](const Hull& solid, Vec3 faceNormal) {
        const auto s = firstTouch(local, MovingHull::sliding(solid));
        if (!s || (first && *s > first->s)) return;
        Touch touch = describeTouch(local, *s, solid);
        const bool crosses = touch.gap <= -local.radius + 1e-5F;
        if (faceNormal != Vec3{} && (crosses || std::fabs(touch.normal.y) > filter.steepness)) {
            touch.normal = dot(faceNormal, touch.normal) < 0 ? -faceNormal : faceNormal;
        }
        // A graze is let by, but only until it has gone in: over a long wall it would go through.
        const float graze = touch.gap > -kContactGap ? 1e-3F * length(touch.slope) : 0;
        if (filter.approaching && dot(touch.slope, touch.normal) >= -graze) return;
        if (first && *s == first->s) return;
        first = {*s, piece.at + frame.toWorld(touch.point), frame.toWorld(touch.normal),
                 piece.surface};
    };
    if (!piece.mesh && !filter.choosesFaces()) {
        Hull box{8};
        for (int corner = 0; corner < box.count; ++corner)
            box.points[corner] = boxCorner(corner, piece.scale * 0.5F);
        meet(box, {});
        return;
    }
    const Box reach = local.bounds().grown(kContactGap);
    forEachFace(piece, reach, kAnyBox, [&](const Hull& face) {
        const Vec3 normal = normalOf(face);
        if (normal == Vec3{} || std::fabs(normal.y) > filter.steepness + 1e-6F) return;
        if (staysClearOf(local, face, normal)) return;
        const Hull part = partAbove(face, filter.above + shift.y);
        if (part.count > 0) meet(part, normal);
    });
}

}  // namespace

Mesh::Mesh(Memory& memory, const MeshDef& source) : def(&source), tree(memory) {
    int index = 0;
    for (const auto& triangle : source.triangles) {
        Box box;
        for (const std::uint32_t vertex : triangle) box.add(source.vertices[vertex]);
        tree.add({box, index++});
    }
    tree.build();
}

void Level::rebuild() {
    tree_.clear();
    for (int i = 0; i < pieces.size(); ++i) {
        LevelPiece& piece = pieces[i];
        piece.xAxis = turnByYaw({1, 0, 0}, piece.yaw);
        const Box local = piece.mesh ? piece.mesh->tree.bounds() : Box{};
        const Vec3 size = piece.mesh ? times(local.hi - local.lo, piece.scale) : piece.scale;
        const Vec3 centre = piece.mesh ? times(local.centre(), piece.scale) : Vec3{};
        const PieceFrame frame(piece);
        Box box;
        for (int corner = 0; corner < 8; ++corner)
            box.add(frame.toWorld(centre + boxCorner(corner, size * 0.5F)));
        tree_.add({box.moved(piece.at - Position{}).grown(roundingAt(piece.at)), i});
    }
    tree_.build();
}

Ticks Level::nextChangeAfter(Ticks time) const {
    Ticks next = kNever;
    for (const LevelPiece& piece : pieces) {
        if (piece.until > time) next = std::min(next, piece.from > time ? piece.from : piece.until);
    }
    return next;
}

std::optional<LevelTouch> Level::castRay(Position from, Position to, Ticks time) const {
    std::optional<LevelTouch> first = host_ ? castHostRay(*host_, from, to) : std::nullopt;
    const Ray ray(from - Position{}, to - Position{}, roundingAt(from));
    tree_.query(ray.bounds, kUnscaled, ray, [&](int index) {
        const LevelPiece& piece = pieces[index];
        if (time < piece.from || time >= piece.until) return;
        const PieceFrame frame(piece);
        const Vec3 start = frame.toLocal(from - piece.at);
        const Vec3 travel = frame.toLocal(to - from);
        const Ray local(start, start + travel, kContactGap);
        forEachFace(piece, local.bounds, local, [&](const Hull& face) {
            const Vec3 normal = normalOf(face);
            const auto s = crossing(face, normal, start, travel);
            if (!s || (first && *s >= first->s)) return;
            first = {*s, from + (to - from) * *s,
                     frame.toWorld(dot(normal, travel) < 0 ? normal : -normal), piece.surface};
        });
    });
    return first;
}

std::optional<LevelTouch> Level::sweep(const MovingHull& shape, Position origin, Ticks time,
                                       SurfaceFilter filter) const {
    std::optional<LevelTouch> first =
        host_ ? sweepHostLevel(*host_, shape, origin, filter) : std::nullopt;
    const Box reach = shape.bounds().moved(origin - Position{}).grown(roundingAt(origin));
    tree_.query(reach, kUnscaled, kAnyBox, [&](int index) {
        const LevelPiece& piece = pieces[index];
        if (time >= piece.from && time < piece.until)
            sweepPiece(piece, shape, origin, filter, first);
    });
    return first;
}

}  // namespace riposte::detail
