#include "site.hpp"

#include <array>

#include "lanes.hpp"
#include "model/integers.hpp"
#include "page_commands.hpp"

namespace wc::web {
namespace {

using Handled = httplib::Server::HandlerResponse;

constexpr size_t kMostRequestBytes = 256 << 10;
constexpr int kRequestsAtOnce = 8;

struct PageFile {
  std::string_view path;
  std::string_view content;
};

constexpr auto kPageFiles = std::to_array<PageFile>({
#include "page_files.inc"
});

// Through a provider, because httplib compresses a plain body, which on loopback only takes time.
void send(httplib::Response& response, std::string body, const char* type) {
  const size_t size = body.size();
  response.set_content_provider(
      size, type, [body = std::move(body)](size_t from, size_t length, httplib::DataSink& sink) {
        return from <= body.size() && length <= body.size() - from && sink.write(body.data() + from, length);
      });
}

Handled refuse(httplib::Response& response, int status, const std::string& message) {
  response.status = status;
  const Error error(status == 413 ? Error::Kind::limit : Error::Kind::input, message);
  send(response, request::error_reply(error).text, "application/json");
  return Handled::Handled;
}

// Runs before the body is read. Another site's page can reach loopback in two ways: from its own origin,
// or under its own name, pointed at this address.
Handled guard(const httplib::Request& request, httplib::Response& response) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  if (name != "127.0.0.1" && name != "localhost") {
    return refuse(response, 403, "the Host must be 127.0.0.1 or localhost");
  }
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return refuse(response, 403, "requests from another Origin are not answered");
  }
  if (request.method == "GET" || request.method == "HEAD") return Handled::Unhandled;
  if (request.method != "POST") return refuse(response, 405, "only GET and POST are answered");
  // httplib applies its cap on size to the stated length alone.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    return refuse(response, 411, "send the request uncompressed, with a Content-Length");
  }
  if (!request.get_header_value("Content-Type").starts_with("application/json")) {
    return refuse(response, 415, "the Content-Type must be application/json");
  }
  return Handled::Unhandled;
}

// Words the refusals that httplib makes itself.
Handled word_refusal(const httplib::Request& /*request*/, httplib::Response& response) {
  if (response.has_header("Content-Type")) return Handled::Handled;
  return refuse(response, response.status,
                response.status == 413   ? "the request is over the cap of " + spell_bytes(kMostRequestBytes)
                : response.status == 404 ? "there is no such page"
                                         : "the request could not be answered");
}

void send_page_file(const httplib::Request& request, httplib::Response& response) {
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  const auto* file = std::ranges::find(kPageFiles, path, &PageFile::path);
  if (file == kPageFiles.end()) {
    response.status = 404;
    return;
  }
  send(response, std::string(file->content),
       path.ends_with(".html")  ? "text/html; charset=utf-8"
       : path.ends_with(".css") ? "text/css; charset=utf-8"
       : path.ends_with(".svg") ? "image/svg+xml"
                                : "text/javascript; charset=utf-8");
}

std::string answer(const httplib::Request& request, const Control& caps, Lanes& lanes) {
  request::Service service{.allows_paths = false, .control = caps, .more_commands = page_commands()};
  try {
    if (request.has_param("lane")) {
      const int64_t turn = parse_int64(request.get_param_value("turn"), "turn");
      service.control.progress = [turn, newest = lanes.enter(request.get_param_value("lane"), turn)](double) {
        if (*newest > turn) throw Error(Error::Kind::interrupted, "a newer request replaced this one");
        return true;
      };
      service.control.progress(0);
    }
  } catch (const Error& error) {
    return request::error_reply(error).text;
  }
  return request::reply_to(request.body, service).text;
}

}  // namespace

void set_up_site(httplib::Server& server, const Control& caps) {
  server.new_task_queue = [] { return new httplib::ThreadPool(kRequestsAtOnce); };
  // On a connection that stayed open, the unread body of a refused request would pass for the next request.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(kMostRequestBytes);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler(guard);
  server.set_error_handler(httplib::Server::HandlerWithResponse(word_refusal));
  server.Get("/[a-z.]{0,40}", send_page_file);
  server.Post("/ask", [caps, lanes = std::make_shared<Lanes>()](const httplib::Request& request,
                                                                httplib::Response& response) {
    send(response, answer(request, caps, *lanes), "application/json");
  });
}

}  // namespace wc::web
