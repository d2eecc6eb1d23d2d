// A reach map as a picture. The attacker faces up the page, so its right, -X, is the page's right.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "review/reach.h"
#include "scenes/record.h"

namespace riposte::review {
namespace {

// Pixels.
constexpr double kWidth = 1000, kLeast = 760;
constexpr double kPlotLeft = 64, kPlotTop = 104, kPlotSize = 600;
constexpr double kSideLeft = 700, kSideWidth = 268;
constexpr double kLegendTop = 452, kLegendRow = 46;

constexpr const char* kStyle =
    "text{font-family:Inter,'Segoe UI','Helvetica Neue','Liberation Sans',Arial,sans-serif;"
    "font-size:14px;fill:#e8ebf2}"
    ".title{font-size:28px;font-weight:700}.figure{font-size:26px;font-weight:700}"
    ".note{fill:#9aa3b5}.small{fill:#9aa3b5;font-size:12px}"
    ".heading{fill:#9aa3b5;font-size:12px;font-weight:700;letter-spacing:1.5px}"
    ".grid{stroke:#fff;fill:none}.ring{fill:none;stroke:#fff;stroke-width:1.25}";

/// A name as XML text, cut to `most` characters.
std::string escaped(std::string_view name, int most) {
    const std::string text = scenes::printable(name);
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool continues = (static_cast<unsigned char>(text[i]) & 0xc0U) == 0x80;
        if (!continues && most-- == 0) return out + "…";
        const std::string_view next = std::string_view(text).substr(i, 3);
        if (next == "\xef\xbf\xbe" || next == "\xef\xbf\xbf") {  // XML has no U+FFFE or U+FFFF.
            out += "\xef\xbf\xbd";
            i += 2;
        } else if (text[i] == '<' || text[i] == '>' || text[i] == '&') {
            out += fmt::format("&#{};", static_cast<int>(text[i]));
        } else {
            out += text[i];
        }
    }
    return out;
}

std::string framesText(double frames) { return fmt::format("{:g}", std::round(frames * 10) / 10); }

class Picture {
public:
    explicit Picture(const ReachMap& map) : map_(map) { frame(); }

    std::string draw() {
        const double legendEnd = kLegendTop + kLegendRow * static_cast<double>(map_.winners.size());
        add(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)",
            kWidth, std::max(kLeast, legendEnd + 140));
        add("<title>Reach of {}</title><style>{}</style>", escaped(map_.matchup.action, 255),
            kStyle);
        add(R"(<rect width="100%" height="100%" fill="#12151c"/>)");
        drawTitle();
        add(R"(<clipPath id="plot"><rect x="{0}" y="{1}" width="{2}" height="{2}" rx="8"/></clipPath>)"
            R"svg(<g clip-path="url(#plot)"><rect width="100%" height="100%" fill="#1b202b"/>)svg",
            kPlotLeft, kPlotTop, kPlotSize);
        drawCells();
        drawGrid();
        drawAttacker();
        drawRings();
        add("</g>");
        drawAxes();
        drawReach();
        drawFrames();
        drawLegend(legendEnd);
        add("</svg>");
        return std::move(svg_);
    }

private:
    template <class... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(std::back_inserter(svg_), format, std::forward<Args>(args)...);
        svg_ += '\n';
    }

    void text(double x, double y, std::string_view style, std::string_view xml,
              std::string_view anchor = "start") {
        add(R"(<text x="{:.1f}" y="{:.1f}" class="{}" text-anchor="{}">{}</text>)", x, y, style,
            anchor, xml);
    }

    [[nodiscard]] double across(double x) const { return kPlotLeft + (maxX_ - x) * scale_; }
    [[nodiscard]] double down(double z) const { return kPlotTop + (maxZ_ - z) * scale_; }
    [[nodiscard]] double bodies() const { return map_.attackerRadius + map_.targetRadius; }

    /// Chooses a square that holds the attacker and every cell that is hit.
    void frame() {
        const double own = std::max(bodies(), map_.cell);
        double left = -own, right = own, back = -own, front = own;
        for (int cell = 0; cell < std::ssize(map_.cells); ++cell) {
            if (map_.cells[cell] < 0) continue;
            const int row = cell / map_.columns;
            const double x = map_.left + cell % map_.columns * map_.cell;
            const double z = map_.back + row * map_.cell;
            left = std::min(left, x);
            right = std::max(right, x);
            back = std::min(back, z);
            front = std::max(front, z);
        }
        side_ = std::max(1.2 * std::max(right - left, front - back) + map_.cell, 2.5);
        scale_ = kPlotSize / side_;
        maxX_ = (left + right + side_) / 2;
        maxZ_ = (back + front + side_) / 2;
        while (side_ / spacing_ > 20) spacing_ *= 10;
    }

