// The table behind the opaque handles. A handle is a kind, a slot and that slot's generation, so
// a bad one is found out without being followed.
#pragma once

#include <cstdint>
#include <memory>

#include "errors.h"

namespace riposte::c {

using Handle = std::uintptr_t;

enum class Kind { model = 1, library, world, server, client };

struct Object {
    virtual ~Object() = default;
    /// What a call on this one must claim as well: a server's world, or a client's world's client.
    Handle partner = 0;
};

inline Handle handleOf(const void* pointer) { return reinterpret_cast<Handle>(pointer); }

template <class Opaque>
Opaque* pointerOf(Handle handle) {
    return reinterpret_cast<Opaque*>(handle);
}

Handle enter(Kind kind, std::shared_ptr<Object> object);

/// For models and libraries, which never change and so may be used by many threads at once.
/// These two take the table's lock for an instant.
std::shared_ptr<const Object> share(Kind kind, Handle handle);
void withdraw(Kind kind, Handle handle);

/// The sole use of a world, server or client for one call. It never waits: a second claim, from
/// another thread or from a callback, is refused.
class Claim {
public:
    Claim(Kind kind, Handle handle);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

    template <class T>
    [[nodiscard]] T& as() const {
        return static_cast<T&>(*object_);
    }
    /// Destroys the object. Its partner stays claimed until this claim ends.
    void destroy();

private:
    Handle handle_;
    Handle partner_ = 0;
    Object* object_;
};

/// Destroys an object whose partner the caller has claimed. Returns false if it is in use.
bool destroyDependent(Handle handle);

}  // namespace riposte::c
