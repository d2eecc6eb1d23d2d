#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/output.h"

namespace riposte::cli {
namespace {

constexpr std::size_t kColumns = 6;

struct Row {
    std::array<std::string, kColumns> cells;
    Tint tint = Tint::none;
};

/// Terminal columns, found from how much fmt pads the text.
std::size_t widthOf(const std::string& text) {
    const std::size_t ample = 2 * text.size();
    return ample - (fmt::formatted_size("{:<{}}", text, ample) - text.size());
}

Tint tintOf(std::string_view event) {
    if (event == "hit" || event == "died") return Tint::red;
    if (event == "warning" || event == "refused" || event == "target_failed") return Tint::yellow;
    for (const char* stopped : {"blocked", "parried", "dodged", "clash", "rebound", "spark"}) {
        if (event == stopped) return Tint::cyan;
    }
    return Tint::none;
}

Row rowOf(const scenes::Record& record) {
    const auto text = [&](std::string_view field) { return scenes::printable(record.text(field)); };
    return {{fmt::format("{:.4f}", record.number("t")), text("event"), text("actor"),
             text("target"), text("action"), detailsOf(record)},
            tintOf(record.text("event"))};
}

void printRows(const std::vector<Row>& rows) {
    std::array<std::size_t, kColumns> widths{};
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < kColumns; ++i) {
            widths[i] = std::max(widths[i], widthOf(row.cells[i]));
        }
    }
    for (const Row& row : rows) {
        std::string line = fmt::format("{:>{}}", row.cells[0], widths[0]);
        for (std::size_t i = 1; i < kColumns; ++i) {
            line += fmt::format("  {:<{}}", row.cells[i], widths[i]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        fmt::print("{}\n", tinted(line, row.tint));
    }
}

}  // namespace

void printTable(std::span<const scenes::Record> records) {
    std::vector<Row> rows = {{{"t", "event", "actor", "target", "action", "details"}, Tint::faint}};
    for (const scenes::Record& record : records) {
        if (record.text("event") != "explain") rows.push_back(rowOf(record));
    }
    printRows(rows);
    std::string sentences;
    for (const std::string& sentence : explanationsOf(records)) sentences += sentence + "\n";
    if (!sentences.empty()) fmt::print("\n{}", sentences);
}

}  // namespace riposte::cli
