// The default scene's meshes, posed by the skeleton at rest.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "import/document.h"

namespace riposte::import {
namespace {

using Triple = std::array<double, 3>;
/// The three axes and the origin.
using Frame = std::array<Triple, 4>;

constexpr Frame kIdentity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
constexpr std::size_t kTriangles = 4, kStrip = 5, kFan = 6;

/// `weight` is 1 for a point and 0 for a direction.
Triple through(const Frame& frame, const Triple& v, double weight) {
    Triple out{};
    for (std::size_t i = 0; i < 3; ++i) {
        out[i] =
            frame[0][i] * v[0] + frame[1][i] * v[1] + frame[2][i] * v[2] + frame[3][i] * weight;
    }
    return out;
}

Frame compose(const Frame& parent, const Frame& child) {
    return {through(parent, child[0], 0), through(parent, child[1], 0),
            through(parent, child[2], 0), through(parent, child[3], 1)};
}

Frame frameOf(const Transform& transform) {
    const double x = transform.rotation.x, y = transform.rotation.y, z = transform.rotation.z,
                 w = transform.rotation.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const Vec3& at = transform.translation;
    const Frame turned = {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                           {at.x, at.y, at.z}}};
    const Vec3& by = transform.scale;
    return compose(turned, {{{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}, {0, 0, 0}}});
}

std::size_t indexBelow(double value, std::size_t count, const char* fault) {
    if (!(value >= 0 && value < static_cast<double>(count))) throw Fault(fault);
    return static_cast<std::size_t>(value);
}

struct Joint {
    int bone = 0;
    Frame fromMesh = kIdentity;  ///< To the model's space.
};

/// Four joints and their weights for each vertex.
struct Influences {
    std::vector<double> joints, weights;
};

class FigureReader {
public:
    FigureReader(Document& document, const Model& model)
        : document_(document), model_(model), frames_(model.bones.size()) {}

    Figure read() {
        Figure figure;
        const Json& extras = member(member(document_.json, "asset"), "extras");
        figure.statesUnits = member(extras, "riposteStatesUnits") != false;
        std::set<int> joints;
        for (const Json& skin : member(document_.json, "skins")) {
            for (const Json& joint : member(skin, "joints")) joints.insert(boneOf(joint));
        }
        figure.joints.assign(joints.begin(), joints.end());
        for (const int bone : placeBones()) {
            const Json& node = document_.item("nodes", bone);
            if (!node.contains("mesh")) continue;
            Figure::Part part{.node = bone};
            const std::vector<Joint> skin = skinOf(node);
            for (Json& primitive : document_.item("meshes", node["mesh"])["primitives"]) {
                addPrimitive(part, primitive, skin);
            }
            if (!part.vertices.empty()) figure.parts.push_back(std::move(part));
        }
        return figure;
    }

private:
    int boneOf(const Json& index) {
        document_.item("nodes", index);
        return static_cast<int>(whole(index, "nodes"));
    }

    /// Fills frames_, and returns the bones of the default scene.
    std::set<int> placeBones() {
        std::set<int> shown;
        const bool hasScenes = !member(document_.json, "scenes").empty();
        if (hasScenes) {
            const Json& scene = document_.item("scenes", wholeAt(document_.json, "scene", 0));
            for (const Json& root : member(scene, "nodes")) shown.insert(boneOf(root));
        }
        std::vector<int> queue;
        for (int bone = 0; bone < std::ssize(model_.bones); ++bone) {
            if (model_.bones[bone].parent < 0) queue.push_back(bone);
        }
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const int bone = queue[next];
            const int parent = model_.bones[bone].parent;
            frames_[bone] =
                compose(parent < 0 ? kIdentity : frames_[parent], frameOf(model_.bones[bone].rest));
            if (!hasScenes || shown.contains(parent)) shown.insert(bone);
            for (const Json& child : member(document_.item("nodes", bone), "children")) {
                queue.push_back(boneOf(child));
            }
        }
        return shown;
    }

