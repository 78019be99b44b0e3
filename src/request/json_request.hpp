// JSON requests and their replies, for `batch` and the playground. The keys are those of the option table.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

struct JsonCommand {
  std::string_view name;
  /// Chooses the options that it takes.
  Command bit;
  /// Writes one JSON object and a line end, with the request's `id` if it has one.
  void (*run)(const Request&, io::Output&, Context&);
  /// Is offered each key with a text before the option table is; true if it took it.
  bool (*take_operand)(Request&, std::string_view key, const std::string& text) = nullptr;
};

/// What whoever serves the requests allows.
struct Service {
  /// If not, boards, costs, closed cells and spans must be inline.
  bool allows_paths = false;
  /// Each request gets a copy, and may lower its threads, memory and timeout but never raise them.
  Control control{};
  /// Commands besides those of `batch`.
  std::span<const JsonCommand> more_commands{};
};

struct JsonReply {
  /// One line, with its end.
  std::string text;
  /// Set if the text is an error reply.
  std::optional<Error::Kind> failure{};
};

/// Every failure, a cancellation too, becomes an error reply. Any number of threads may call it at once.
JsonReply reply_to(std::string_view request, const Service& service);

/// `id` is JSON text, or empty.
JsonReply error_reply(const Error& error, std::string_view id = {});

/// The text in quotes, escaped. A byte that is not UTF-8 is read as Latin-1.
std::string json_string(std::string_view text);

}  // namespace wc::request
