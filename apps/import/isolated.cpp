// Assimp crashes or spins on some damaged files, and Studio must outlive a half-written export.
#include "import/steps.h"

#ifdef _WIN32

std::string riposte::import::isolated(const std::function<std::string()>& work) { return work(); }

#else

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>

namespace riposte::import {
namespace {

constexpr unsigned kMostSeconds = 120;
/// The last byte that the child sends. With neither, it died.
constexpr char kDone = '+', kFailed = '-';

void limitThisProcess() {
    // A crash ends it at once: no handler of the parent's, no core file, and no assertion's text.
    for (const int signal : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGINT, SIGTERM}) {
        std::signal(signal, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    // A sanitizer has reserved more than this already, so the limit would stop every allocation.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
    const rlimit memory{rlim_t{3} << 30, rlim_t{3} << 30};
    setrlimit(RLIMIT_DATA, &memory);
#endif
    alarm(kMostSeconds);
}

[[noreturn]] void runChild(const std::function<std::string()>& work, int pipe) {
    limitThisProcess();
    std::string answer;
    try {
        answer = work() + kDone;
    } catch (const std::bad_alloc&) {
        answer = std::string("there is not enough memory to read it") + kFailed;
    } catch (const std::exception& error) {
        answer = printable(error.what()) + kFailed;
    } catch (...) {
        _exit(1);
    }
    for (std::string_view rest = answer; !rest.empty();) {
        const ssize_t sent = write(pipe, rest.data(), rest.size());
        if (sent < 0 && errno != EINTR) _exit(1);
        if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    _exit(0);
}

std::string readToEnd(int pipe) {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    for (;;) {
        const ssize_t got = read(pipe, block.data(), block.size());
        if (got > 0) bytes.append(block.data(), static_cast<std::size_t>(got));
        if (got == 0 || (got < 0 && errno != EINTR)) return bytes;
    }
}

Fault cannotStart(int error) {
    return Fault("cannot start a process to read it: " + std::generic_category().message(error));
}

}  // namespace

std::string isolated(const std::function<std::string()>& work) {
    // One at a time, or a second child would hold the first one's pipe open.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw cannotStart(errno);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const pid_t child = fork();
    const int forkError = errno;
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) runChild(work, ends[1]);
    std::string answer = readToEnd(ends[0]);
    close(ends[0]);
    if (child < 0) throw cannotStart(forkError);

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        throw Fault("reading it took over " + std::to_string(kMostSeconds) +
                    " s; it may be damaged");
    }
    if (status != 0 || answer.empty()) throw Fault("it is damaged: Assimp crashed on it");
    const char outcome = answer.back();
    answer.pop_back();
    if (outcome != kDone) throw Fault(answer);
    return answer;
}

}  // namespace riposte::import

#endif
