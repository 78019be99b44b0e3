#include <map>
#include <set>

#include "arith/rings.hpp"
#include "model/store_count.hpp"
#include "plan/planner.hpp"
#include "support/any_board.hpp"

namespace wc::test {
namespace {

using Links = std::set<std::pair<Cell, Cell>>;

// Walks every closed route from every cell, and keeps one for each set of links.
class CycleFinder {
 public:
  explicit CycleFinder(const Question& question) : question_(question), board_(question.board) {
    for_each_cell(board_.box, [&](Cell cell) { open_ += int{board_.is_open(cell)}; });
    for_each_cell(board_.box, [&](Cell cell) {
      if (board_.is_open(cell)) visit(cell);
    });
  }

  /// Each from its first cell, in the direction that the manual gives.
  std::map<Links, Route> cycles;
  int64_t work_left = 40000;

 private:
  [[nodiscard]] std::set<Cell> targets(Cell from) const {
    std::set<Cell> found;
    for (const Move& move : question_.moves.as_written()) {
      if (move.guarded && !(board_.is_open(board_.after_step(from, {move.step.row, 0})) &&
                            board_.is_open(board_.after_step(from, {0, move.step.col}))))
        continue;
      for (Cell at = from, to;
           board_.is_open(to = board_.after_step(at, move.step)) && !board_.walls.stop(at, move.step, to);
           at = to) {
        found.insert(to);
        if (!move.ray) break;
      }
    }
    return found;
  }

  void visit(Cell cell) {  // NOLINT(misc-no-recursion)
    path_.push_back(cell);
    for (const Cell next : --work_left > 0 ? targets(cell) : std::set<Cell>()) {
      if (next == path_[0] && path_.size() >= 3) keep();
      if (next > path_[0] && std::ranges::count(path_, next) == 0 &&
          std::ssize(path_) < question_.rules.steps.value_or(kFar))
        visit(next);
    }
    path_.pop_back();
  }

  void keep() {
    const Rules& rules = question_.rules;
    if ((rules.hamiltonian && std::ssize(path_) != open_) ||
        (rules.steps && !rules.at_most && question_.task != Task::series_by_steps &&
         std::ssize(path_) != *rules.steps) ||
        std::ranges::any_of(rules.via, [&](Cell cell) { return std::ranges::count(path_, cell) == 0; }))
      return;
    Route route = path_;
    route.push_back(path_[0]);
    Links links;
    for (size_t i = 1; i < route.size(); ++i) links.insert(std::minmax(route[i - 1], route[i]));
    Route& known = cycles.try_emplace(links, route).first->second;
    known = std::min(known, route);
  }

  const Question& question_;
  const Board& board_;
  int64_t open_ = 0;
  Route path_;
};

Answer answer_from(const std::map<Links, Route>& cycles, const Question& question) {
  if (question.task == Task::count) return {.count = convert(cycles.size(), question.arithmetic)};
  std::vector<int64_t> counts(static_cast<size_t>(question.numbers()));
  for (const auto& [links, route] : cycles) {
    if (question.task == Task::series_by_steps) ++counts[links.size()];
    for (size_t i = 1; question.task == Task::traffic && i < route.size(); ++i)
      ++counts[question.window.index(route[i])];
  }
  Answer answer;
  answer.numbers = Numbers::zeros(question.arithmetic, counts.size());
  for (size_t i = 0; i < counts.size(); ++i)
    store_count(answer.numbers, i, convert(counts[i], question.arithmetic));
  return answer;
}

void check_routes(const std::map<Links, Route>& cycles, const Question& question, const std::string& method,
                  Random& random) {
  std::set<Route> expected;
  for (const auto& [links, route] : cycles) expected.insert(route);
  const std::vector<Route> listed = routes_of(question, {}, "backtracking");
  ASSERT_EQ(std::set(listed.begin(), listed.end()), expected);
  ASSERT_EQ(listed.size(), expected.size());
  if (listed.empty()) return;
  const int64_t rank = random.between(0, std::ssize(listed) - 1);
  ASSERT_EQ(routes_of(question, {.nth = rank}, method), std::vector<Route>(1, listed[rank])) << method;
  for (const Route& route : routes_of(question, {.sample = 3}, method))
    ASSERT_TRUE(expected.contains(route)) << method;
}

TEST(Cycles, EveryMethodAgreesWithBruteForce) {
  Random random(21);
  std::map<std::string, int> with_cycles;
  for (int trial = 0; trial < trials(500) && !HasFatalFailure(); ++trial) {
    Options options{.cycles = true};
    Board board = any_kind_of_board(random, 5, options);
    if (board.axes == 2 && !random.one_in(3))
      options.moves =
          random.pick({"four", "four", "four", "king", "hex", "knight", "0,1 1,0 -1,-1 0,-1", "right-down"});
    if (board.axes == 2 && options.moves != "queen" && random.one_in(6))
      options.moves = random.pick({"four", "right-down"}), board.wraps_cols = true,
      board.wraps_rows = random.one_in(2);
    if (const Cell cell = random.cell_in(board.box); cell.col > 0 && random.one_in(6))
      board.walls.listed.push_back({cell - Cell{0, 1}, cell});
    options.hamiltonian = random.one_in(5);
    while (random.one_in(5)) options.via.push_back(random.cell_in(board.box));
    const Verb verb = random.pick({Verb::count, Verb::count, Verb::atlas, Verb::series, Verb::routes});
    if (verb == Verb::series || random.one_in(3))
      (verb == Verb::series || random.one_in(2) ? options.steps : options.max_steps) = random.between(2, 12);
    if (verb != Verb::routes) random_arithmetic(random, options);
    const Question question = make_question(verb, board, options);
    const CycleFinder found(question);
    if (found.work_left <= 0) continue;
    SCOPED_TRACE(describe(question));
    Context context({.threads = 1, .eager = true});
    for (const Plan& plan : plan::candidates(question, context)) {
      const std::string method(plan.method->name);
      if (method == "strip-frontier" || plan.estimate.seconds() > 0.05) continue;
      with_cycles[method] += int{!found.cycles.empty()};
      if (verb == Verb::routes) {
        check_routes(found.cycles, question, method, random);
      } else {
        ASSERT_TRUE(engine_gives(method, question, answer_from(found.cycles, question)));
      }
    }
  }
  for (const char* method : {"ranked-frontier", "hashed-frontier", "backtracking"})
    EXPECT_GT(with_cycles[method], trials(500) / 50) << method;
}

TEST(Cycles, TheFrontiersAgreeOnLargerBoards) {
  Random random(22);
  for (int trial = 0; trial < trials(30); ++trial) {
    Options options{.moves = "four", .cycles = true};
    const Board board = random_board(random, random.between(5, 10), random.between(5, 10));
    if (random.one_in(3)) options.via = {random.cell_in(board.box)};
    random_arithmetic(random, options);
    const Question question = make_question(Verb::count, board, options);
    const Answer expected = answer_of(question, "ranked-frontier");
    ASSERT_TRUE(engine_gives("ranked-frontier", question, expected));
    Context context({.threads = 3, .eager = true});
    ASSERT_TRUE(same_answer(expected, plan::solve(question, context, "hashed-frontier")))
        << describe(question);
  }
}

}  // namespace
}  // namespace wc::test
