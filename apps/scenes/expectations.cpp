#include "scenes/expectations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace riposte::scenes {
namespace {

constexpr std::size_t kMostShown = 4;

bool sameIgnoringCase(std::string_view a, std::string_view b) {
    return resolveName("name", a, std::span(&b, 1)).ok();
}

struct Matcher {
    double within;

    /// The slack lets 0.102 be within 0.002 of 0.1, though in binary it is not.
    bool operator()(double a, double b) const { return std::abs(a - b) <= within * (1 + 1e-9); }
    bool operator()(bool a, bool b) const { return a == b; }
    bool operator()(const std::string& a, const std::string& b) const { return a == b; }

    bool operator()(const std::vector<double>& a, const std::vector<double>& b) const {
        return std::ranges::equal(a, b, *this);
    }

    /// Only tags are lists of text.
    bool operator()(const std::vector<std::string>& a, const std::vector<std::string>& b) const {
        return std::ranges::equal(a, b, sameIgnoringCase);
    }

    bool operator()(const Data& a, const Data& b) const {
        return std::ranges::equal(a, b, [this](const auto& x, const auto& y) {
            return x.first == y.first && std::visit(*this, x.second, y.second);
        });
    }

    template <class A, class B>
    bool operator()(const A& /*a*/, const B& /*b*/) const {
        return false;
    }
};

bool matches(const Record& record, const std::string& field, const FieldValue& wanted,
             double within) {
    const FieldValue* actual = record.find(field);
    if (actual == nullptr) return false;
    if (field == "yaw") {
        return Matcher{within}(std::remainder(record.number(field) - std::get<double>(wanted), 360),
                               0.0);
    }
    return std::visit(Matcher{within}, *actual, wanted);
}

struct Candidate {
    const Record* record;
    std::vector<std::string_view> differences;
    bool otherEvent = false;
    bool otherActor = false;
    double lateness = 0;
};

Candidate compare(const Expectation& expectation, const Record& record) {
    Candidate candidate{&record};
    for (const auto& [field, wanted] : expectation.fields) {
        if (matches(record, field, wanted, expectation.within)) continue;
        candidate.differences.push_back(field);
        if (field == "event") candidate.otherEvent = true;
        if (field == "actor" || field == "target") candidate.otherActor = true;
        if (field == "t")
            candidate.lateness = std::abs(record.number("t") - std::get<double>(wanted));
    }
    return candidate;
}

/// Enough to show a difference of `within`.
int decimalsFor(double within) {
    int decimals = 4;
    for (double unit = 1e-3; within < unit && decimals < 17; unit /= 10) ++decimals;
    return decimals;
}

std::string describe(const Candidate& candidate, int decimals) {
    const Record& record = *candidate.record;
    std::string text =
        fmt::format("{} at {:.{}f}", record.text("event"), record.number("t"), decimals);
    for (const std::string_view field : {"actor", "target", "action", "reason"}) {
        if (record.text(field).empty()) continue;
        text += fmt::format(", {} {}", field, valueText(*record.find(field)));
    }
    const char* separator = ": differs in ";
    for (const std::string_view field : candidate.differences) {
        const FieldValue* actual = record.find(field);
        if (actual == nullptr) continue;
        text += fmt::format("{}{} = {}", separator, field, valueText(*actual, decimals));
        separator = ", ";
    }
    return text;
}

std::string summaryOf(const Expectation& expectation, std::size_t found) {
    std::string fields;
    for (const auto& [field, value] : expectation.fields) {
        fields += fmt::format("{}{} = {}", fields.empty() ? "" : ", ", field, valueText(value, 9));
    }
    return fmt::format("{}: expected {} of {{ {} }}, found {}", expectation.origin.at(),
                       expectation.count, fields, found);
}

/// Keeps the events that could have been meant, the likeliest first.
void keepNearest(std::vector<Candidate>& candidates, std::size_t fieldCount) {
    const bool anyOfThatEvent = !std::ranges::all_of(candidates, &Candidate::otherEvent);
    std::erase_if(candidates, [&](const Candidate& c) {
        return c.differences.size() == fieldCount || (anyOfThatEvent && c.otherEvent);
    });
    std::ranges::stable_sort(candidates, {}, [](const Candidate& c) {
        return std::tuple(c.otherActor, c.differences.size(), c.lateness);
    });
}

}  // namespace

bool needsExplanations(std::span<const Expectation> expectations) {
    return std::ranges::any_of(expectations, [](const Expectation& expectation) {
        return std::ranges::any_of(expectation.fields, [](const auto& field) {
            return field.first == "event" && std::get<std::string>(field.second) == "explain";
        });
    });
}

std::optional<Miss> check(const Expectation& expectation, std::span<const Record> records) {
    const bool aboutExplanations = needsExplanations({&expectation, 1});
    std::vector<Candidate> candidates;
    std::size_t found = 0;
    for (const Record& record : records) {
        // Otherwise --explain could change what an expectation with no `event` counts.
        if (!aboutExplanations && record.text("event") == "explain") continue;
        candidates.push_back(compare(expectation, record));
        if (candidates.back().differences.empty()) ++found;
    }
    const auto wanted = static_cast<std::size_t>(expectation.count);
    if (found == wanted) return std::nullopt;

    Miss miss{summaryOf(expectation, found)};
    keepNearest(candidates, expectation.fields.size());
    if (found > wanted) candidates.resize(found);
    for (std::size_t i = 0; i < std::min(candidates.size(), kMostShown); ++i) {
        miss.evidence.push_back((candidates[i].differences.empty() ? "found: " : "near:  ") +
                                describe(candidates[i], decimalsFor(expectation.within)));
    }
    if (found > kMostShown) miss.evidence.push_back(fmt::format("and {} more", found - kMostShown));
    if (candidates.empty()) miss.evidence.emplace_back("no event is like it");
    return miss;
}

}  // namespace riposte::scenes
