#include "system/stretches.hpp"

#include "model/region.hpp"

namespace wc {
namespace {

constexpr int64_t kWidestStrip = 512;
constexpr int64_t kShortestStrip = 1024;
constexpr int64_t kLongestMoveAlongAStrip = 64;
constexpr size_t kMostCuts = 1 << 17;

}  // namespace

std::optional<Stretches> stretches_of(const System& system, Context& context) {
  const Board& board = system.board;
  if (system.task != Task::count || !system.arithmetic.is_modular() || board.axes != 2 || board.drawn ||
      board.stream || board.spans || board.unbounded || !board.walls.empty() ||
      (board.region && board.region->sieve() != nullptr))
    return {};
  Stretches strip{.axis = board.box.rows() > board.box.cols() ? 0 : 1};
  strip.width = board.box.span(1 - strip.axis).size();
  const Span all = board.box.span(strip.axis);
  for (const Move& move : system.moves)
    strip.reach = std::max(strip.reach, std::abs(coordinate(move.step, strip.axis)));
  if (strip.width > kWidestStrip || strip.reach > kLongestMoveAlongAStrip ||
      (all.size() < kShortestStrip && !context.eager()))
    return {};

  // Each is the first line of a stretch. The last line is apart, since it may be the ends.
  std::vector<int64_t> cuts{0, all.hi, all.hi + 1};
  for (const std::vector<Cell>* cells :
       {&board.closed, &system.start.cells, &system.end.cells, &system.required}) {
    if (cuts.size() + cells->size() > kMostCuts) return {};
    for (const Cell cell : *cells)
      cuts.insert(cuts.end(), {coordinate(cell, strip.axis), coordinate(cell, strip.axis) + 1});
  }
  for (int64_t across = 0; board.region && across < strip.width; ++across) {
    for (Span rest = all; !rest.empty() && cuts.size() <= kMostCuts; context.poll()) {
      const Span run = board.region->first_run(strip.cell(0, across), strip.axis, rest);
      if (run.empty()) break;
      cuts.insert(cuts.end(), {run.lo, run.hi + 1});
      rest.lo = run.hi + 1;
    }
  }
  if (cuts.size() > kMostCuts) return {};
  std::ranges::sort(cuts);
  for (size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i] > cuts[i - 1]) strip.spans.push_back({cuts[i - 1], cuts[i] - 1});
  }
  return strip;
}

}  // namespace wc
