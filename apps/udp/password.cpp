#include "udp/password.h"

#include <sodium.h>

#include "riposte/load.h"

namespace riposte::udp {
namespace {

static_assert(sizeof(Salt) == crypto_pwhash_SALTBYTES);
static_assert(sizeof(Proof) == crypto_auth_BYTES);

constexpr std::size_t kLongestPassword = 1024;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
// Part of the protocol, so not libsodium's INTERACTIVE limits, which may change with its release.
constexpr unsigned kArgonPasses = 2;
constexpr std::size_t kArgonBytes = std::size_t{64} << 20;

}  // namespace

Result<Password> Password::read(const std::string& path) {
    const auto refuse = [&](const std::string& why) {
        return Status{ErrorCode::badFile, path + ": " + why};
    };
    if (sodium_init() < 0) return refuse("libsodium cannot start");
    Result<std::string> text = readFile(path);
    if (!text) return refuse(text.status().message);
    if (text->starts_with("\xff\xfe") || text->starts_with("\xfe\xff")) {
        return refuse("the file is UTF-16; save it as UTF-8");
    }
    if (text->starts_with(kByteOrderMark)) text->erase(0, kByteOrderMark.size());
    while (text->ends_with('\n') || text->ends_with('\r')) text->pop_back();
    if (text->empty()) return refuse("the password is empty");
    if (text->size() > kLongestPassword) {
        return refuse("the password is over " + std::to_string(kLongestPassword) + " bytes long");
    }
    return Password(std::move(*text));
}

Status Password::prepare() {
    Salt salt;
    randombytes_buf(salt.data(), salt.size());
    return deriveKey(salt);
}

Challenge Password::challenge() const {
    Challenge fresh{.salt = *salt_};
    randombytes_buf(fresh.nonce.data(), fresh.nonce.size());
    return fresh;
}

bool Password::accepts(const Challenge& challenge, const Proof& proof) const {
    const Nonce& nonce = challenge.nonce;
    // It compares in constant time.
    return crypto_auth_verify(proof.data(), nonce.data(), nonce.size(), key_.data()) == 0;
}

Result<Proof> Password::prove(const Challenge& challenge) {
    if (salt_ != challenge.salt) {
        if (Status derived = deriveKey(challenge.salt); !derived) return derived;
    }
    Proof proof;
    crypto_auth(proof.data(), challenge.nonce.data(), challenge.nonce.size(), key_.data());
    return proof;
}

Status Password::deriveKey(const Salt& salt) {
    static_assert(sizeof(key_) == crypto_auth_KEYBYTES);
    salt_.reset();
    if (crypto_pwhash(key_.data(), key_.size(), text_.data(), text_.size(), salt.data(),
                      kArgonPasses, kArgonBytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return {ErrorCode::outOfMemory, "too little memory to derive a key from the password"};
    }
    salt_ = salt;
    return {};
}

}  // namespace riposte::udp
