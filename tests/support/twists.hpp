// Random rules of a user's own: as the options that state them, and as what brute force makes of them.
#pragma once

#include "support/measures.hpp"

namespace wc::test {

struct Twists {
  /// The question without them.
  Board plain_board{};
  Options plain_options{};

  /// If not empty, in place of the plain moves. Ranges are written out.
  std::vector<Move> moves{};
  bool has_given_names = false;
  std::vector<Wall> walls{};
  bool wraps_rows = false;
  bool wraps_cols = false;
  std::vector<Plain> values{};
  std::optional<Formula> where{};
  std::optional<Formula> start{};
  std::optional<Formula> end{};
  /// First and next.
  std::vector<std::pair<Formula, Formula>> counters{};
  std::vector<Formula> allow{};
  std::vector<Formula> accept{};
  std::optional<Formula> move_cost{};
  bool may_fail = false;
  std::optional<Fraction> weight{};
  Statistic asked = Statistic::none;
  std::optional<Fraction> statistic{};

  [[nodiscard]] char name_of(const Move& move) const;
  /// Steps to the cell, and tells whether that is allowed. Throws a Fault.
  bool extend(Trail& trail, Cell cell, const Move& move) const;
  [[nodiscard]] bool wraps() const { return wraps_rows || wraps_cols; }
  /// Where one step lands. Nothing if a wall is in the way.
  [[nodiscard]] std::optional<Cell> after(Cell from, Cell step, bool heeds_walls = true) const;
  /// What is left for brute force to read from a question. `asked` has the twists, and lends only its window.
  [[nodiscard]] Question plain_question(Verb verb, const Question& asked) const;
};

/// Adds a few to the board and the options. With `measured`, they are a weight or a statistic that suits this
/// verb, and perhaps rules too.
Twists add_twists(Random& random, Board& board, Options& options, std::optional<Verb> measured = {});

}  // namespace wc::test
