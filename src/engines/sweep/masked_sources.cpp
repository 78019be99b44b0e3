#include "engines/sweep/masked_sources.hpp"

#include "system/flat_masks.hpp"

namespace wc::sweep {

std::vector<MaskedSource> take_masked_sources(Layers& layers, const Layout& layout) {
  if (layers.masks.empty()) return {};
  const Moves& moves = layout.system->moves;
  layers = masked_where_made(std::move(layers), moves);
  const MoveTerms terms = layout.move_terms();
  std::vector<MaskedSource> sources;
  // A wall stops a move in every layer, so it comes first, and alone.
  std::vector<bool> has_wall(moves.size());
  layers.change_masks([&](const Transition& transition, Mask& mask) {
    if (mask.walls != nullptr && terms[transition.move] && !has_wall[transition.move]) {
      has_wall[transition.move] = true;
      sources.push_back({static_cast<size_t>(terms[transition.move]->source),
                         {.walls = mask.walls, .walls_shift = mask.walls_shift}});
    }
    mask.walls = nullptr;
  });
  std::vector<std::vector<int>> on_closed(layers.size);
  for (const auto [from, to] : layers.on_closed) on_closed[from].push_back(to);
  std::vector<std::vector<Transition>> by_move(moves.size());
  for (const Transition& transition : std::exchange(layers.transitions, {}))
    by_move[transition.move].push_back(transition);
  for (size_t move = 0; move < moves.size(); ++move) {
    const std::vector<Transition>& own = by_move[move];
    const auto masked = std::ranges::find_if(own, [](const Transition& t) { return t.mask != kNoMask; });
    const bool is_looked_up =
        std::ranges::any_of(own, [&](const Transition& t) { return t.mask != own[0].mask; });
    std::ranges::copy_if(own, std::back_inserter(layers.transitions),
                         [&](const Transition& t) { return !is_looked_up || t.mask == kNoMask; });
    if (masked == own.end() || !terms[move]) continue;
    MaskedSource& source = sources.emplace_back(
        MaskedSource{static_cast<size_t>(terms[move]->source), layers.masks[masked->mask]});
    for (const Transition& transition : is_looked_up ? own : std::vector<Transition>()) {
      for (unsigned byte = 0; transition.mask != kNoMask && byte <= UINT8_MAX; ++byte) {
        if (!layers.masks[transition.mask].allowed.contains(byte)) continue;
        if (byte >= source.changes.size()) source.changes.resize(byte + 1);
        source.changes[byte][0].push_back({transition.from, transition.to, transition.ways});
        for (const int to : on_closed[transition.to])
          source.changes[byte][1].push_back({transition.from, to, transition.ways});
      }
    }
  }
  return sources;
}

}  // namespace wc::sweep
