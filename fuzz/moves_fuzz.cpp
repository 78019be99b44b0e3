#include "checks.hpp"
#include "model/moves.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool moves(std::string_view bytes) {
  const std::optional<Moves> parsed = unless_refused([&] { return parse_moves(bytes); });
  if (!parsed) return false;
  require(parsed->size() <= kMostMoves, "the moves are within their limit");
  // A guarded move has no spelling but its preset.
  if (parsed->has_guards()) return true;
  std::string spelt;
  for (const Move& move : *parsed) spelt += spell(move, parsed->axes) + ' ';
  require(parse_moves(spelt).list == parsed->list, "moves that are spelt out are read back the same");
  return true;
}

}  // namespace wc::fuzz
