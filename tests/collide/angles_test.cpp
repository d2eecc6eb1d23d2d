#include <gtest/gtest.h>

#include "math/trig.h"

namespace riposte::detail {
namespace {

TEST(WrapDegrees, KeepsTheDirectionAndTakesHalfATurnAsPositive) {
    for (const double wrapped : {-179.75, -140.0, -0.25, 0.0, 139.75, 140.0, 180.0}) {
        for (const int turns : {-1'000'000, -3, -2, -1, 0, 1, 2, 3, 1'000'000})
            EXPECT_EQ(wrapDegrees(wrapped + 360.0 * turns), wrapped) << turns << " turns";
    }
}

}  // namespace
}  // namespace riposte::detail
