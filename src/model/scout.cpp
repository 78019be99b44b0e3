// A greedy search, which always goes on from the cell nearest to the end. Its route need not be shortest:
// no move is shorter than 1, so no shortest route has more moves than this one has length.
#include "model/scout.hpp"

#include <cmath>
#include <queue>
#include <set>

namespace wc {
namespace {

// The moves tried for one question: under a second.
constexpr int64_t kScoutEffort = 1 << 21;

struct Visit {
  double distance;
  Cell cell;
  Length length;
  bool operator<(const Visit& other) const { return distance > other.distance; }
};

bool can_stand(const Question& question, Cell cell) {
  return question.rules.breaks > 0 ? question.board.on_board(cell) : question.board.is_open(cell);
}

// 0 if there is no route, since then any bound holds.
std::optional<int64_t> scout_route(const Question& question, const Ends& ends, int64_t& effort) {
  const Board& board = question.board;
  const auto goal = std::ranges::find_if(ends.cells, [&](Cell cell) { return can_stand(question, cell); });
  if (!ends.any && goal == ends.cells.end()) return 0;
  std::set<Cell> seen;
  std::priority_queue<Visit> ahead;
  const auto reach = [&](Cell cell, Length length) {
    if (!board.is_open(cell) || !seen.insert(cell).second) return;
    const Cell gap = ends.any ? Cell{} : *goal - cell;
    ahead.push({static_cast<double>(dot(gap, gap)), cell, length});
  };
  for (const Cell start : question.start.cells) reach(start, {});
  while (!ahead.empty()) {
    const Visit visit = ahead.top();
    ahead.pop();
    if (ends.contains(visit.cell, board.box)) return static_cast<int64_t>(std::ceil(visit.length.value()));
    if ((effort -= static_cast<int64_t>(question.moves.size())) < 0) return std::nullopt;
    for (const Move& move : question.moves) {
      const Cell next = visit.cell + move.step;
      if (!board.box.contains(next)) return std::nullopt;
      if (board.walls.stop(visit.cell, move.step, next)) continue;
      if (move.guarded &&
          !(board.is_open({visit.cell.row, next.col}) && board.is_open({next.row, visit.cell.col})))
        continue;
      reach(next, visit.length + (move.guarded ? Length{0, 1} : Length{1, 0}));
    }
  }
  return question.rules.breaks > 0 ? std::nullopt : std::optional<int64_t>(0);
}

}  // namespace

std::optional<int64_t> scout_shortest(const Question& question) {
  const Rules& rules = question.rules;
  const bool along = question.task == Task::series_along;
  // The route that is found must obey the other rules. It repeats no cell, and stops at the first end.
  if (!rules.only(kShortest | kSimple | kBreaks | (along ? 0U : kStopAtEnd) |
                  (rules.at_most ? kSteps : 0U)) ||
      question.moves.has_rays() || !question.start.is_listed() || question.end.within ||
      question.moves.has_ranges() || question.task == Task::arrivals || question.task == Task::departures) {
    return std::nullopt;
  }
  int64_t effort = kScoutEffort;
  if (!along) return scout_route(question, question.end, effort);
  int64_t most = 0;
  for (int64_t n = 0; n < question.terms; ++n) {
    const auto steps =
        scout_route(question, {.cells = {question.start.cells[0] + n * question.along}}, effort);
    if (!steps || --effort < 0) return std::nullopt;
    most = std::max(most, *steps);
  }
  return most;
}

}  // namespace wc