    void drawTitle() {
        const Matchup& who = map_.matchup;
        text(kPlotLeft, 54, "title", fmt::format("Reach of {}", escaped(who.action, 44)));
        text(kPlotLeft, 80, "note",
             fmt::format(
                 "Where {} is hit, standing idle, by {}{}. Seen from above.",
                 escaped(who.targetRig, 24), escaped(who.rig, 24),
                 who.weapon.empty() ? "" : fmt::format(" with {}", escaped(who.weapon, 24))));
    }

    /// One path for each winner, of a rectangle for each run of cells in a row.
    void drawCells() {
        std::vector<std::string> paths(map_.winners.size());
        for (int row = 0; row < map_.rows; ++row) {
            const int* cells = &map_.cells[static_cast<std::size_t>(row) * map_.columns];
            for (int first = 0, end = 0; first < map_.columns; first = end) {
                while (end < map_.columns && cells[end] == cells[first]) ++end;
                if (cells[first] >= 0)
                    paths[cells[first]] +=
                        fmt::format("M{} {}h{}v1H{}z", first, row, end - first, first);
            }
        }
        add(R"svg(<g transform="translate({:.2f} {:.2f}) scale({:.5f})" shape-rendering="crispEdges" opacity=".76">)svg",
            across(map_.left - map_.cell / 2), down(map_.back - map_.cell / 2),
            -map_.cell * scale_);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            if (!paths[i].empty())
                add(R"(<path fill="#{:06x}" d="{}"/>)", map_.winners[i].color, paths[i]);
        }
        add("</g>");
    }

    /// The multiples of `spacing` that are in view, along an axis that ends at `most`.
    [[nodiscard]] std::vector<double> ticks(double most, double spacing) const {
        std::vector<double> all;
        for (auto i = std::lround(std::ceil((most - side_) / spacing));
             static_cast<double>(i) * spacing <= most; ++i) {
            all.push_back(static_cast<double>(i) * spacing);
        }
        return all;
    }

    void drawGrid() {
        for (const double spacing : {spacing_ / 2, spacing_}) {
            std::string path;
            for (const double x : ticks(maxX_, spacing))
                path += fmt::format("M{:.1f} {}v{}", across(x), kPlotTop, kPlotSize);
            for (const double z : ticks(maxZ_, spacing))
                path += fmt::format("M{} {:.1f}h{}", kPlotLeft, down(z), kPlotSize);
            add(R"(<path class="grid" stroke-opacity="{}" d="{}"/>)",
                spacing < spacing_ ? 0.05 : 0.14, path);
        }
    }

    void drawAxes() {
        for (const double x : ticks(maxX_, spacing_))
            text(across(x), kPlotTop + kPlotSize + 18, "small", fmt::format("{:g}", x), "middle");
        for (const double z : ticks(maxZ_, spacing_))
            text(kPlotLeft - 10, down(z) + 4, "small", fmt::format("{:g}", z), "end");
        text(kPlotLeft + kPlotSize / 2, kPlotTop + kPlotSize + 38, "small",
             fmt::format("Metres: x across, z forward. Cells of {:g} m.", map_.cell), "middle");
    }

