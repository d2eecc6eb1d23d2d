#include "studio/server.h"

#include <httplib.h>
#include <sodium.h>

#include <array>
#include <atomic>
#include <optional>
#include <system_error>
#include <thread>

namespace riposte::studio {
namespace {

using httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::uint64_t kLargestRequest = std::uint64_t{64} * 1024;

/// three.js fetches a model's images from blob: and data: addresses.
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src blob: data:; connect-src 'self' blob: data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

std::string randomToken() {
    std::array<unsigned char, 16> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    std::array<char, 33> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
}

/// Through a provider, which httplib does not compress: Brotli would take longer than all else.
void send(Reply reply, Response& response) {
    response.status = reply.status;
    if (reply.body.empty()) return;
    const auto body = std::make_shared<const std::string>(std::move(reply.body));
    response.set_content_provider(
        body->size(), reply.type,
        [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            // httplib 0.11 passes on a Range header's numbers unchecked.
            return offset < body->size() && length <= body->size() - offset &&
                   sink.write(body->data() + offset, length);
        });
}

class HttpServer final : public Server {
public:
    HttpServer(Api& api, std::string_view page) {
        http_.set_tcp_nodelay(true);
        // The unread body of a refused request must not be taken for the next request.
        http_.set_keep_alive_max_count(1);
        http_.set_keep_alive_timeout(1);
        http_.set_payload_max_length(kLargestRequest);
        // The default, SO_REUSEPORT, would let another program share the port.
        http_.set_socket_options([this](socket_t socket) {
            const int yes = 1;
            setsockopt(socket_ = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        http_.set_default_headers({{"Content-Security-Policy", kPolicy},
                                   {"X-Frame-Options", "DENY"},
                                   {"X-Content-Type-Options", "nosniff"},
                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                   {"Cross-Origin-Opener-Policy", "same-origin"},
                                   {"Cache-Control", "no-store"}});
        http_.set_pre_routing_handler([this](const Request& request, Response& response) {
            std::optional<Reply> refused = vet(request);
            if (refused) send(std::move(*refused), response);
            return refused ? Handled::Handled : Handled::Unhandled;
        });
        http_.set_error_handler([](const Request&, Response& response) {
            if (response.has_header("Content-Type")) return;
            send(refusal(response.status, "Studio has no answer to this request"), response);
        });
        route(api, page);
    }

    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    ~HttpServer() override {
        http_.stop();
        if (thread_.joinable()) thread_.join();
    }

    Status listen(int wanted) {
        port_ = wanted == 0 ? http_.bind_to_any_port(kLoopback)
                            : (http_.bind_to_port(kLoopback, wanted) ? wanted : -1);
        if (port_ < 0) {
            const std::string why = std::generic_category().message(errno);
            return {ErrorCode::invalidArgument,
                    "cannot listen on port " + std::to_string(wanted) + ": " + why};
        }
        // httplib queues five connections, and a browser opens six at once.
        ::listen(socket_, SOMAXCONN);
        thread_ = std::thread([this] {
            http_.listen_after_bind();
            ended_ = true;
        });
        // Until then, stop() would do nothing.
        while (!http_.is_running() && !ended_) std::this_thread::yield();
        return {};
    }

    [[nodiscard]] int port() const override { return port_; }
    [[nodiscard]] const std::string& token() const override { return token_; }

private:
    /// Runs before a request's body is read.
    [[nodiscard]] std::optional<Reply> vet(const Request& request) const {
        // Another site can point its own name at this machine, but cannot change what Host says.
        const std::string host = request.get_header_value("Host");
        const std::string suffix = port_ == 80 ? "" : ":" + std::to_string(port_);
        if (request.get_header_value_count("Host") != 1 ||
            (host != kLoopback + suffix && host != "localhost" + suffix)) {
            return refusal(403, "Studio answers only at " + (kLoopback + suffix));
        }
        if (request.has_header("Origin") &&
            request.get_header_value("Origin") != "http://" + host) {
            return refusal(403, "Studio answers only its own page");
        }
        const bool wantsPage = request.method == "GET" && request.path == "/";
        const std::string given = request.get_header_value("X-Riposte-Token");
        if (!wantsPage && (given.size() != token_.size() ||
                           sodium_memcmp(given.data(), token_.data(), token_.size()) != 0)) {
            return refusal(403, "the token is wrong; open the address that Studio printed");
        }
        // httplib 0.11 bounds only a body that is plain and states its length.
        if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
            (request.method != "GET" && !request.has_header("Content-Length"))) {
            return refusal(411, "a request must be uncompressed and give its Content-Length");
        }
        if (request.get_header_value<std::uint64_t>("Content-Length") > kLargestRequest) {
            return refusal(413, "a request may be at most 64 KiB");
        }
        return {};
    }

    void route(Api& api, std::string_view page) {
        using Answer = std::function<Reply(const Request&)>;
        const auto handler = [](const Answer& answer) -> httplib::Server::Handler {
            return [answer](const Request& in, Response& out) { send(answer(in), out); };
        };
        const auto get = [&](const char* path, const Answer& a) { http_.Get(path, handler(a)); };
        const auto post = [&](const char* path, const Answer& a) { http_.Post(path, handler(a)); };
        get("/", [page](const Request&) {
            return Reply{200, std::string(page), "text/html; charset=utf-8"};
        });
        get("/api/state",
            [&api](const Request& in) { return api.state(in.get_param_value("since")); });
        get("/api/model",
            [&api](const Request& in) { return api.model(in.get_param_value("path")); });
        post("/api/edit", [&api](const Request& in) { return api.edit(in.body); });
        post("/api/undo", [&api](const Request&) { return api.step(History::Way::undo); });
        post("/api/redo", [&api](const Request&) { return api.step(History::Way::redo); });
        post("/api/save", [&api](const Request& in) { return api.save(in.body); });
        post("/api/revert", [&api](const Request&) { return api.revert(); });
        post("/api/film", [&api](const Request& in) { return api.film(in.body); });
        post("/api/reach", [&api](const Request& in) { return api.reach(in.body); });
    }

    httplib::Server http_;
    std::string token_ = randomToken();
    socket_t socket_ = -1;
    int port_ = 0;
    std::thread thread_;
    std::atomic<bool> ended_ = false;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::start(Api& api, std::string_view page, int port) {
    if (port < 0 || port > UINT16_MAX) {
        return Status{ErrorCode::invalidArgument, "the port must be from 0 to 65535"};
    }
    if (sodium_init() < 0) return Status{ErrorCode::limit, "the system gives no random numbers"};
    auto server = std::make_unique<HttpServer>(api, page);
    if (Status listening = server->listen(port); !listening) return listening;
    return std::unique_ptr<Server>(std::move(server));
}

}  // namespace riposte::studio
