#include "studio/model_files.h"

#include <algorithm>
#include <set>

#include "studio/outline.h"

namespace riposte::studio {
namespace {

bool isKey(const Step& step, std::string_view key) {
    const auto* text = std::get_if<std::string>(&step);
    return text != nullptr && equalIgnoringCase(*text, key);
}

class Finder {
public:
    explicit Finder(const LoadOptions& options) : options_(options) {}

    Status add(const std::string& file) {
        if (!seen_.insert(file).second) return {};
        const Result<std::string> bytes = options_.read ? options_.read(file) : readFile(file);
        const Result<Outline> outline = bytes ? outlineOf(*bytes) : bytes.status();
        if (!outline) return {outline.status().code, file + ": " + outline.status().message};
        for (const Entry& entry : outline->entries) {
            const Path& path = entry.path;
            const std::string_view token = outline->at(entry.value);
            if (path.size() == 2 && isKey(path[0], "include")) {
                Status included = add(resolvePath(file, unquoted(token, true), options_));
                if (!included) return included;
            } else if (path.size() == 3 && std::holds_alternative<std::string>(path[1])) {
                note(file, path, token);
            }
        }
        found_.documents.push_back(file);
        return {};
    }

    NamedFiles finish() {
        const std::map<std::string, std::string> own = found_.models.weapons;
        for (const auto& weapon : bases_) {
            std::string name = weapon.first;
            for (std::size_t i = 0; i < bases_.size() && !own.contains(name); ++i) {
                name = baseOf(name);
            }
            if (own.contains(name)) found_.models.weapons[weapon.first] = own.at(name);
        }
        return std::move(found_);
    }

private:
    void note(const std::string& file, const Path& path, std::string_view token) {
        const auto& name = std::get<std::string>(path[1]);
        const bool isWeapon = isKey(path[0], "weapon");
        if (isWeapon) bases_.try_emplace(name);
        if (isWeapon && isKey(path[2], "base")) bases_[name] = unquoted(token);
        if ((isWeapon || isKey(path[0], "rig")) && isKey(path[2], "model")) {
            auto& models = isWeapon ? found_.models.weapons : found_.models.rigs;
            models[name] = resolvePath(file, unquoted(token, true), options_);
        }
    }

    /// As the base spells its own name. Empty for none.
    [[nodiscard]] std::string baseOf(const std::string& weapon) const {
        if (!bases_.contains(weapon)) return "";
        const std::string& base = bases_.at(weapon);
        if (bases_.contains(base)) return base;
        for (const auto& other : bases_) {
            if (equalIgnoringCase(other.first, base)) return other.first;
        }
        return "";
    }

    const LoadOptions& options_;
    std::set<std::string> seen_;
    std::map<std::string, std::string> bases_;
    NamedFiles found_;
};

}  // namespace

Result<NamedFiles> filesNamedBy(const std::string& file, const LoadOptions& options) {
    Finder finder(options);
    if (Status status = finder.add(resolvePath("", file, options)); !status) return status;
    return finder.finish();
}

Result<film::ModelFiles> modelFilesOf(const std::string& file, const LoadOptions& options) {
    Result<NamedFiles> named = filesNamedBy(file, options);
    if (!named) return named.status();
    return std::move(named->models);
}

}  // namespace riposte::studio
