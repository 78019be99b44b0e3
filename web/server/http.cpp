// One thread reads and writes every connection without blocking, so that an idle one holds up no other.
#include "http.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "base/errors.hpp"

namespace wc::web {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// A browser sends the cookies of every program that has run on localhost.
constexpr uint32_t kMostHeaderBytes = 32 << 10;
constexpr size_t kMostBodyBytes = 256 << 10;
constexpr int kRequestsAtOnce = 8;
constexpr auto kTimeToSendRequest = std::chrono::seconds(5);
constexpr auto kTimeToTakeResponse = std::chrono::seconds(30);

// Each step starts the next, and the connection closes when no step holds it.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, const Site& site, asio::thread_pool& workers)
      : stream_(std::move(socket)), site_(site), workers_(workers) {
    parser_.header_limit(kMostHeaderBytes);
    parser_.body_limit(kMostBodyBytes);
  }

  // Beast's own limit lets any number of short lines through, so the header is gathered first.
  void read_header() {
    stream_.expires_after(kTimeToSendRequest);
    asio::async_read_until(stream_, asio::dynamic_buffer(first_bytes_, kMostHeaderBytes), "\r\n\r\n",
                           then(&Connection::parse_header));
  }

 private:
  using Step = std::function<void(error_code, size_t)>;

  Step then(void (Connection::*next)(error_code)) {
    return [self = shared_from_this(), next](error_code error, size_t /*bytes*/) { (*self.*next)(error); };
  }

  void parse_header(error_code error) {
    if (error) return refuse(error);
    buffer_.commit(asio::buffer_copy(buffer_.prepare(first_bytes_.size()), asio::buffer(first_bytes_)));
    http::async_read_header(stream_, buffer_, parser_, then(&Connection::read_body));
  }

  void read_body(error_code error) {
    if (error) return refuse(error);
    if (std::optional<HttpResponse> refusal = site_.guard(parser_.get())) return send(std::move(*refusal));
    http::async_read(stream_, buffer_, parser_, then(&Connection::respond));
  }

  void respond(error_code error) {
    if (error) return refuse(error);
    asio::post(workers_, [self = shared_from_this()] {
      asio::post(self->stream_.get_executor(),
                 [self, response = self->site_.respond(self->parser_.get())]() mutable {
                   self->send(std::move(response));
                 });
    });
  }

  void refuse(error_code error) {
    if (error == asio::error::not_found) {
      send(site_.refuse(http::status::request_header_fields_too_large,
                        "the request's header is over the cap of " + spell_bytes(kMostHeaderBytes)));
    } else if (error == http::error::body_limit) {
      send(site_.refuse(http::status::payload_too_large,
                        "the request is over the cap of " + spell_bytes(kMostBodyBytes)));
    } else if (error != boost::beast::error::timeout && error != asio::error::eof) {
      send(site_.refuse(http::status::bad_request, "the request is not HTTP: " + error.message()));
    }
  }

  void send(HttpResponse response) {
    response_ = std::move(response);
    response_.keep_alive(false);
    response_.prepare_payload();
    if (parser_.get().method() == http::verb::head) response_.body().clear();
    stream_.expires_after(kTimeToTakeResponse);
    http::async_write(stream_, response_, then(&Connection::hang_up));
  }

  void hang_up(error_code error) {
    response_ = {};
    if (!error) stream_.socket().shutdown(tcp::socket::shutdown_send, error);
    stream_.expires_after(kTimeToSendRequest);
    discard_rest(error);
  }

  // Closing with bytes unread would reset the connection, and the client would lose the refusal.
  void discard_rest(error_code error) {
    buffer_.clear();
    if (!error) stream_.async_read_some(buffer_.prepare(kMostHeaderBytes), then(&Connection::discard_rest));
  }

  boost::beast::tcp_stream stream_;
  const Site& site_;
  asio::thread_pool& workers_;
  std::string first_bytes_;
  boost::beast::flat_buffer buffer_{kMostBodyBytes};
  http::request_parser<http::string_body> parser_;
  HttpResponse response_;
};

class Listener {
 public:
  explicit Listener(const Site& site) : site_(site) {}

  int listen(const std::vector<int>& ports) {
    std::string cause;
    for (const int port : ports) {
      try {
        acceptor_ = tcp::acceptor(loop_, {asio::ip::make_address(kLoopback), static_cast<uint16_t>(port)});
        return acceptor_.local_endpoint().port();
      } catch (const boost::system::system_error& error) {
        cause = error.code().message();
      }
    }
    io_failure("cannot listen on {}:{}: {}; try another --port", kLoopback, ports.front(), cause);
  }

  void run() {
    accept();
    loop_.run();
  }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error) return accept_later();
      socket.set_option(tcp::no_delay(true), error);
      std::make_shared<Connection>(std::move(socket), site_, workers_)->read_header();
      accept();
    });
  }

  // The process has run out of descriptors, and gets some back as idle connections expire.
  void accept_later() {
    pause_.expires_after(std::chrono::milliseconds(50));
    pause_.async_wait([this](error_code /*error*/) { accept(); });
  }

  const Site& site_;
  asio::io_context loop_;
  tcp::acceptor acceptor_{loop_};
  asio::steady_timer pause_{loop_};
  asio::thread_pool workers_{kRequestsAtOnce};
};

}  // namespace

void serve_http(const Site& site, const std::vector<int>& ports, const std::function<void(int)>& listening) {
  Listener listener(site);
  listening(listener.listen(ports));
  listener.run();
}

}  // namespace wc::web
