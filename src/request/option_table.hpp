// Every option, declared once. The command line, its help, JSON requests and Python derive from this table.
#pragma once

#include <span>
#include <string_view>

#include "request/request.hpp"

namespace wc::request {

enum class Group { board, moves, rules, strings, selection, arithmetic, output, control };

enum Trait : unsigned {
  kRepeatable = 1U << 0,
  /// Its value may be a path.
  kNamesFile = 1U << 1,
  kCommandLineOnly = 1U << 2,
  /// Its value is a size, a cell or an integer, which may be written with H, W and n.
  kTakesFormula = 1U << 3,
  /// Its value is an expression or a pattern, so a list is always a list of values.
  kTakesText = 1U << 4,
};

/// An option's value, with the flag that messages name.
struct Argument {
  std::string_view flag;
  std::string_view text;
};

struct Option {
  /// Like "--max-steps". Other fronts drop the dashes in front and write `_` for the rest.
  std::string_view flag;
  /// What help calls the value. Empty for a switch, whose `set` ignores its text.
  std::string_view value;
  std::string_view help;
  Group group;
  /// The Command bits.
  unsigned commands;
  void (*set)(Request&, Argument);
  unsigned traits = 0;

  [[nodiscard]] bool takes_cells() const { return (traits & kRepeatable) != 0 && value == "r,c"; }
  void apply(Request& request, std::string_view text = {}) const;
};

std::span<const Option> all_options();
std::string_view title_of(Group group);

/// Takes "--max-steps", "max-steps" or "max_steps", and "start" and "end" for `--from` and `--to`.
/// Throws if the command has no such option, suggesting the nearest.
const Option& option_named(std::string_view name, Command command);

}  // namespace wc::request
