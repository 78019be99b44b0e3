// The playground's server. `waycount play` checks the options, and runs it with them as pairs of words.
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "io/output/output.hpp"
#include "request/option_table.hpp"
#include "site.hpp"

namespace wc::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
// The same port each time keeps saved links working.
constexpr int kUsualPort = 8642;
constexpr double kSecondsForARequest = 5;
constexpr double kBytesForARequest = 512 << 20;

int bind_port(httplib::Server& server, std::optional<int64_t> wanted) {
  // httplib's default lets two servers share a port, and each would get some of the requests.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const auto first = static_cast<int>(wanted.value_or(kUsualPort));
  if (first != 0 && server.bind_to_port(kLoopback, first)) return first;
  const int port = wanted.value_or(0) == 0 ? server.bind_to_any_port(kLoopback) : -1;
  if (port < 0)
    io_failure("cannot listen on {}:{}: {}; try another --port", kLoopback, first, std::strerror(errno));
  return port;
}

void serve(const std::vector<std::string_view>& words) {
  if (words.size() % 2 != 0) bad_input("this program is run by: waycount play");
  request::Request request;
  for (size_t i = 0; i < words.size(); i += 2)
    request::option_named(words[i], request::kPlay).apply(request, words[i + 1]);
  Control caps = control_of(request.options);
  caps.threads = caps.threads.value_or(usable_cores());
  caps.timeout = caps.timeout.value_or(kSecondsForARequest);
  caps.memory = caps.memory.value_or(std::min(kBytesForARequest, usable_memory() / 4));

  httplib::Server server;
  set_up_site(server, caps);
  const int port = bind_port(server, request.port);
  io::FileOutput output("-");
  output.write(fmt::format("The playground is at http://{}:{}/ until you press Ctrl-C.\n", kLoopback, port));
  output.commit();
  if (!server.listen_after_bind()) io_failure("the server stopped: {}", std::strerror(errno));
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
