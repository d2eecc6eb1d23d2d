// A game on the C API whose every decision is a choice of the input's.
#pragma once

#include <riposte.h>

#include <deque>
#include <map>
#include <vector>

#include "fuzz/choices.h"
#include "fuzz/invariants.h"

namespace riposte::fuzz::c_api {

/// Makes a call and checks its result. It is a class so that the arguments can go in braces.
struct Call {
    template <class Function, class... Arguments>
    Call(Function function, Arguments... arguments) : result(function(arguments...)) {
        require(result >= RP_OK && result < RP_ERROR_INTERNAL, "no call has an internal fault",
                rp_last_error());
        require(ok() || *rp_last_error() != '\0', "a refusal has a message");
    }
    [[nodiscard]] bool ok() const { return result == RP_OK; }

    rp_result result;
};

/// Fails when told to, and checks that each block comes back once, with its size.
struct Heap {
    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap() { require(blocks.empty(), "every block is released"); }

    rp_allocator allocator();

    std::map<void*, std::size_t> blocks;
    int untilFailure = 0;  ///< Allocations.
    int failuresLeft = 0;
};

/// Handles are kept after their things are destroyed, and tried again.
struct Host {
    explicit Host(std::string_view input);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    rp_world* world();
    rp_actor_id actor();
    double now();
    double when();
    double stepLength();
    /// Mostly one of `usual`.
    const char* name(std::initializer_list<const char*> usual);
    rp_vec3 vector(double most) { return choose.vector<rp_vec3>(most); }
    rp_position place() { return choose.place<rp_position>(); }
    rp_transform bone();
    rp_bool flag() { return choose.oneIn(2) ? 1 : 0; }

    Choices choose;
    /// No beat is short, so steps may be long.
    bool slowBeats;
    Heap heap;
    rp_library* library = nullptr;
    std::array<rp_world*, 3> worlds{};  ///< The last is a client's.
    rp_server* server = nullptr;
    rp_client* client = nullptr;
    rp_client_id connection{};
    std::vector<rp_actor_id> actors{{}};
    std::vector<rp_window_id> windows{{}};
    std::vector<rp_piece_id> pieces{{}};
    std::vector<char> saved;
    /// Freed as soon as the contract allows: each step of their world ages them.
    struct Loan {
        std::vector<rp_transform> bones;
        rp_world* world;
        int stepsLeft = 2;
    };
    std::deque<Loan> loans;
    int hits = 0;
};

// definitions.cpp

rp_library* sharedLibrary();
/// The shared one's file, with a model and definitions from code.
void createLibrary(Host& host);
rp_actor_def actorDef(Host& host);
rp_window_def windowDef(Host& host);
rp_profile_def profileDef(Host& host);
rp_targeting_def targetingDef(Host& host);

// inputs.cpp

void giveInput(Host& host);
void givePoses(Host& host);

// questions.cpp

void askQuestion(Host& host);
/// Reads all that a step has left.
void readResults(Host& host, rp_world* world);

// lifetimes.cpp

void createWorld(Host& host, rp_world*& world);
void spawn(Host& host);
void step(Host& host);
void saveOrRestore(Host& host);
void useNetwork(Host& host);
void createOrDestroy(Host& host);

}  // namespace riposte::fuzz::c_api
