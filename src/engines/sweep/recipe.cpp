#include "engines/sweep/recipe.hpp"

#include <bit>

#include "engines/sweep/feed.hpp"

namespace wc::sweep {

Recipe recipe_of(const Layout& layout) {
  Recipe recipe{.terms = std::vector<JumpTerm>(layout.jumps + layout.rays),
                .adds_one = starts_everywhere(layout),
                .program = {}};
  uint64_t all_ways = 0;
  layout.for_each_move([&](const Move& move) {
    const int place = move.ray ? layout.jumps + recipe.rays++ : recipe.jumps++;
    recipe.terms[place] = {move.step, move.ray ? recipe.rays : 0, move.ways};
    all_ways |= move.ways;
  });
  recipe.program.reserve(layout.additions);
  for (int bit = static_cast<int>(std::bit_width(all_ways)) - 1; bit >= 0; --bit) {
    if (!recipe.program.empty()) recipe.program.push_back(Recipe::kDouble);
    for (size_t i = 0; i < recipe.terms.size(); ++i) {
      if ((recipe.terms[i].ways >> bit & 1) != 0) recipe.program.push_back(static_cast<int>(i));
    }
  }
  return recipe;
}

}  // namespace wc::sweep
