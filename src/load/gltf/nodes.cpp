// The tree of nodes, and each node's place in its parent.
#include <cmath>

#include "load/gltf/gltf.h"
#include "math/names.h"

namespace riposte::detail {
namespace {

using Triple = std::array<double, 3>;

double dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Triple cross(const Triple& a, const Triple& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Triple times(const Triple& a, double factor) {
    return {a[0] * factor, a[1] * factor, a[2] * factor};
}

Triple unit(const Triple& a) { return times(a, 1 / std::sqrt(dot(a, a))); }

Triple tripleOr(const std::vector<double>& values, double absent) {
    return values.empty() ? Triple{absent, absent, absent}
                          : Triple{values[0], values[1], values[2]};
}

Vec3 toVec3(const Triple& a) {
    return {static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2])};
}

Quat toQuat(const auto& q) {
    return {static_cast<float>(q[0]), static_cast<float>(q[1]), static_cast<float>(q[2]),
            static_cast<float>(q[3])};
}

/// An axis scaled to nothing has no direction of its own, so it takes one that suits the others.
void completeAxes(Frame& axes) {
    const auto lost = [&](std::size_t i) { return axes[i % 3] == Triple{}; };
    if (lost(0) && lost(1) && lost(2)) axes[0] = {1, 0, 0};
    for (std::size_t i = 0; i < 3; ++i) {
        if (lost(i) || !lost(i + 1) || !lost(i + 2)) continue;
        const Triple other = std::abs(axes[i][2]) < 0.5 ? Triple{0, 0, 1} : Triple{1, 0, 0};
        axes[(i + 1) % 3] = unit(cross(other, axes[i]));
    }
    for (std::size_t i = 0; i < 3; ++i) {
        if (lost(i)) axes[i] = cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    }
}

/// Solves for the largest component first, so that nothing is divided by a small number.
Quat rotationOf(const Frame& axes) {
    const double trace = axes[0][0] + axes[1][1] + axes[2][2];
    const Triple skew = {axes[1][2] - axes[2][1], axes[2][0] - axes[0][2], axes[0][1] - axes[1][0]};
    std::array<double, 4> q = {skew[0], skew[1], skew[2], 1 + trace};
    if (trace <= 0) {
        std::size_t i = axes[1][1] > axes[0][0] ? 1 : 0;
        if (axes[2][2] > axes[i][i]) i = 2;
        for (std::size_t j = 0; j < 3; ++j) q[j] = axes[i][j] + axes[j][i];
        q[i] += 1 - trace;
        q[3] = skew[i];
    }
    const double length = std::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (double& component : q) component /= length;
    return toQuat(q);
}

Transform decompose(Frame frame) {
    Triple scale{};
    for (std::size_t i = 0; i < 3; ++i) {
        scale[i] = std::sqrt(dot(frame[i], frame[i]));
        frame[i] = scale[i] > 0 ? times(frame[i], 1 / scale[i]) : Triple{};
    }
    completeAxes(frame);
    constexpr double kMostShear = 0.01;  // The cosine between two axes; exporters round coarsely.
    for (std::size_t i = 0; i < 3; ++i) {
        if (std::abs(dot(frame[i], frame[(i + 1) % 3])) > kMostShear) {
            throw Fault(
                "its matrix is sheared, which glTF forbids; apply the transform and export");
        }
    }
    if (dot(cross(frame[0], frame[1]), frame[2]) < 0) {
        // Any one axis can carry a mirror. The most reversed one leaves the least rotation.
        std::size_t mirrored = frame[1][1] < frame[0][0] ? 1 : 0;
        if (frame[2][2] < frame[mirrored][mirrored]) mirrored = 2;
        scale[mirrored] = -scale[mirrored];
        frame[mirrored] = times(frame[mirrored], -1);
    }
    return {rotationOf(frame), toVec3(frame[3]), toVec3(scale)};
}

void requireNoCycle(const Gltf& gltf, const std::vector<int>& parents) {
    std::vector<int> visitor(parents.size(), -1);
    for (int start = 0; start < static_cast<int>(parents.size()); ++start) {
        int node = start;
        for (; node >= 0 && visitor[node] < 0; node = parents[node]) visitor[node] = start;
        if (node >= 0 && visitor[node] == start) {
            const std::string& name = gltf.nodes[node].name;
            throw Fault("node " + (name.empty() ? std::to_string(node) : inQuotes(name)) +
                        " is its own ancestor: a bone cycle");
        }
    }
}

}  // namespace

std::vector<int> parentsOf(const Gltf& gltf) {
    std::vector<int> parents(gltf.nodes.size(), -1);
    for (std::size_t node = 0; node < gltf.nodes.size(); ++node) {
        for (const int child : gltf.nodes[node].children) {
            if (itemAt(parents, child, "child node") >= 0) {
                throw Fault("node " + std::to_string(child) + " has two parents");
            }
            parents[child] = static_cast<int>(node);
        }
    }
    requireNoCycle(gltf, parents);
    return parents;
}

Frame frameOf(const tinygltf::Node& node) {
    if (const auto& m = node.matrix; !m.empty()) {
        return {
            {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
    }
    const Triple v = tripleOr(node.rotation, 0);
    const double w = node.rotation.empty() ? 1 : node.rotation[3];
    const double twice = 2 / (dot(v, v) + w * w);
    const Triple scale = tripleOr(node.scale, 1);
    Frame frame = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, tripleOr(node.translation, 0)}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Triple once = cross(v, frame[axis]);
        const Triple again = cross(v, once);
        for (std::size_t i = 0; i < 3; ++i) {
            frame[axis][i] = (frame[axis][i] + twice * (w * once[i] + again[i])) * scale[axis];
        }
    }
    return frame;
}

Transform transformOf(const tinygltf::Node& node) {
    if (!node.matrix.empty()) return decompose(frameOf(node));
    return {node.rotation.empty() ? Quat{} : toQuat(node.rotation),
            toVec3(tripleOr(node.translation, 0)), toVec3(tripleOr(node.scale, 1))};
}

}  // namespace riposte::detail
