// Serves HTTP on the loopback address: one request a connection, within limits on size and time.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <functional>
#include <optional>

namespace wc::web {

namespace http = boost::beast::http;
using HttpRequest = http::request<http::string_body>;
using HttpResponse = http::response<http::string_body>;

inline constexpr const char* kLoopback = "127.0.0.1";

struct Site {
  /// Sees a request before its body is read, and may refuse it.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> guard;
  /// Runs on several threads at once.
  std::function<HttpResponse(const HttpRequest&)> respond;
  /// Words the refusals that the server makes itself.
  std::function<HttpResponse(http::status, const std::string& message)> refuse;
};

/// Listens on the first of `ports` that is free, where 0 is any, and tells `listening` which. Never returns.
void serve_http(const Site& site, const std::vector<int>& ports,
                const std::function<void(int port)>& listening);

}  // namespace wc::web
