#include "studio/api.h"

#include "import/import.h"
#include "studio/messages.h"

namespace riposte::studio {
namespace {

Reply refusalOf(const Status& failure) {
    return refusal(failure.code == ErrorCode::staleHandle ? 409 : 400, failure.message);
}

/// A model that changes gets a new name, so that the page asks for it again.
std::string servedName(const Loaded& loaded, const std::string& path) {
    return loaded.modelVersion == 0 ? path : path + "@" + std::to_string(loaded.modelVersion);
}

Result<PlayRequest> playRequestOf(const Loaded& loaded, const std::string& body) {
    Result<PlayRequest> request = readPlayRequest(body);
    if (!request) return request;
    Result<review::Matchup> matchup = review::completeMatchup(loaded.library, request->matchup);
    if (!matchup) return matchup.status();
    return PlayRequest{std::move(*matchup), request->dummy, request->cell};
}

}  // namespace

Reply refusal(int status, const std::string& why) { return {status, errorJson(why)}; }

Reply Api::change(const std::function<Status()>& work) {
    const std::lock_guard lock(mutex_);
    const Status status = work();
    return status ? Reply{200, stateJson(workspace_)} : refusalOf(status);
}

std::shared_ptr<const Loaded> Api::loaded() {
    const std::lock_guard lock(mutex_);
    return workspace_.loaded();
}

std::vector<std::string> Api::unsaved() {
    const std::lock_guard lock(mutex_);
    return workspace_.unsaved();
}

Reply Api::state(const std::string& since) {
    const std::lock_guard lock(mutex_);
    workspace_.refresh();
    if (since == std::to_string(workspace_.revision())) return {204};
    return {200, stateJson(workspace_)};
}

Reply Api::edit(const std::string& body) {
    const Result<EditRequest> request = readEditRequest(body);
    if (!request) return refusalOf(request.status());
    return change(
        [&] { return workspace_.edit(request->edits, request->gesture, request->reloads); });
}

Reply Api::step(History::Way way) {
    return change([&] { return workspace_.step(way); });
}

Reply Api::save(const std::string& body) {
    const Result<bool> overwrite = readSaveRequest(body);
    if (!overwrite) return refusalOf(overwrite.status());
    return change([&] { return workspace_.save(*overwrite); });
}

Reply Api::revert() {
    return change([&] { return workspace_.revert(); });
}

Reply Api::film(const std::string& body) {
    const std::shared_ptr<const Loaded> now = loaded();
    const Result<PlayRequest> request = playRequestOf(*now, body);
    if (!request) return refusalOf(request.status());
    film::ModelFiles models = now->files.models;
    for (auto* paths : {&models.rigs, &models.weapons}) {
        for (auto& [name, path] : *paths) path = servedName(*now, path);
    }
    Result<std::string> json =
        film::filmAction(now->library, now->level, models, request->matchup, request->dummy);
    return json ? Reply{200, std::move(*json)} : refusal(400, json.status().message);
}

Reply Api::reach(const std::string& body) {
    const std::shared_ptr<const Loaded> now = loaded();
    const Result<PlayRequest> request = playRequestOf(*now, body);
    if (!request) return refusalOf(request.status());
    const Result<review::ReachMap> map = review::mapReach(
        now->library, request->matchup, {.cell = request->cell, .targetYaw = request->dummy.yaw});
    return map ? Reply{200, review::jsonOf(*map)} : refusal(400, map.status().message);
}

Reply Api::model(const std::string& name) {
    const std::shared_ptr<const Loaded> now = loaded();
    for (const auto* paths : {&now->files.models.rigs, &now->files.models.weapons}) {
        for (const auto& [owner, path] : *paths) {
            if (servedName(*now, path) != name) continue;
            Result<std::string> glb = import::displayGlb(path);
            if (!glb) return refusalOf(glb.status());
            return {200, std::move(*glb), "model/gltf-binary"};
        }
    }
    return refusal(404, "the file names no such model");
}

}  // namespace riposte::studio
