// The playground's server. `waycount play` checks the options, and runs it with them as pairs of words.
#include <unistd.h>

#include <csignal>

#include "base/operating_system.hpp"
#include "io/output/output.hpp"
#include "request/option_table.hpp"
#include "site.hpp"

namespace wc::web {
namespace {

// The same port each time keeps saved links working.
constexpr int kUsualPort = 8642;
constexpr double kSecondsForARequest = 5;
constexpr double kBytesForARequest = 512 << 20;

void serve(const std::vector<std::string_view>& words) {
  if (words.size() % 2 != 0) bad_input("this program is run by: waycount play");
  request::Request request;
  for (size_t i = 0; i < words.size(); i += 2)
    request::option_named(words[i], request::kPlay).apply(request, words[i + 1]);
  Control caps = control_of(request.options);
  caps.threads = caps.threads.value_or(usable_cores());
  caps.timeout = caps.timeout.value_or(kSecondsForARequest);
  caps.memory = caps.memory.value_or(std::min(kBytesForARequest, usable_memory() / 4));

  os::keep_heap_tight();
  const auto ports = request.port ? std::vector{static_cast<int>(*request.port)} : std::vector{kUsualPort, 0};
  serve_http(playground(caps), ports, [](int port) {
    io::FileOutput output("-");
    output.write(
        fmt::format("The playground is at http://{}:{}/ until you press Ctrl-C.\n", kLoopback, port));
    output.commit();
  });
}

}  // namespace
}  // namespace wc::web

int main(int argc, char** argv) {
  std::signal(SIGINT, [](int) { _exit(130); });
  try {
    wc::web::serve({argv + 1, argv + argc});
  } catch (const wc::Error& error) {
    std::fprintf(stderr, "waycount: %s\n", error.what());
    return error.kind() == wc::Error::Kind::input ? 2 : 1;
  }
}
