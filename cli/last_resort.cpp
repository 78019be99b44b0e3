#include "last_resort.hpp"

#include <flint/flint.h>
#include <gmp.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <string_view>

namespace wc::cli {
namespace {

// A signal handler can be given nothing, so this one value is global.
std::array<char, PATH_MAX> draft_path{};

[[noreturn]] void leave(int status, std::string_view message) {
  if (draft_path[0] != '\0') unlink(draft_path.data());
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(status);
}

void on_signal(int signal) {
  if (signal == SIGALRM) leave(3, "waycount: no answer within the timeout; raise --timeout\n");
  // Reading a mapped file past its new end raises this.
  if (signal == SIGBUS)
    leave(1, "waycount: a file changed while it was being read; run again when it is complete\n");
  leave(128 + signal, "\nwaycount: interrupted\n");
}

void* checked(void* block) {
  if (block == nullptr) leave(3, "waycount: out of memory; ask a smaller question\n");
  return block;
}

}  // namespace

void install_last_resorts() {
  for (const int signal : {SIGINT, SIGTERM, SIGALRM, SIGBUS}) std::signal(signal, on_signal);
  // nohup asks for a hang-up to be ignored.
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  mp_set_memory_functions([](size_t size) { return checked(std::malloc(size)); },
                          [](void* block, size_t, size_t size) { return checked(std::realloc(block, size)); },
                          nullptr);
  __flint_set_memory_functions([](size_t size) { return checked(std::malloc(size)); },
                               [](size_t count, size_t size) { return checked(std::calloc(count, size)); },
                               [](void* block, size_t size) { return checked(std::realloc(block, size)); },
                               [](void* block) { std::free(block); });
}

void remove_on_exit(const std::string& draft) { draft.copy(draft_path.data(), draft_path.size() - 1); }

void enforce_timeout(double seconds) {
  constexpr double kGrace = 0.3;
  const double delay = std::min(seconds + kGrace, 1e8);
  itimerval timer{};
  timer.it_value.tv_sec = static_cast<time_t>(delay);
  timer.it_value.tv_usec =
      static_cast<suseconds_t>((delay - static_cast<double>(timer.it_value.tv_sec)) * 1e6);
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace wc::cli
