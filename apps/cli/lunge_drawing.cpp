#include "cli/lunge_drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "scenes/record.h"

namespace riposte::cli {
namespace {

constexpr std::size_t kMostLunges = 2000;
constexpr double kMargin = 1;        // Metres.
constexpr double kLineWidth = 0.03;  // Metres.

struct Bounds {
    double left, top, right, bottom;
};

void widen(std::optional<Bounds>& bounds, const Position& p) {
    const Bounds old = bounds.value_or(Bounds{p.x, p.z, p.x, p.z});
    bounds = {std::min(old.left, p.x), std::min(old.top, p.z), std::max(old.right, p.x),
              std::max(old.bottom, p.z)};
}

std::string xmlText(std::string_view text) {
    std::string safe;
    for (const char c : scenes::printable(text)) {
        const bool isMarkup = c == '<' || c == '>' || c == '&';
        safe += isMarkup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return safe;
}

std::string elementOf(const DebugShape& shape) {
    if (shape.a == shape.b) {
        return fmt::format(R"(<circle cx="{:.3f}" cy="{:.3f}" r="{:.3f}" fill="#{:06x}"/>)",
                           shape.a.x, shape.a.z, shape.radius, shape.color);
    }
    return fmt::format(
        R"(<path d="M{:.3f} {:.3f}L{:.3f} {:.3f}" stroke="#{:06x}" stroke-width="{:.3f}"/>)",
        shape.a.x, shape.a.z, shape.b.x, shape.b.z, shape.color,
        std::max(2.0 * shape.radius, kLineWidth));
}

}  // namespace

void LungeDrawing::add(int bot, const LungeComparison& lunge) {
    if (entries_.size() == kMostLunges) return;
    entries_.push_back({fmt::format("bot {}: {}", bot, lunge.describe()), lunge.shapes()});
}

std::string LungeDrawing::svg() const {
    std::optional<Bounds> bounds;
    std::string groups;
    for (const Entry& entry : entries_) {
        groups += fmt::format("<g><title>{}</title>", xmlText(entry.title));
        for (const DebugShape& shape : entry.shapes) {
            widen(bounds, shape.a);
            widen(bounds, shape.b);
            groups += elementOf(shape);
        }
        groups += "</g>\n";
    }
    const Bounds box = bounds.value_or(Bounds{});
    const double width = box.right - box.left + 2 * kMargin;
    return fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0:.3f} {1:.3f} {2:.3f} {3:.3f}">
<rect x="{0:.3f}" y="{1:.3f}" width="{2:.3f}" height="{3:.3f}" fill="#181818"/>
<text transform="translate({0:.3f} {1:.3f}) scale({4:.5f})" x="10" y="20" font-size="14"
 font-family="sans-serif" fill="#ddd">{5} lunges from above, {2:.1f} m across.
 Cyan: the client's. Orange: the server's.</text>
<g stroke-linecap="round" stroke-opacity="0.6" fill-opacity="0.6">
{6}</g>
</svg>
)svg",
        box.left - kMargin, box.top - kMargin, width, box.bottom - box.top + 2 * kMargin,
        width / 800, entries_.size(), groups);
}

}  // namespace riposte::cli
