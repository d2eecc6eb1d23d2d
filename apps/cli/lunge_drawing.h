// Lunges seen from above, as SVG.
#pragma once

#include <string>
#include <vector>

#include "riposte/net.h"

namespace riposte::cli {

class LungeDrawing {
public:
    /// Keeps the first 2,000.
    void add(int bot, const LungeComparison& lunge);
    /// +X is to the right, and +Z down.
    [[nodiscard]] std::string svg() const;

private:
    struct Entry {
        std::string title;
        std::vector<DebugShape> shapes;
    };
    std::vector<Entry> entries_;
};

}  // namespace riposte::cli
