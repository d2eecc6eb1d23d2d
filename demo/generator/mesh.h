// The fighter's skin, at rest.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace riposte::demo {

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    std::array<std::uint8_t, 2> joints;  ///< It follows both alike. They may be the same.
};

/// The triangles of one material, counter-clockwise from outside.
struct Surface {
    std::string material;
    glm::dvec3 color;  ///< Linear RGB.
    double metallic = 0;
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
};

std::vector<Surface> buildSurfaces();

}  // namespace riposte::demo
