#include "studio/workspace.h"

#include <algorithm>
#include <list>
#include <utility>

#include "import/import.h"
#include "studio/editor.h"
#include "studio/outline.h"

namespace riposte::studio {
namespace {

std::optional<std::string> bytesOnDisk(const std::string& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) return {};
    return std::move(*bytes);
}

bool isOneOf(const Step& step, std::initializer_list<std::string_view> keys) {
    const auto* key = std::get_if<std::string>(&step);
    return key != nullptr && std::ranges::any_of(keys, [&](std::string_view other) {
               return equalIgnoringCase(*key, other);
           });
}

/// Checked before anything loads, since loading would read the file that an edit named.
Status checkAllowed(const Edit& edit) {
    const auto namesFiles = [](const Step& key) { return isOneOf(key, {"model", "animations"}); };
    if (edit.path.size() < 2 || !isOneOf(edit.path[0], {"rig", "weapon", "action"})) {
        return {ErrorCode::invalidArgument, "Studio edits only rigs, weapons and actions"};
    }
    const bool forbidden = edit.path.size() > 2
                               ? namesFiles(edit.path[2])
                               : std::ranges::any_of(edit.value.children, namesFiles, &Value::key);
    if (!forbidden) return {};
    return {ErrorCode::invalidArgument,
            R"(Studio does not change "model" or "animations"; edit the file itself)"};
}

Result<Scene> loadSceneOrCombat(const std::string& file, const LoadOptions& options) {
    Result<Scene> scene = loadScene(file, options);
    if (scene || scene.status().field != std::vector<std::string>{"duration"}) return scene;
    Result<Library> library = loadCombat(file, options);
    if (!library) return library.status();
    return Scene{std::move(*library)};
}

Status cannotSave(const std::string& path, const std::string& why) {
    return {ErrorCode::badFile, "cannot save " + path + ": " + why + ". Your edits are still here"};
}

}  // namespace

Result<Workspace> Workspace::open(const std::string& file) {
    Workspace workspace(file);
    if (Status status = workspace.reload({}); !status) return status;
    return workspace;
}

Result<Loaded> Workspace::load(Texts& texts, const std::shared_ptr<ModelCache>& models) {
    Texts fresh;
    const auto read = [&](const std::string& path) -> Result<std::string> {
        for (const Texts* held : {&texts, &fresh}) {
            if (held->contains(path)) return held->at(path);
        }
        if (!onDisk_.contains(path)) otherFiles_.try_emplace(path, stampOf(path));
        Result<std::string> bytes = readFile(path);
        if (bytes) fresh[path] = *bytes;
        return bytes;
    };
    const LoadOptions source{.read = read, .readsDisk = true};
    LoadOptions options = import::withImport(source);
    options.models = models;
    Result<Scene> scene = loadSceneOrCombat(file_, options);
    if (!scene) return scene.status();
    Result<NamedFiles> named = filesNamedBy(file_, source);
    if (!named) return named.status();
    for (const std::string& path : named->documents) texts.insert(fresh.extract(path));
    return Loaded{std::move(scene->library), std::move(scene->level), std::move(*named)};
}

void Workspace::adopt(Texts texts, Loaded loaded) {
    texts_ = std::move(texts);
    loaded.modelVersion = modelVersion_;
    loaded_ = std::make_shared<const Loaded>(std::move(loaded));
    if (texts_ == saved_) savedFingerprint_ = loaded_->library.fingerprint();
    ++revision_;
}

Status Workspace::reload(const std::vector<std::string>& kept) {
    Texts texts;
    for (const std::string& path : kept) texts[path] = texts_.at(path);
    const std::shared_ptr<ModelCache> models = modelsAreStale_ ? makeModelCache() : models_;
    Result<Loaded> loaded = load(texts, models);
    if (!loaded) return loaded.status();
    models_ = models;
    if (std::exchange(modelsAreStale_, false)) ++modelVersion_;

    Texts saved = texts;
    for (const auto& [path, bytes] : texts) {
        otherFiles_.erase(path);
        if (std::ranges::find(kept, path) == kept.end()) {
            onDisk_[path] = bytes;
        } else {
            saved[path] = saved_.at(path);
        }
    }
    for (const auto& file : texts_) {
        if (texts.contains(file.first)) continue;
        onDisk_.erase(file.first);
        history_.forget(file.first);
    }
    saved_ = std::move(saved);
    savedFingerprint_.reset();
    error_.reset();
    adopt(std::move(texts), std::move(*loaded));
    return {};
}

void Workspace::reconcile() {
    const Texts before = texts_;
    Status status = reload(unsaved());
    for (const auto& [path, bytes] : texts_) {
        if (before.contains(path) && before.at(path) != bytes) history_.forget(path);
    }
    if (texts_ != before) ++reloads_;
    if (status && !conflicts().empty()) {
        Texts none;
        status = load(none, models_).status();
    }
    if (!status) error_ = status.message;
    ++revision_;
}

