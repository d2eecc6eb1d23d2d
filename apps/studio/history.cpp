#include "studio/history.h"

#include <algorithm>

namespace riposte::studio {
namespace {

constexpr std::size_t kMostSteps = 1000;

bool holds(const Texts& texts, const Texts::value_type& file) {
    const auto found = texts.find(file.first);
    return found == texts.end() || found->second == file.second;
}

}  // namespace

void History::record(const Texts& before, const Texts& after, const std::string& gesture) {
    if (before == after) return;
    redo_.clear();
    if (gesture.empty() || gesture != gesture_) undo_.emplace_back();
    gesture_ = gesture;
    Texts& step = undo_.back().texts;
    step.insert(before.begin(), before.end());
    std::erase_if(step, [&](const Texts::value_type& file) { return holds(after, file); });
    if (step.empty()) {  // A drag that is back where it began.
        undo_.pop_back();
        endGesture();
    }
    if (undo_.size() > kMostSteps) undo_.erase(undo_.begin());
}

void History::recordRevert(const Texts& before, const Texts& after, Texts bases) {
    if (std::ranges::all_of(before, [&](const auto& file) { return holds(after, file); })) return;
    record(before, after, "");
    undo_.back().bases = std::move(bases);
}

void History::forget(const std::string& path) {
    endGesture();
    for (std::vector<Change>* steps : {&undo_, &redo_}) {
        for (Change& step : *steps) {
            step.texts.erase(path);
            step.bases.erase(path);
        }
        std::erase_if(*steps, [](const Change& step) { return step.texts.empty(); });
    }
}

Texts History::peek(Way way, Texts now) const {
    for (const auto& [path, bytes] : (way == Way::undo ? undo_ : redo_).back().texts) {
        now[path] = bytes;
    }
    return now;
}

Texts History::take(Way way, const Texts& now) {
    endGesture();
    std::vector<Change>& from = way == Way::undo ? undo_ : redo_;
    Change opposite = std::move(from.back());
    from.pop_back();
    for (auto& [path, bytes] : opposite.texts) bytes = now.at(path);
    Texts bases = way == Way::undo ? opposite.bases : Texts{};
    (way == Way::undo ? redo_ : undo_).push_back(std::move(opposite));
    return bases;
}

}  // namespace riposte::studio
