#include "move.h"

namespace riposte::demo {
namespace {

using C = Controls;

/// The right knee comes up, and the heel drives forward at the height of a belly.
Move kick() {
    return keyed(
        "kick", 24,
        {
            {&C::hips,
             {{6, {0.08, 0.92, -0.14}}, {11, {0.08, 0.93, 0.04}}, {17, {0.07, 0.92, -0.1}}}},
            {&C::pelvis, {{7, {5, -6, -4}}, {11, {28, -24, -8}}, {17, {12, -4, -3}}}},
            {&C::torso, {{7, {0, 16, 0}}, {11, {-28, 8, 4}}, {17, {-5, 12, 0}}}},
            {&C::rightFoot,
             {{2, C{}.rightFoot},
              {8, {-0.06, 0.68, 0.2}},
              {11, {-0.02, 1.08, 0.9}},
              {13, {-0.02, 1.05, 0.88}},
              {17, {-0.08, 0.55, 0.26}}}},
            {&C::toes, {{7, {5, 0, 0}}, {11, {-80, 0, 0}}, {13, {-75, 0, 0}}, {17, {15, 0, 0}}}},
            {&C::rightArm, {{7, {-45, -40, 80}}, {11, {-105, -45, 35}}, {17, {-55, -45, 60}}}},
            {&C::blade, {{7, {-35, 45, 0}}, {11, {-85, 15, 0}}, {17, {-40, 30, 0}}}},
            {&C::leftArm, {{7, {30, -45, 90}}, {11, {5, -5, 100}}, {17, {15, -35, 95}}}},
        });
}

/// A leap with both feet first and the body level, which lands in a crouch.
Move dropKick() {
    const auto foot = [](glm::dvec3 C::*control, double x) {
        const glm::dvec3 home = C{}.*control;
        return Track{control,
                     {{8, home},
                      {13, {x, 0.95, 0.42}},
                      {16, {x, 1.25, 1.16}},
                      {19, {x, 1.15, 1.18}},
                      {23, {x, 0.4, 0.6}},
                      {26, home}}};
    };
    return keyed(
        "drop_kick", 40,
        {
            {&C::hips,
             {{7, {0, 0.7, -0.05}},
              {12, {0, 1.18, 0.14}},
              {16, {0, 1.28, 0.28}},
              {20, {0, 1.12, 0.3}},
              {27, {0, 0.56, -0.04}},
              {31, {0, 0.6, -0.04}}}},
            {&C::pelvis,
             {{7, {5, 28, 0}},
              {12, {0, -25, 0}},
              {16, {0, -78, 0}},
              {19, {0, -75, 0}},
              {27, {10, 26, 0}},
              {31, {10, 28, 0}}}},
            {&C::torso, {{7, {0, 14, 0}}, {12, {0, 22, 0}}, {16, {0, 12, 0}}, {27, {0, 22, 0}}}},
            foot(&C::rightFoot, -0.09),
            foot(&C::leftFoot, 0.09),
            {&C::toes,
             {{8, {0, 0, 0}},
              {11, {35, 35, 0}},
              {16, {-85, -85, 0}},
              {19, {-80, -80, 0}},
              {26, {0, 0, 0}}}},
            {&C::rightArm,
             {{7, {-30, -115, 30}},
              {12, {-50, 5, 60}},
              {17, {-95, -10, 25}},
              {27, {-50, -30, 35}}}},
            {&C::blade,
             {{7, {-30, -15, 0}}, {12, {-50, 55, 0}}, {17, {-90, 35, 0}}, {27, {-45, 15, 0}}}},
            {&C::leftArm,
             {{7, {30, -115, 30}}, {12, {50, 5, 60}}, {17, {95, -10, 25}}, {27, {25, -50, 25}}}},
        });
}

/// The blade comes up across the face, and stays from frame 4 to frame 20.
Move guard() {
    const auto held = [](glm::dvec3 C::*control, glm::dvec3 value) {
        return Track{control, {{4, value}, {20, value}}};
    };
    return keyed("guard", 26,
                 {
                     held(&C::hips, {0, 0.85, -0.06}),
                     held(&C::pelvis, {8, 8, 0}),
                     held(&C::torso, {-8, 6, 0}),
                     held(&C::rightArm, {-8, 4, 85}),
                     held(&C::blade, {82, 24, 0}),
                     held(&C::leftArm, {-8, 0, 100}),
                 });
}

/// A ducking hop backward, which carries the root 2 m.
Move dodge() {
    return keyed("dodge", 20,
                 {
                     {&C::travel,
                      {{3, {0, 0, -0.05}}, {8, {0, 0, -1.15}}, {13, {0, 0, -2}}, {20, {0, 0, -2}}}},
                     {&C::hips, {{3, {0, 0.76, -0.08}}, {8, {0, 0.96, 0}}, {14, {0, 0.7, -0.1}}}},
                     {&C::pelvis, {{3, {10, 22, 0}}, {8, {5, 26, 0}}, {14, {15, 30, 0}}}},
                     {&C::torso, {{3, {0, 14, 0}}, {8, {0, 18, 0}}, {14, {-5, 16, 0}}}},
                     {&C::rightFoot,
                      {{3, {-0.15, 0.08, 0.27}},
                       {5, {-0.14, 0.12, 0.5}},
                       {9, {-0.13, 0.32, 0.3}},
                       {13, C{}.rightFoot}}},
                     {&C::leftFoot,
                      {{3, {0.17, 0.08, -0.15}},
                       {7, {0.15, 0.34, 0}},
                       {12, {0.17, 0.08, -0.28}},
                       {14, C{}.leftFoot}}},
                     {&C::toes, {{3, {0, 0, 0}}, {8, {25, 35, 0}}, {13, {0, 0, 0}}}},
                     {&C::rightArm, {{7, {-15, -12, 40}}, {14, {-30, -35, 50}}}},
                     {&C::blade, {{7, {15, 25, 0}}, {14, {0, 20, 0}}}},
                     {&C::leftArm, {{7, {30, -15, 45}}, {14, {65, -40, 45}}}},
                 });
}

}  // namespace

std::vector<Move> bodyMoves() { return {kick(), dropKick(), guard(), dodge()}; }

}  // namespace riposte::demo
