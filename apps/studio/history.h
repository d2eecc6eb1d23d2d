// What undo and redo would bring back.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace riposte::studio {

/// Files' bytes, by path.
using Texts = std::map<std::string, std::string>;

class History {
public:
    enum class Way { undo, redo };

    /// Changes in a row with the same gesture, unless it is empty, are one step.
    void record(const Texts& before, const Texts& after, const std::string& gesture);
    /// As a step of its own. `bases` has, for each file whose version on disk it takes, the version
    /// that the dropped edits were made to.
    void recordRevert(const Texts& before, const Texts& after, Texts bases);
    void endGesture() { gesture_.clear(); }
    /// Drops a file from every step, so that none can undo what someone else wrote to it.
    void forget(const std::string& path);

    [[nodiscard]] bool can(Way way) const { return !(way == Way::undo ? undo_ : redo_).empty(); }
    /// These require can(way). The first gives `now` as it would be after the step.
    [[nodiscard]] Texts peek(Way way, Texts now) const;
    /// Gives the bases that come back with the step.
    Texts take(Way way, const Texts& now);

private:
    struct Change {
        Texts texts;  ///< Only the files that it changes.
        Texts bases;
    };
    std::vector<Change> undo_, redo_;
    std::string gesture_;  ///< Of the last step to undo, while it may go on.
};

}  // namespace riposte::studio