    void drawAttacker() {
        const double radius = std::max(map_.attackerRadius * scale_, 6.0);
        add(R"svg(<g transform="translate({:.1f} {:.1f})">)svg", across(0), down(0));
        add(R"(<circle r="{:.1f}" fill="#12151c" opacity=".5"/>)", bodies() * scale_);
        add(R"(<circle r="{:.1f}" fill="#e8ebf2" fill-opacity=".2" stroke="#e8ebf2" stroke-width="2"/>)",
            radius);
        add(R"svg(<path d="M0-.62L.4.46L0 .22L-.4.46z" transform="scale({:.1f})" fill="#fff"/></g>)svg",
            radius);
    }

    void drawRings() {
        if (!map_.nearest || !map_.furthest) {
            text(kPlotLeft + kPlotSize / 2, kPlotTop + 60, "figure", "Nobody is hit", "middle");
            return;
        }
        for (const auto& [metres, dashes] :
             {std::pair(*map_.nearest, kNearDashes), std::pair(*map_.furthest, kFarDashes)}) {
            add(R"(<circle class="ring" cx="{:.1f}" cy="{:.1f}" r="{:.1f}" stroke-dasharray="{}"/>)",
                across(0), down(0), metres * scale_, dashes);
        }
    }

    void drawReach() {
        text(kSideLeft, kPlotTop + 12, "heading", "REACH");
        const auto one = [&](double x, const char* name, std::optional<double> metres,
                             const char* dashes) {
            text(x, kPlotTop + 48, "figure", metres ? fmt::format("{:.2f} m", *metres) : "none");
            text(x + 32, kPlotTop + 70, "note", name);
            add(R"(<path class="ring" d="M{} {}h25" stroke-dasharray="{}"/>)", x, kPlotTop + 65.5,
                dashes);
        };
        one(kSideLeft, "nearest", map_.nearest, kNearDashes);
        one(kSideLeft + kSideWidth / 2, "furthest", map_.furthest, kFarDashes);
        text(kSideLeft, kPlotTop + 94, "small",
             "From the attacker's start to the target's centre.");
    }

    void drawFrames() {
        constexpr double kTop = 252;
        struct Phase {
            const char* name;
            double frames;
            const char* color;
        };
        text(kSideLeft, kTop, "heading", fmt::format("FRAMES AT {:g} FPS", map_.fps));
        const double total = map_.startUp + map_.active + map_.recovery;
        double bar = kSideLeft, column = kSideLeft;
        for (const Phase& phase :
             {Phase{"start-up", map_.startUp, "#5b8def"}, Phase{"active", map_.active, "#f4f6fb"},
              Phase{"recovery", map_.recovery, "#4fb79b"}}) {
            const double width = total > 0 ? (kSideWidth - 6) * phase.frames / total + 2 : 2;
            add(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="14" fill="{}"/>)", bar, kTop + 16,
                width, phase.color);
            text(column, kTop + 66, "figure", framesText(phase.frames));
            add(R"(<circle cx="{:.1f}" cy="{}" r="4" fill="{}"/>)", column + 4, kTop + 83,
                phase.color);
            text(column + 14, kTop + 88, "note", phase.name);
            bar += width;
            column += kSideWidth / 3;
        }
        text(kSideLeft, kTop + 112, "small",
             fmt::format("{} frames in all: {:.2f} s.", framesText(total), total / map_.fps));
    }

    void drawLegend(double end) {
        text(kSideLeft, kLegendTop - 34, "heading", "FIRST HIT BY");
        double y = kLegendTop;
        for (int i = 0; i < std::ssize(map_.winners); ++i, y += kLegendRow) {
            const ReachMap::Winner& winner = map_.winners[i];
            const double area =
                static_cast<double>(std::ranges::count(map_.cells, i)) * map_.cell * map_.cell;
            add(R"(<rect x="{}" y="{}" width="28" height="28" rx="5" fill="#{:06x}" opacity=".76"/>)",
                kSideLeft, y - 13, winner.color);
            text(kSideLeft + 40, y - 1, "name", escaped(winner.hitboxes, 26));
            text(kSideLeft + 40, y + 15, "small",
                 fmt::format("rank {}, group {}: {}", winner.rank, winner.group,
                             area > 0 ? fmt::format("{:.3g} m²", area) : "never first"));
        }
        add(R"svg(<g transform="translate({} {})"><circle r="13" fill="#e8ebf2" fill-opacity=".2" stroke="#e8ebf2" stroke-width="1.5"/><path d="M0-8L5 6L0 3L-5 6z" fill="#fff"/></g>)svg",
            kSideLeft + 14, end + 11);
        text(kSideLeft + 40, end + 9, "name", "the attacker, and its facing");
        text(kSideLeft + 40, end + 25, "small", "In the shade around it, bodies overlap.");
    }

    static constexpr const char* kNearDashes = "2 4";
    static constexpr const char* kFarDashes = "9 6";

    const ReachMap& map_;
    std::string svg_;
    double side_ = 0, maxX_ = 0, maxZ_ = 0;  ///< Metres in view.
    double scale_ = 0;                       ///< Pixels a metre.
    double spacing_ = 1;                     ///< Metres between the grid's labelled lines.
};

}  // namespace

std::string svgOf(const ReachMap& map) { return Picture(map).draw(); }

}  // namespace riposte::review
