// Debug drawing and explanations. The work is in combat/debug.
#include "combat/api/calls.h"

namespace riposte {

void World::setDebugDraw(bool on) { sim_->observer.setDrawing(on); }

std::span<const DebugShape> World::debugShapes() const { return sim_->observer.shapes(); }

void World::setExplain(bool on) { sim_->observer.setExplaining(*sim_, on); }

std::span<const Explanation> World::explanations() const { return sim_->observer.explanations(); }

std::string_view nameOf(Outcome outcome) {
    constexpr std::array<std::string_view, detail::kOutcomes> kNames = {
        "landed", "missed",   "window_shut", "already_hit", "outranked", "wall",
        "dodged", "too_slow", "not_nearest", "filtered",    "cut_short"};
    const auto index = static_cast<std::size_t>(outcome);
    return index < kNames.size() ? kNames[index] : std::string_view();
}

std::uint32_t hitboxColor(int rank, int group) {
    // Red, orange, yellow, magenta, violet, pink: far from the hurtboxes' green and the guards'
    // blue.
    constexpr std::array<std::uint32_t, 6> kHues = {0xff0000, 0xff8000, 0xffff00,
                                                    0xff00ff, 0x8000ff, 0xff0080};
    constexpr std::array<std::uint32_t, 4> kShadePercents = {100, 75, 55, 40};
    const std::uint32_t hue = kHues[static_cast<unsigned>(rank) % kHues.size()];
    const std::uint32_t shade =
        kShadePercents[static_cast<unsigned>(group) % kShadePercents.size()];
    std::uint32_t color = 0;
    for (const unsigned shift : {16U, 8U, 0U})
        color |= (hue >> shift & 0xffU) * shade / 100 << shift;
    return color;
}

}  // namespace riposte
