// Studio over HTTP, on loopback, for its own page alone.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "studio/api.h"

namespace riposte::studio {

/// Answers on threads of its own until it is destroyed.
class Server {
public:
    /// `port` 0: any that is free. `api` and `page` must outlive it.
    static Result<std::unique_ptr<Server>> start(Api& api, std::string_view page, int port);

    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    virtual ~Server() = default;

    [[nodiscard]] virtual int port() const = 0;
    [[nodiscard]] virtual const std::string& token() const = 0;
};

}  // namespace riposte::studio
