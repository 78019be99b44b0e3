// From the arguments of a Python function to a request. Keywords go through the option table.
#pragma once

#include <optional>

#include "number_table.hpp"
#include "request/option_table.hpp"
#include "runner.hpp"

namespace wc::python {

std::string bytes_of(nb::handle bytes);
/// Whether the option's value is given like a board: as a path, a text, a list or an array.
bool takes_table(const request::Option& option);
/// A path, a text, a literal or a list. See _inputs.source_of.
io::Source source_from(nb::handle object, std::string_view what);

/// One call of a public function. Make it, and let it die, with the interpreter's lock held.
class Call {
 public:
  Call(request::Command command, nb::handle board, const nb::dict& keywords);

  /// Packs the arrays and runs `work`, all without the lock.
  void run(const std::function<void(const request::Request&, Context&)>& work);

  request::Request request;
  nb::object progress;
  /// Set while `run` works.
  std::optional<Runner> runner;

 private:
  void apply_keyword(std::string_view keyword, nb::handle value);

  NumberTable board_;
  NumberTable costs_;
  NumberTable values_;
};

}  // namespace wc::python
