// A tiny question beside a hello-world, as whole processes.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "race.hpp"

namespace wc::bench {
namespace {

// Runs a program that lies beside this one, and returns its wait status.
int run_neighbour(std::vector<std::string> words) {
  static const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  words[0] = folder / words[0];
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0)
    waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  return status;
}

void tiny_question(benchmark::State& state) {
  race(
      state, [] { return run_neighbour({"hello_world"}); },
      [] {
        return run_neighbour({"waycount", "count", "[[0,0,1,0],[0,0,0,0],[0,1,0,0]]"});
      },
      [](int theirs, int ours) { return theirs == 0 && ours == 0; });
  state.counters["times_as_long"] = 1 / state.counters["ratio"];
}

BENCHMARK(tiny_question)->Iterations(300);

}  // namespace
}  // namespace wc::bench
