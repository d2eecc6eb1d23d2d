// Proof that a client knows the server's password, which is itself never sent.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "riposte/result.h"

namespace riposte::udp {

using Salt = std::array<unsigned char, 16>;
using Nonce = std::array<unsigned char, 32>;
using Proof = std::array<unsigned char, 32>;

struct Challenge {
    Salt salt{};    ///< Random for each run of a server.
    Nonce nonce{};  ///< Random for each connection.
};

class Password {
public:
    /// The file's text, less a byte-order mark and any line ends that it finishes with.
    static Result<Password> read(const std::string& path);

    /// For a server, once: picks a salt and derives the key, which is slow on purpose.
    Status prepare();
    /// These two need prepare().
    [[nodiscard]] Challenge challenge() const;
    [[nodiscard]] bool accepts(const Challenge& challenge, const Proof& proof) const;

    /// For a client. Slow unless the salt is that of the last call.
    Result<Proof> prove(const Challenge& challenge);

private:
    explicit Password(std::string text) : text_(std::move(text)) {}
    Status deriveKey(const Salt& salt);

    std::string text_;
    std::optional<Salt> salt_;  ///< Of `key_`.
    std::array<unsigned char, 32> key_{};
};

}  // namespace riposte::udp
