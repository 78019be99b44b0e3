// Reads `--moves`, and writes its ranges out as jumps.
#pragma once

#include "base/context.hpp"
#include "model/expr/parser.hpp"
#include "model/moves.hpp"

namespace wc {

/// The moves as they were typed, with presets written out.
struct MoveItems {
  int axes = 2;
  /// An empty range is left out.
  std::vector<Move> list{};
  /// Those that the moves have, empty ranges too.
  std::string names{};
  bool has_given_names = false;
};

/// The scope gives H, W and n.
MoveItems parse_move_items(std::string_view text, const expr::Scope& scope);
/// How many axes the first move has.
int axes_of_moves(std::string_view text);

struct WrittenOut {
  /// It may be empty.
  Moves moves;
  /// Whether every move passes the filter, which then need not be tested again.
  bool filter_is_spent = true;
};

/// Ranges are cut to the jumps that fit the box. A jump is dropped if the filter, a condition on the move
/// alone, is false for it. The filter may be null.
WrittenOut write_out(const MoveItems& items, const Box& box, const expr::Node* filter, Context& context);

/// For moves that do not depend on a board.
Moves parse_moves(std::string_view text);

}  // namespace wc
