#include "support/elimination.hpp"

namespace wc::test {
namespace {

struct Arc {
  int64_t from;
  int64_t to;
  Rational weight;
  Rational gain;
};

std::vector<Arc> arcs_of(const Question& question, const Twists& twists) {
  const Board& board = question.board;
  std::vector<Arc> arcs;
  for_each_cell(board.box, [&](Cell from) {
    if (!board.is_open(from) || (question.rules.stop_at_end && question.end.contains(from, board.box)))
      return;
    int64_t choices = 0;
    const auto after = [&](const Move& move) { return twists.after(from, move.step).value_or(Cell{-1}); };
    for (const Move& move : question.moves)
      choices += board.is_open(after(move)) ? static_cast<int64_t>(move.ways) : 0;
    for (const Move& move : question.moves) {
      if (!board.is_open(after(move))) continue;
      const Trail trail{{from, after(move)}, {'\0', twists.name_of(move)}, {{}, {}}, {{}, move.step}};
      Arc arc{board.box.index(from), board.box.index(after(move)),
              twists.weight->value(trail, 1, choices) * move.ways, 0};
      if (twists.statistic)
        arc.gain = twists.statistic->value(trail, 1, 0) - twists.statistic->value(trail, 0, 0);
      if (arc.weight != 0) arcs.push_back(arc);
    }
  });
  return arcs;
}

void keep_arcs_on_routes(const Question& question, std::vector<Arc>& arcs) {
  const Box& box = question.board.box;
  for (const bool forward : {true, false}) {
    std::vector<bool> reached;
    for_each_cell(box, [&](Cell cell) {
      reached.push_back((forward ? question.start : question.end).contains(cell, box));
    });
    for (size_t round = 0; round < reached.size(); ++round) {
      for (const Arc& arc : arcs) {
        if (reached[forward ? arc.from : arc.to]) reached[forward ? arc.to : arc.from] = true;
      }
    }
    std::erase_if(arcs, [&](const Arc& arc) { return !reached[forward ? arc.from : arc.to]; });
  }
}

// Solves x = b + A x. The series converges exactly when every pivot is positive.
std::optional<std::vector<Rational>> solved(const std::vector<Arc>& arcs, std::vector<Rational> x) {
  const size_t size = x.size();
  std::vector<std::vector<Rational>> rows(size, std::vector<Rational>(size));
  for (size_t i = 0; i < size; ++i) rows[i][i] = 1;
  for (const Arc& arc : arcs) rows[arc.to][arc.from] -= arc.weight;
  for (size_t k = 0; k < size; ++k) {
    if (rows[k][k] <= 0) return {};
    for (size_t i = 0; i < size; ++i) {
      if (i == k || rows[i][k] == 0) continue;
      const Rational times = rows[i][k] / rows[k][k];
      for (size_t j = k; j < size; ++j) rows[i][j] -= times * rows[k][j];
      x[i] -= times * x[k];
    }
  }
  for (size_t i = 0; i < size; ++i) x[i] /= rows[i][i];
  return x;
}

}  // namespace

std::optional<Answer> by_elimination(const Question& question, const Twists& twists) {
  const Board& board = question.board;
  const bool has_rules = !question.rules.only(kStopAtEnd) || twists.where || twists.move_cost ||
                         !twists.counters.empty() || !twists.allow.empty() || !twists.accept.empty();
  if (has_rules || question.task != Task::count || board.box.volume() > 64 || question.moves.has_rays() ||
      question.moves.has_guards() || !twists.weight || !twists.weight->is_local ||
      twists.asked == Statistic::by || (twists.statistic && !twists.statistic->is_local))
    return {};
  std::vector<Arc> arcs = arcs_of(question, twists);
  keep_arcs_on_routes(question, arcs);
  if (std::ranges::any_of(arcs, [](const Arc& arc) { return arc.weight < 0; })) return {};
  std::vector<Rational> starts;
  std::vector<Rational> gains;
  for_each_cell(board.box, [&](Cell cell) {
    starts.emplace_back(board.is_open(cell) && question.start.contains(cell, board.box) ? 1 : 0);
    gains.push_back(twists.statistic && starts.back() != 0
                        ? twists.statistic->value({{cell}, {'\0'}, {{}}}, 0, 0)
                        : Rational());
  });
  const auto counts = solved(arcs, starts);
  if (!counts) return twists.statistic ? std::nullopt : std::optional(Answer{.count = Count::infinite()});
  for (const Arc& arc : arcs) gains[arc.to] += arc.weight * arc.gain * (*counts)[arc.from];
  const std::vector<Rational> sums = solved(arcs, gains).value();
  Rational count;
  Rational sum;
  for_each_cell(board.box, [&](Cell cell) {
    if (question.end.contains(cell, board.box))
      count += (*counts)[board.box.index(cell)], sum += sums[board.box.index(cell)];
  });
  const auto has_inverses = [&](const Arc& arc) {
    return count_in(question.arithmetic, arc.weight / 5040) && count_in(question.arithmetic, arc.gain);
  };
  if (!std::ranges::all_of(arcs, has_inverses) ||
      (twists.asked == Statistic::mean && (count == 0 || !count_in(question.arithmetic, 1 / count))))
    return {};
  const std::optional<Count> value =
      count_in(question.arithmetic, twists.asked == Statistic::none  ? count
                                    : twists.asked == Statistic::sum ? sum
                                                                     : Rational(sum / count));
  return value ? std::optional(Answer{.count = *value}) : std::nullopt;
}

}  // namespace wc::test
