// The only file that sees the JSON library.
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/output.h"

namespace riposte::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Converter {
    Json operator()(std::monostate /*none*/) const { return nullptr; }
    Json operator()(bool value) const { return value; }
    Json operator()(const std::string& value) const { return value; }

    /// A whole number is written as one, so that a typed reader can take `swing` as an integer.
    Json operator()(double value) const {
        const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
        return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    }

    template <class T>
    Json operator()(const std::vector<T>& items) const {
        Json list = Json::array();
        for (const T& item : items) list.push_back((*this)(item));
        return list;
    }

    Json operator()(const Data& data) const {
        Json object = Json::object();
        for (const auto& [key, value] : data) object[key] = std::visit(*this, value);
        return object;
    }
};

std::string lineOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string jsonOf(const scenes::Record& record) {
    Json object = Json::object();
    for (const auto& [name, value] : record.fields) {
        object[std::string(name)] = std::visit(Converter(), value);
    }
    return lineOf(object);
}

std::string jsonOf(const Verdict& verdict) {
    Json object = {{"scene", verdict.scene},
                   {"passed", verdict.failures.empty()},
                   {"runs", Json::array()},
                   {"failures", Json::array()}};
    for (const Verdict::Pass& pass : verdict.passes) {
        object["runs"].push_back({{"hz", pass.hz ? Converter()(*pass.hz) : Json("uneven")},
                                  {"hash", scenes::hashText(pass.hash)}});
    }
    for (const Verdict::Failure& failure : verdict.failures) {
        object["failures"].push_back({{"message", failure.miss.summary},
                                      {"at", failure.rates},
                                      {"evidence", failure.miss.evidence}});
    }
    if (!verdict.explanations.empty()) object["explanations"] = verdict.explanations;
    return lineOf(object);
}

}  // namespace riposte::cli
