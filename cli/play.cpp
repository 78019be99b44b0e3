#include "play.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/operating_system.hpp"

namespace wc::cli {

void play(const request::Request& request, io::Output& /*output*/, Context& /*context*/) {
  constexpr std::string_view kServer = "waycount-play";
  std::vector<std::string> words{std::string(kServer)};
  const auto pass = [&](const char* flag, const auto& value) {
    if (value) words.insert(words.end(), {flag, fmt::format("{}", *value)});
  };
  pass("--port", request.port);
  pass("--threads", request.options.threads);
  pass("--memory", request.options.memory);
  pass("--timeout", request.options.timeout);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  const std::filesystem::path folder = os::own_program().parent_path();
  if (folder.empty()) io_failure("cannot find the playground's server, because /proc is not mounted");
  const std::filesystem::path libexec = (folder / WAYCOUNT_LIBEXEC).lexically_normal();
  for (const auto& program : {folder / kServer, libexec / kServer}) {
    execv(program.c_str(), arguments.data());
    if (errno != ENOENT) io_failure("cannot run {}: {}", program.string(), std::strerror(errno));
  }
  io_failure("the playground's server, {}, is neither in {} nor in {}; build the target waycount_play",
             kServer, folder.string(), libexec.string());
}

}  // namespace wc::cli
