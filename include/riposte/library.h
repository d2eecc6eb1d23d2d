#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "riposte/definitions.h"
#include "riposte/result.h"

namespace riposte {

namespace detail {
struct Catalog;
}

/// Checked, read-only combat data. Copies are cheap, and any number of worlds on any threads may
/// share one. A name may be given in another letter case wherever that is unambiguous.
class Library {
public:
    /// Checks every value and name. On failure Status::field says where the fault is.
    static Result<Library> build(CombatDef def);

    /// What it was built from.
    [[nodiscard]] const CombatDef& def() const;

    /// Equal for two libraries whose data is the same, on any machine.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// A shake by name, the built-in `swing` and `thud` included, or null.
    [[nodiscard]] const ShakeDef* shake(std::string_view name) const;

private:
    friend class World;
    explicit Library(std::shared_ptr<const detail::Catalog> catalog);
    std::shared_ptr<const detail::Catalog> catalog_;
};

}  // namespace riposte
