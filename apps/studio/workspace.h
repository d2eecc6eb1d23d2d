// A combat file and its includes as Studio holds them: edited, loaded, and kept in step with disk.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "riposte/scene.h"
#include "studio/disk.h"
#include "studio/edit.h"
#include "studio/history.h"
#include "studio/model_files.h"

namespace riposte::studio {

/// What some texts load as. It never changes, so any thread may read it.
struct Loaded {
    Library library;
    std::vector<ScenePiece> level;
    NamedFiles files;
    int modelVersion = 0;  ///< Rises when a model changes on disk.
};

/// For one thread at a time. A call that fails loses no edit.
class Workspace {
public:
    static Result<Workspace> open(const std::string& file);

    /// Takes in what has changed on disk, but for files with unsaved edits.
    void refresh();
    /// All or none. They may change rigs, weapons and actions, but not which files are read.
    /// They are refused, as ErrorCode::staleHandle, if `reloadsSeen` is no longer reloads().
    Status edit(std::span<const Edit> edits, const std::string& gesture,
                std::optional<std::uint64_t> reloadsSeen = {});
    Status step(History::Way way);
    /// A conflict is ErrorCode::staleHandle.
    Status save(bool overwrite);
    Status revert();

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// How often a change on disk has been taken in.
    [[nodiscard]] std::uint64_t reloads() const { return reloads_; }
    /// The last that loaded.
    [[nodiscard]] std::shared_ptr<const Loaded> loaded() const { return loaded_; }
    /// Why what is on disk does not load.
    [[nodiscard]] const std::optional<std::string>& error() const { return error_; }
    [[nodiscard]] bool can(History::Way way) const { return history_.can(way); }
    [[nodiscard]] std::vector<std::string> unsaved() const;
    [[nodiscard]] std::vector<std::string> conflicts() const;

private:
    explicit Workspace(std::string file) : file_(std::move(file)) {}

    /// A file that `texts` lacks is read from disk, and added to it if it is TOML.
    Result<Loaded> load(Texts& texts, const std::shared_ptr<ModelCache>& models);
    /// Loads what is on disk, with the unsaved files `kept` in its place, and holds that.
    Status reload(const std::vector<std::string>& kept);
    void reconcile();
    void adopt(Texts texts, Loaded loaded);

    std::string file_;
    Texts texts_;  ///< With the edits.
    Texts saved_;  ///< The same files, as they were last loaded from disk or saved.
    std::map<std::string, std::optional<std::string>> onDisk_;  ///< As last seen. None: unreadable.
    std::map<std::string, Stamp> otherFiles_;  ///< All else that any load has asked for.
    std::shared_ptr<ModelCache> models_;
    bool modelsAreStale_ = true;
    int modelVersion_ = -1;

    std::shared_ptr<const Loaded> loaded_;
    std::optional<std::uint64_t> savedFingerprint_;  ///< Of `saved_`'s library, if it is known.
    std::optional<std::string> error_;
    History history_;
    std::uint64_t revision_ = 0;
    std::uint64_t reloads_ = 0;
};

}  // namespace riposte::studio
