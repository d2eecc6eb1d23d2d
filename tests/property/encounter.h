// The reference for one swing and one target: their shapes at any instant, and how near they come.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "property/convex.h"
#include "property/fight.h"

namespace riposte::property {

/// Seconds. Rounding may place a jump this far from where the reference has it, above all the flip
/// of a blend. The reference claims nothing about the instants in between.
inline constexpr double kJumpSlack = 2e-6;

/// Metres by which Encounter::closest may overstate the least gap.
inline constexpr double kSearchTolerance = 0.05 * kMillimetre;

struct Moment {
    double time = 0;
    std::vector<Convex> hitboxes;
    std::vector<Convex> targets;  ///< Hurtboxes in the rig's order, triangles, or a box.
    double gap = std::numeric_limits<double>::infinity();  ///< The least of any pair.
    Vector normal;                                         ///< Out of that pair's target.
};

/// The gaps that a search cares to tell apart. It skips what lies above, and stops on one below.
struct GapRange {
    double lowest = -kDeepOverlap;
    double highest = std::numeric_limits<double>::infinity();
};

class Encounter {
public:
    /// `target` is a victim's index, or 0 for the level. The fight must outlive this.
    Encounter(const Fight& fight, std::size_t target);

    [[nodiscard]] Moment at(double time) const;
    /// The moment of the least gap from the window's opening up to `until`. Its gap is infinite if
    /// there is no such time.
    [[nodiscard]] Moment closest(double until, GapRange range) const;
    /// Whether the window opens at this time, or a path may jump or turn a corner.
    [[nodiscard]] bool isCorner(double time) const;

private:
    void refine(const Moment& from, const Moment& to, GapRange range, Moment& best) const;

    const Fight* fight_;
    std::size_t target_;
    std::vector<double> corners_;  ///< Sorted, from the window's opening to its close.
};

}  // namespace riposte::property
