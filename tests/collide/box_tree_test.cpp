// The level's tree against trying every box.
#include "collide/box_tree.h"

#include <gtest/gtest.h>

#include <vector>

#include "property/random.h"

namespace riposte::detail {
namespace {

Box someBox(property::Random& random, double largest) {
    const Vec3 low{random.size(-10, 10), random.size(-1, 1), random.size(-10, 10)};
    const auto side = [&] { return random.chance(0.2) ? 0 : random.size(0, largest); };
    return {low, low + Vec3{side(), side(), side()}};
}

std::vector<int> foundIn(const BoxTree& tree, const Box& reach, Vec3 scale) {
    std::vector<int> found;
    tree.query(
        reach, scale, [](const Box&) { return true; }, [&](int id) { found.push_back(id); });
    return found;
}

TEST(BoxTree, FindsJustTheBoxesThatOverlapAndAlwaysInOneOrder) {
    constexpr Vec3 kScale{2, 0.5F, 4};  // Exact in floats.
    for (const int count : {0, 1, 2, 3, 7, 8, 9, 16, 17, 63, 64, 65, 511, 513, 5'000}) {
        property::Random random(static_cast<std::uint64_t>(count));
        Memory memory;
        BoxTree tree(memory);
        std::vector<Box> boxes;
        for (int id = 0; id < count; ++id) tree.add({boxes.emplace_back(someBox(random, 1)), id});
        tree.build();
        const std::vector<int> all = foundIn(tree, {{-99, -99, -99}, {99, 99, 99}}, kScale);
        ASSERT_EQ(std::ssize(all), count);
        for (int query = 0; query < 50; ++query) {
            const Box reach = someBox(random, 8);
            const auto shrunk = [&](Vec3 v) {
                return Vec3{v.x / kScale.x, v.y / kScale.y, v.z / kScale.z};
            };
            std::vector<int> expected = all;
            std::erase_if(expected, [&](int id) {
                return !boxes[id].overlaps({shrunk(reach.lo), shrunk(reach.hi)});
            });
            ASSERT_EQ(foundIn(tree, reach, kScale), expected) << count;
        }
    }
}

}  // namespace
}  // namespace riposte::detail
