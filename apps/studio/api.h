// The answers to the requests in page/src/api.ts. It knows nothing of sockets or of who may ask.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "studio/workspace.h"

namespace riposte::studio {

struct Reply {
    int status = 200;
    std::string body;
    std::string type = "application/json";
};

Reply refusal(int status, const std::string& why);

/// Any thread may call it. Playing an action does not hold up an edit.
class Api {
public:
    explicit Api(Workspace workspace) : workspace_(std::move(workspace)) {}

    Reply state(const std::string& since);
    Reply edit(const std::string& body);
    Reply step(History::Way way);
    Reply save(const std::string& body);
    Reply revert();
    Reply film(const std::string& body);
    Reply reach(const std::string& body);
    Reply model(const std::string& name);

    std::vector<std::string> unsaved();

private:
    Reply change(const std::function<Status()>& work);
    std::shared_ptr<const Loaded> loaded();

    std::mutex mutex_;
    Workspace workspace_;
};

}  // namespace riposte::studio
