#include "checks.hpp"
#include "model/move_parser.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool moves(std::string_view bytes) {
  const std::optional<Moves> parsed = unless_refused([&] { return parse_moves(bytes); });
  if (!parsed) return false;
  require(parsed->size() <= kMostJumps, "the moves are within their limit");
  // A guarded move has no spelling but its preset, and `spell` leaves names out.
  if (parsed->has_guards() || parsed->has_twins || parsed->has_ranges() || parsed->size() == 0 ||
      parsed->size() > kMostMoves)
    return true;
  std::string spelt;
  for (const Move& move : *parsed) spelt += spell(move, parsed->axes) + ' ';
  require(parse_moves(spelt).list == parsed->list, "moves that are spelt out are read back the same");
  return true;
}

}  // namespace wc::fuzz
