// The broad phase against trying every circle, on every SIMD path.
#include "collide/footprints.h"

#include <gtest/gtest.h>

#include <vector>

#include "property/random.h"

namespace riposte::detail {
namespace {

using property::Random;

struct Circle {
    Position centre;
    float radius = 0;  ///< Negative for one that is left out.
};

struct Query {
    Position origin;
    Box box;
    Footprints::Exceptions but{-1, -1, -1, -1, -1, -1, -1, -1};

    [[nodiscard]] double gapTo(const Circle& circle) const {
        const double x = circle.centre.x - origin.x, z = circle.centre.z - origin.z;
        return std::hypot(x - std::clamp<double>(x, box.lo.x, box.hi.x),
                          z - std::clamp<double>(z, box.lo.z, box.hi.z)) -
               circle.radius;
    }
};

/// Crowds far apart, with a few giants, and boxes among them. Some only graze a circle.
struct Field {
    explicit Field(std::uint64_t seed) : random(seed) {
        const int count = random.oneOf({1, 15, 16, 17, 300});
        for (int i = 0; i < count; ++i) {
            const double largest = random.chance(0.03) ? random.oneOf({8.0, 500.0, 1e5}) : 2;
            circles.push_back({place(), random.chance(0.1) ? -1 : random.size(0, largest)});
        }
        for (int i = random.whole(1, 40); i > 0; --i) {
            const double reach = random.chance(0.1) ? 300 : 2;
            Query query{place(),
                        {{-random.size(0, reach), 0, -random.size(0, reach)},
                         {random.size(0, reach), 0, random.size(0, reach)}}};
            if (random.chance(0.3)) {
                const Circle& grazed = circles[random.whole(0, count - 1)];
                query.origin = grazed.centre;
                query.origin.x += grazed.radius - query.box.lo.x - 1e-5;
            }
            for (int& id : query.but) id = random.chance(0.2) ? random.whole(0, count - 1) : -1;
            queries.push_back(query);
        }
    }
    Position place() {
        const double site = apart * random.whole(-2, 2);
        return {site + random.between(-12, 12), 0, site / 2 + random.between(-12, 12)};
    }
    void fill(Footprints& footprints) const {
        Footprints::Plan plan;
        ASSERT_TRUE(footprints.begin(static_cast<int>(circles.size()), circles[0].centre, plan));
        for (int id = 0; id < std::ssize(circles); ++id) {
            plan.set(id, circles[id].centre, circles[id].radius);
            if (circles[id].radius < 0) plan.leaveOut(id);
        }
        footprints.build();
    }

    Random random;
    double apart = random.oneOf({0.0, 128.0, 2000.0, 50'000.0});
    std::vector<Circle> circles;
    std::vector<Query> queries;
};

void expectFound(const Field& field, const Query& query, const std::vector<int>& searched,
                 const std::vector<int>& visited, int& overlaps) {
    for (int id = 0; id < std::ssize(field.circles); ++id) {
        const Circle& circle = field.circles[id];
        const bool meets = circle.radius >= 0 && query.gapTo(circle) <= 0;
        const bool excepted = std::ranges::count(query.but, id) > 0;
        // A float's rounding grows with the distance from the base.
        const double spare = 0.001 + 1e-5 * (field.apart + circle.radius);
        const bool isClear = circle.radius < 0 || query.gapTo(circle) > spare;
        overlaps += meets ? 1 : 0;
        EXPECT_GE(std::ranges::count(searched, id), meets && !excepted ? 1 : 0) << id;
        EXPECT_LE(std::ranges::count(searched, id), isClear || excepted ? 0 : 1) << id;
        EXPECT_GE(std::ranges::count(visited, id), meets ? 1 : 0) << id;
        EXPECT_LE(std::ranges::count(visited, id), circle.radius < 0 ? 0 : 1) << id;
    }
}

TEST(Footprints, FindEveryCircleThatABoxOverlapsOnce) {
    int overlaps = 0;
    for (std::uint64_t seed = 0; seed < 500 && !HasFailure(); ++seed) {
        const auto path = static_cast<Simd>(seed % kSimdCount);
        if (!runsHere(path)) continue;
        SCOPED_TRACE(seed);
        const Field field(seed);
        Memory memory;
        Footprints footprints(memory, path);
        field.fill(footprints);
        std::vector<Footprints::Probe> probes;
        probes.reserve(field.queries.size());
        for (const Query& query : field.queries)
            probes.push_back(footprints.probeOf(query.origin, query.box, query.but));
        Footprints::Finds finds(memory);
        footprints.search(probes, finds);
        ASSERT_TRUE(std::ranges::is_sorted(finds.probes));
        std::vector<std::vector<int>> searched(probes.size());
        for (int i = 0; i < finds.ids.size(); ++i)
            searched[finds.probes[i]].push_back(finds.ids[i]);
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const Query& query = field.queries[i];
            std::vector<int> visited;
            footprints.forEachNear(query.origin, query.box, [&](int id) { visited.push_back(id); });
            expectFound(field, query, searched[i], visited, overlaps);
        }
    }
    EXPECT_GT(overlaps, 5000);
}

}  // namespace
}  // namespace riposte::detail
