#include "support/questions.hpp"

#include <cmath>
#include <cstdlib>

#include "base/words.hpp"
#include "model/condition.hpp"
#include "plan/engines.hpp"
#include "plan/shortlist.hpp"
#include "rules/rule.hpp"

namespace wc::test {

int trials(int usual) {
  const char* effort = std::getenv("WAYCOUNT_TEST_EFFORT");
  return effort == nullptr ? usual : static_cast<int>(std::ceil(usual * std::strtod(effort, nullptr)));
}

Board board_of(const std::vector<std::string>& rows) {
  BitGrid grid(static_cast<int64_t>(rows.size()), rows.empty() ? 0 : static_cast<int64_t>(rows[0].size()));
  Marks marks;
  for_each_cell(Box::of_size(grid.rows(), grid.cols()), [&](Cell cell) {
    const char symbol = rows[cell.row][cell.col];
    grid.set_open(cell.row, cell.col, symbol != '#');
    if (symbol == 'S') marks.starts.push_back(cell);
    if (symbol == 'E') marks.ends.push_back(cell);
  });
  return Board::from_drawing(std::move(grid), marks);
}

std::shared_ptr<const Region> parse_region(std::string_view text, int axes, int64_t first_index) {
  const expr::Scope scope{.may_read = expr::kCell, .axes = axes, .first_index = first_index};
  return std::make_shared<const Region>(region_of(parse_list("--where", text, scope), {}));
}

Board random_board(Random& random, int64_t rows, int64_t cols) {
  Board board = Board::open(rows, cols);
  if (!random.one_in(4)) {
    const int64_t rarity = random.pick({3, 8, 8, 30});
    BitGrid grid(rows, cols);
    for_each_cell(board.box, [&](Cell cell) {
      const bool corner = cell == board.box.lo || cell == board.box.hi;
      grid.set_open(cell.row, cell.col, !random.one_in(corner ? 30 : rarity));
    });
    board = Board::from_drawing(std::move(grid));
  }
  while (random.one_in(4)) board.closed.push_back(random.cell_in(board.box));
  return board;
}

std::string random_moves(Random& random) {
  if (random.one_in(2)) {
    return random.pick({"right-down", "forward-knight", "delannoy", "forward-rook", "forward-queen", "four",
                        "king", "octile", "knight", "rook", "bishop", "queen"});
  }
  std::string text;
  std::vector<Cell> directions;
  for (int64_t left = random.between(1, 4); left > 0; --left) {
    const Cell step{random.between(random.one_in(2) ? 0 : -2, 2),
                    random.between(random.one_in(2) ? 0 : -2, 2)};
    if (std::ranges::count(directions, direction_of(step)) != 0) continue;
    directions.push_back(direction_of(step));
    const bool ray = step != Cell{} && random.one_in(5);
    text += spell(Move{step, ray, false, random.one_in(5) ? random.pick({2U, 3U}) : 1}, 2) + " ";
  }
  return text;
}

void random_ends(Random& random, const Board& board, Options& options) {
  using waycount::Cells;
  options.start.clear();
  options.end.clear();
  while (random.one_in(2)) options.start.emplace_back(random.cell_in(board.box));
  while (random.one_in(2)) options.end.emplace_back(random.cell_in(board.box));
  if (random.one_in(10)) options.start.emplace_back(Cells::any);
  while (random.one_in(5))
    options.end.emplace_back(random.pick({Cells::any, Cells::last_row, Cells::last_col}));
  options.stop_at_end = random.one_in(5);
}

Integer random_modulus(Random& random) {
  if (random.one_in(3)) return random.pick({1, 2, 7, 100'000'000, 998'244'353, 1'000'000'007});
  const Integer edge = Integer(1) << random.pick({30, 31, 32, 62, 63, 64});
  return std::min<Integer>(edge + random.pick({-59, -1, 0, 1, 11}), Integer(1) << 64);
}

void random_arithmetic(Random& random, Options& options) {
  const int64_t kind = random.between(0, 5);
  options.approx = kind == 0;
  options.mod = kind > 2 ? std::optional(random_modulus(random)) : std::nullopt;
}

std::string describe(const Question& question) {
  const Board& board = question.board;
  std::string text =
      fmt::format("task {}, box to {}, moves", static_cast<int>(question.task), board.name(board.box.hi));
  for (const Move& move : question.moves) text += " " + spell(move, board.axes);
  for (const auto& [name, ends] : {std::pair("from", question.start), std::pair("to", question.end)}) {
    text += fmt::format(", {}{}{}{}", name, ends.any ? " any" : "", ends.last_row ? " last-row" : "",
                        ends.last_col ? " last-col" : "");
    for (const Cell cell : ends.cells) text += " " + board.name(cell);
  }
  text += fmt::format(", arithmetic {} mod {}, ", static_cast<int>(question.arithmetic.kind),
                      question.arithmetic.modulus.integer().get_str());
  text += joined(describe_rules(question).phrases, "; ") + '\n';
  if (board.stream || board.box.volume() > 2000) return text;
  for_each_cell(board.box, [&](Cell cell) {
    text += board.is_open(cell) ? '.' : board.on_board(cell) ? '#' : ' ';
    if (board.costs) text += fmt::format("{} ", board.cost(cell));
    if (cell.col == board.box.hi.col && cell.z == board.box.hi.z) text += '\n';
  });
  return text;
}

System system_of(const Question& question) {
  Context context({.threads = 1});
  return plan::system_of(question, context);
}

Answer answer_of(const Question& question, std::string_view method) {
  Context context({.threads = 1});
  return plan::solve(question, context, method);
}

std::string count_of(const Board& board, const Options& options) {
  return answer_of(make_question(Verb::count, board, options), options.method).count.to_string();
}

bool applies(std::string_view method, const Question& question) {
  Context context({.threads = 1, .eager = true});
  return plan::best_plan(question, {plan::methods_named(method)}, context).has_value();
}

// The routes are read with another Context than the one that found them, as Python does.
std::vector<Route> routes_of(Question question, const Selection& selection, std::string_view method,
                             bool eager) {
  question.selection = selection;
  const auto source = [&] {
    Context context({.threads = 1, .eager = eager});
    return plan::solve(Question(question), context, method).routes;
  }();
  Context context;
  std::vector<Route> routes;
  for (Route route; source->next(route, context);) routes.push_back(route);
  return routes;
}

testing::AssertionResult same_answer(const Answer& expected, const Answer& got) {
  const auto how = plan::difference(expected, got);
  return how ? testing::AssertionFailure() << "expected against got: " << *how : testing::AssertionSuccess();
}

testing::AssertionResult engine_gives(std::string_view method, const Question& question,
                                      const Answer& expected) {
  for (const Simd simd : supported_simd()) {
    for (const int threads : {1, 3}) {
      Context context({.threads = threads, .memory = 2e9, .simd = simd, .eager = threads > 1});
      if (auto same = same_answer(expected, plan::solve(question, context, method)); !same) {
        return same << "\n"
                    << method << " on " << name_of(simd) << " with " << threads
                    << " threads: " << describe(question);
      }
    }
  }
  return testing::AssertionSuccess();
}

std::string error_of(Error::Kind kind, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.kind() == kind) return error.what();
    ADD_FAILURE() << "an error of another kind: " << error.what();
    return "(an error of another kind)";
  }
  return "(nothing was thrown)";
}

}  // namespace wc::test