void Workspace::refresh() {
    bool changed = false;
    for (auto& [path, seen] : onDisk_) {
        std::optional<std::string> now = bytesOnDisk(path);
        if (now == seen) continue;
        changed = true;
        seen = std::move(now);
        if (seen && *seen == texts_.at(path)) saved_[path] = *seen;
        savedFingerprint_.reset();
    }
    for (auto& [path, seen] : otherFiles_) {
        const Stamp now = stampOf(path);
        if (std::exchange(seen, now) != now) changed = modelsAreStale_ = true;
    }
    if (changed) reconcile();
}

std::vector<std::string> Workspace::unsaved() const {
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : texts_) {
        if (bytes != saved_.at(path)) paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> Workspace::conflicts() const {
    std::vector<std::string> paths = unsaved();
    std::erase_if(paths,
                  [&](const std::string& path) { return onDisk_.at(path) == saved_.at(path); });
    return paths;
}

Status Workspace::edit(std::span<const Edit> edits, const std::string& gesture,
                       std::optional<std::uint64_t> reloadsSeen) {
    for (const Edit& one : edits) {
        if (Status allowed = checkAllowed(one); !allowed) return allowed;
    }
    refresh();
    // An edit names a window or a capsule by its place in a list, which may now be another's.
    if (reloadsSeen && reloadsSeen != reloads_) {
        return {ErrorCode::staleHandle,
                "the file has just changed on disk, so this edit was not made. Make it again"};
    }
    const std::vector<std::string> paths = loaded_->files.documents;
    std::vector<std::string> now;
    std::vector<std::string> saved;
    for (const std::string& path : paths) {
        now.push_back(texts_.at(path));
        saved.push_back(saved_.at(path));
    }
    Result<std::vector<std::string>> changed = edited(now, edits, saved);
    if (!changed) return changed.status();
    if (*changed == now) return {};
    Texts texts = texts_;
    for (std::size_t i = 0; i < paths.size(); ++i) texts[paths[i]] = std::move((*changed)[i]);
    Result<Loaded> loaded = load(texts, models_);
    if (!loaded) return loaded.status();
    // A key that was added and then set back to its default leaves no trace.
    if (loaded->library.fingerprint() == savedFingerprint_) texts = saved_;

    const std::vector<std::string> conflicted = conflicts();
    history_.record(texts_, texts, gesture);
    adopt(std::move(texts), std::move(*loaded));
    if (conflicts() != conflicted) reconcile();
    return {};
}

Status Workspace::step(History::Way way) {
    refresh();
    if (!history_.can(way)) return {};
    Texts texts = history_.peek(way, texts_);
    Result<Loaded> loaded = load(texts, models_);
    if (!loaded) return loaded.status();
    // Undoing a revert may bring back an include that has been dropped since.
    for (const auto& [path, bytes] : texts) {
        if (saved_.try_emplace(path, bytes).second) onDisk_[path] = bytes;
        otherFiles_.erase(path);
    }
    const std::vector<std::string> conflicted = conflicts();
    // Edits that come back are still edits to the version they were made to.
    Texts saved = saved_;
    for (const auto& [path, bytes] : history_.take(way, texts_)) saved[path] = bytes;
    for (const auto& [path, bytes] : texts) {
        if (onDisk_.at(path) == bytes) saved[path] = bytes;
    }
    if (std::exchange(saved_, saved) != saved) savedFingerprint_.reset();
    adopt(std::move(texts), std::move(*loaded));
    if (conflicts() != conflicted) reconcile();
    return {};
}

Status Workspace::revert() {
    refresh();
    const Texts before = texts_;
    Texts bases;
    for (const std::string& path : conflicts()) bases[path] = saved_.at(path);
    if (Status status = reload({}); !status) return status;
    history_.recordRevert(before, texts_, std::move(bases));
    return {};
}

Status Workspace::save(bool overwrite) {
    refresh();
    const std::vector<std::string> paths = unsaved();
    if (paths.empty()) return {};
    // All are written before any is renamed, so that a full disk leaves every file as it was.
    std::list<Replacement> replacements;
    for (const std::string& path : paths) {
        const Status prepared = replacements.emplace_back(path).prepare(texts_.at(path));
        if (!prepared) return cannotSave(path, prepared.message);
    }
    for (const std::string& path : paths) {
        if (overwrite || bytesOnDisk(path) == saved_.at(path)) continue;
        refresh();
        return {ErrorCode::staleHandle, path + " has changed on disk since it was loaded"};
    }
    history_.endGesture();
    savedFingerprint_.reset();
    ++revision_;
    for (const std::string& path : paths) {
        const Status renamed = replacements.front().commit();
        if (!renamed) return cannotSave(path, renamed.message);
        replacements.pop_front();
        onDisk_[path] = saved_[path] = texts_.at(path);
    }
    reconcile();
    return {};
}

}  // namespace riposte::studio