    std::vector<Joint> skinOf(const Json& node) {
        if (!node.contains("skin")) return {};
        const Json& skin = document_.item("skins", node["skin"]);
        std::vector<Joint> joints;
        for (const Json& joint : member(skin, "joints")) {
            joints.push_back({boneOf(joint), frames_[boneOf(joint)]});
        }
        if (!skin.contains("inverseBindMatrices")) return joints;
        const std::vector<double> matrices = document_.numbers(skin["inverseBindMatrices"], 16);
        if (matrices.size() < 16 * joints.size()) throw Fault("a skin has too few bind matrices");
        for (std::size_t i = 0; i < joints.size(); ++i) {
            Frame unbind{};
            for (std::size_t axis = 0; axis < 4; ++axis) {
                std::copy_n(&matrices[16 * i + 4 * axis], 3, unbind[axis].begin());
            }
            joints[i].fromMesh = compose(joints[i].fromMesh, unbind);
        }
        return joints;
    }

    std::vector<Influences> influencesOf(const Json& attributes, std::size_t vertices) {
        std::vector<Influences> sets;
        for (std::string set = "0"; attributes.contains("JOINTS_" + set);
             set = std::to_string(sets.size())) {
            sets.push_back({document_.numbers(attributes["JOINTS_" + set], 4),
                            document_.numbers(attributes.at("WEIGHTS_" + set), 4)});
            if (std::min(sets.back().joints.size(), sets.back().weights.size()) < 4 * vertices) {
                throw Fault("a mesh has fewer joints or weights than vertices");
            }
        }
        return sets;
    }

    void addVertex(Figure::Part& part, const Triple& local, std::size_t vertex,
                   const std::vector<Influences>& sets, const std::vector<Joint>& skin) const {
        Triple at{};
        double total = 0, heaviest = 0;
        int bone = part.node;
        for (const Influences& set : sets) {
            for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
                const double weight = set.weights[i];
                if (!(weight > 0)) continue;
                const Joint& joint = skin[indexBelow(set.joints[i], skin.size(),
                                                     "a vertex names a joint that its skin lacks")];
                const Triple moved = through(joint.fromMesh, local, 1);
                for (std::size_t axis = 0; axis < 3; ++axis) at[axis] += weight * moved[axis];
                total += weight;
                if (weight > heaviest) bone = joint.bone;
                heaviest = std::max(heaviest, weight);
            }
        }
        if (total == 0) {
            at = through(frames_[part.node], local, 1);
            total = 1;
        }
        const Vec3 placed{static_cast<float>(at[0] / total), static_cast<float>(at[1] / total),
                          static_cast<float>(at[2] / total)};
        if (!std::isfinite(placed.x + placed.y + placed.z)) throw Fault("a vertex is not finite");
        part.vertices.push_back(placed);
        part.bones.push_back(bone);
    }

    void addPrimitive(Figure::Part& part, const Json& primitive, const std::vector<Joint>& skin) {
        const std::size_t mode = wholeAt(primitive, "mode", kTriangles);
        const Json& attributes = member(primitive, "attributes");
        if (mode < kTriangles || mode > kFan || !attributes.contains("POSITION")) return;
        const std::vector<double> at = document_.numbers(attributes["POSITION"], 3);
        const std::size_t count = at.size() / 3;
        std::vector<double> corners(count);
        std::iota(corners.begin(), corners.end(), 0.0);
        if (primitive.contains("indices")) corners = document_.numbers(primitive["indices"], 1);
        elements_ += count + corners.size() / 3;
        if (elements_ > kMostElements) throw Fault("it has too many vertices and triangles");

        const std::size_t first = part.vertices.size();
        const auto sets =
            skin.empty() ? std::vector<Influences>() : influencesOf(attributes, count);
        part.skinned = part.skinned || !sets.empty();
        for (std::size_t i = 0; i < count; ++i) {
            addVertex(part, {at[3 * i], at[3 * i + 1], at[3 * i + 2]}, i, sets, skin);
        }
        const auto corner = [&](std::size_t i) {
            return static_cast<std::uint32_t>(
                first + indexBelow(corners[i], count, "an index is past its last vertex"));
        };
        for (std::size_t i = 0; i + 2 < corners.size(); i += mode == kTriangles ? 3 : 1) {
            const std::size_t flip = mode == kStrip ? i % 2 : 0;
            part.triangles.push_back(
                {corner(mode == kFan ? 0 : i), corner(i + 1 + flip), corner(i + 2 - flip)});
        }
    }

    Document& document_;
    const Model& model_;
    std::vector<Frame> frames_;  ///< Each bone in the model's space.
    std::size_t elements_ = 0;
};

}  // namespace

Figure figureOf(std::string_view gltf, Sources& sources, const Model& model) {
    Document document(gltf, sources);
    return FigureReader(document, model).read();
}

}  // namespace riposte::import
