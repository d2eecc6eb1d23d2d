#include "mesh.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "skeleton.h"

namespace riposte::demo {
namespace {

constexpr int kSides = 10;

/// A level ellipse, which follows one joint or lies between two.
struct Ring {
    double y;
    double halfWidth;
    double halfDepth;
    int joint;
    int other = -1;
    double z = 0;
};

/// Adds a closed tube through rings that are listed from the top down.
void addTube(Surface& surface, double x, const std::vector<Ring>& rings) {
    const auto addVertex = [&](const Ring& ring, double across, double along) {
        const int other = ring.other < 0 ? ring.joint : ring.other;
        surface.vertices.push_back(
            {glm::dvec3(x + across * ring.halfWidth, ring.y, ring.z + along * ring.halfDepth),
             glm::vec3(0),
             {static_cast<std::uint8_t>(ring.joint), static_cast<std::uint8_t>(other)}});
        return static_cast<int>(surface.vertices.size()) - 1;
    };
    const auto addTriangle = [&](int a, int b, int c) {
        const glm::vec3 corner = surface.vertices[a].position;
        const glm::vec3 area = glm::cross(surface.vertices[b].position - corner,
                                          surface.vertices[c].position - corner);
        for (const int index : {a, b, c}) {
            surface.indices.push_back(static_cast<std::uint16_t>(index));
            surface.vertices[index].normal += area;
        }
    };

    const int top = addVertex(rings.front(), 0, 0);
    for (const Ring& ring : rings) {
        for (int side = 0; side < kSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / kSides;
            addVertex(ring, std::sin(angle), std::cos(angle));
        }
    }
    const int bottom = addVertex(rings.back(), 0, 0);

    const int last = static_cast<int>(rings.size()) - 1;
    const auto at = [&](int ring, int side) { return top + 1 + ring * kSides + side % kSides; };
    for (int side = 0; side < kSides; ++side) {
        addTriangle(top, at(0, side), at(0, side + 1));
        for (int ring = 0; ring < last; ++ring) {
            addTriangle(at(ring, side), at(ring + 1, side), at(ring + 1, side + 1));
            addTriangle(at(ring, side), at(ring + 1, side + 1), at(ring, side + 1));
        }
        addTriangle(bottom, at(last, side + 1), at(last, side));
    }
    for (int i = top; i <= bottom; ++i) {
        surface.vertices[i].normal = glm::normalize(surface.vertices[i].normal);
    }
}

struct Outfit {
    Surface cloth{"cloth", {0.08, 0.2, 0.5}};
    Surface leather{"leather", {0.07, 0.045, 0.03}};
    Surface steel{"steel", {0.62, 0.64, 0.68}, 0.4};
};

void addTrunk(Outfit& outfit) {
    addTube(outfit.cloth, 0,
            {{1.51, 0.07, 0.06, chest},
             {1.46, 0.18, 0.095, chest},
             {1.37, 0.185, 0.125, chest, -1, 0.01},
             {1.26, 0.165, 0.115, chest, spine, 0.005},
             {1.16, 0.145, 0.1, spine},
             {1.07, 0.14, 0.1, spine, hips},
             {0.96, 0.17, 0.115, hips},
             {0.86, 0.18, 0.12, hips}});
    addTube(outfit.leather, 0, {{1.08, 0.15, 0.11, spine, hips}, {1.02, 0.165, 0.118, hips}});
    addTube(outfit.leather, 0,
            {{1.6, 0.05, 0.05, head}, {1.54, 0.05, 0.052, neck}, {1.49, 0.065, 0.06, chest}});
    // A helmet, and the slit in it that shows which way the head faces.
    addTube(outfit.steel, 0,
            {{1.8, 0.025, 0.03, head},
             {1.78, 0.065, 0.075, head},
             {1.73, 0.095, 0.108, head},
             {1.66, 0.098, 0.115, head, -1, 0.005},
             {1.59, 0.085, 0.105, head, -1, 0.012},
             {1.56, 0.06, 0.075, head, -1, 0.02}});
    addTube(outfit.leather, 0,
            {{1.705, 0.085, 0.075, head, -1, 0.05}, {1.675, 0.085, 0.075, head, -1, 0.05}});
}

void addArm(Outfit& outfit, int upper) {
    const double x = kJoints[upper].at.x;
    const int fore = upper + 1;
    const int hand = upper + 2;
    addTube(outfit.steel, x,
            {{1.515, 0.025, 0.03, upper},
             {1.49, 0.06, 0.065, upper},
             {1.44, 0.074, 0.078, upper},
             {1.37, 0.068, 0.072, upper}});
    addTube(outfit.cloth, x,
            {{1.4, 0.052, 0.056, upper},
             {1.29, 0.052, 0.058, upper},
             {1.2, 0.044, 0.047, upper},
             {1.15, 0.044, 0.047, upper, fore},
             {1.1, 0.044, 0.046, fore},
             {1.03, 0.04, 0.042, fore}});
    addTube(outfit.leather, x,
            {{1.05, 0.052, 0.054, fore},
             {0.93, 0.034, 0.036, fore},
             {0.89, 0.03, 0.033, fore, hand},
             {0.85, 0.04, 0.05, hand},
             {0.8, 0.04, 0.052, hand},
             {0.775, 0.025, 0.035, hand}});
}

void addLeg(Outfit& outfit, int thigh) {
    const double x = kJoints[thigh].at.x;
    const int shin = thigh + 1;
    const int foot = thigh + 2;
    addTube(outfit.cloth, x,
            {{0.97, 0.06, 0.075, hips},
             {0.88, 0.082, 0.092, hips, thigh},
             {0.75, 0.08, 0.088, thigh},
             {0.57, 0.06, 0.064, thigh},
             {0.5, 0.058, 0.062, thigh, shin},
             {0.42, 0.054, 0.058, shin}});
    addTube(outfit.leather, x,
            {{0.44, 0.066, 0.07, shin},
             {0.32, 0.06, 0.068, shin, -1, -0.006},
             {0.16, 0.042, 0.046, shin},
             {0.1, 0.044, 0.058, shin, foot, 0.005},
             {0.05, 0.052, 0.125, foot, -1, 0.058},
             {0, 0.054, 0.135, foot, -1, 0.062}});
}

}  // namespace

std::vector<Surface> buildSurfaces() {
    Outfit outfit;
    addTrunk(outfit);
    for (const int upper : {upperArmR, upperArmL}) addArm(outfit, upper);
    for (const int thigh : {thighR, thighL}) addLeg(outfit, thigh);
    return {outfit.cloth, outfit.leather, outfit.steel};
}

}  // namespace riposte::demo
