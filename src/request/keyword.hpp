// Options as JSON and Python give them: a name with a switch, a number, a text or a list.
#pragma once

#include <string>
#include <vector>

#include "request/option_table.hpp"

namespace wc::request {

struct Value {
  enum class Kind { nothing, no, yes, number, text, list };
  /// A list of cells is the deepest value that an option takes.
  static constexpr int kDeepest = 2;

  Kind kind = Kind::nothing;
  /// Numbers stay as they were typed, so none is rounded. A board or a table comes as its literal.
  std::string text{};
  std::vector<Value> items{};
};

/// Like "max_steps".
std::string keyword_of(const Option& option);

/// Throws if the command has no such option, or if only the command line has it.
const Option& option_for_keyword(std::string_view keyword, Command command);

/// Spells the value as the command line would, and sets the option. `nothing` and `no` leave it unset.
void apply_value(const Option& option, const Value& value, Request& request);

}  // namespace wc::request
