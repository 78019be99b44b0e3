#include "request/scenarios.hpp"

#include <cmath>

#include "base/workers.hpp"
#include "engines/shortest/router.hpp"
#include "engines/shortest/shortest.hpp"
#include "io/input.hpp"
#include "io/scenarios/scenario_reader.hpp"
#include "plan/planner.hpp"
#include "plan/shortlist.hpp"
#include "request/build_board.hpp"
#include "request/respond.hpp"

namespace wc::request {
namespace {

class ScenarioRun {
 public:
  ScenarioRun(const Request& request, Context& context) : context_(context) {
    BoardAndOptions built = build_board(request, context);
    board_ = std::move(built.board);
    options_ = std::move(built.options);
    load_stream(board_, context);
    if (options_.start.size() + options_.end.size() + options_.start_where.size() +
            options_.end_where.size() >
        0) {
      bad_input("--scenarios gives the ends; drop --from and --to");
    }
    if (!options_.by.empty())
      bad_input("--by is not built for --scenarios; ask for one pair of ends at a time");
    if (board_.axes != 2 || board_.unbounded)
      bad_input("--scenarios needs a map: a bounded board with two axes");
    scenarios_ = io::read_scenarios(*request.scenarios, board_.box, context);
    // Checks the options, even if there is no scenario.
    sample_ = scenarios_.list.empty() ? make_question(Verb::count, board_, options_) : question_for(0);
  }

  [[nodiscard]] const Question& sample() const { return sample_; }
  [[nodiscard]] int64_t size() const { return std::ssize(scenarios_.list); }

  std::vector<Answer> solve() {
    lease_ = context_.reserve(2.0 * sizeof(Answer) * static_cast<double>(size()), "the scenarios' answers");
    std::vector<Answer> answers(size());
    if (answers.empty()) return answers;
    const Plan plan = plan::choose(sample_, context_, options_.method);
    // The first scenario's ends may be side by side, so its estimate says little of the others.
    constexpr double kSecondsForACell = 1e-8;
    const double each = std::max(plan.estimate.seconds(), kSecondsForACell * board_.box.volume());
    const int workers = context_.threads_for(each * static_cast<double>(size()));
    // What depends on the ends, such as a limit on the moves, must not be in a system that all share.
    System system = plan::system_of(sample_, context_);
    const bool is_searchable = shortest::can_search(system) && !system.counter && !sample_.rules.own;
    const double states = board_.box.volume() * (is_searchable ? shortest::states_of_a_cell(system) : 1);
    system.reach = board_.box;
    const double routers_that_fit = context_.memory_cap() / (shortest::Router::kBytesForAState * states);
    const bool shares_search = is_searchable && !options_.verify &&
                               (options_.method.empty() || plan.method == &shortest::kSearchMethod) &&
                               sample_.window == board_.box && routers_that_fit >= 1;
    if (shares_search) {
      solve_on_one_graph(system, static_cast<int>(std::min<double>(workers, routers_that_fit)), answers);
    } else {
      solve_apart(context_.fits(workers * plan.estimate.bytes) ? workers : 1, answers);
    }
    if (options_.shortest) compare_lengths(answers);
    return answers;
  }

 private:
  [[nodiscard]] Question question_for(int64_t index) const {
    Options options = options_;
    options.start = {scenarios_.list[index].start};
    options.end = {scenarios_.list[index].end};
    return make_question(Verb::count, board_, options);
  }

  void finish_one() { context_.report(static_cast<double>(++finished_) / static_cast<double>(size())); }

  void solve_on_one_graph(const System& system, int workers, std::vector<Answer>& answers) {
    const auto board = FlatBoard::plain(system, board_.box, context_);
    const shortest::StateGraph graph(system, board, context_);
    std::vector<std::optional<shortest::Router>> routers(workers);
    parallel_for(context_, workers, size(), [&](int64_t index, int worker) {
      const io::Scenario& scenario = scenarios_.list[index];
      if (!routers[worker]) routers[worker].emplace(graph, context_);
      routers[worker]->search({.cells = {scenario.start}}, {.cells = {scenario.end}});
      answers[index] = routers[worker]->answer();
      answers[index].method = shortest::kSearchMethod.name;
      finish_one();
    });
  }

  // Each scenario is a question of its own, with its share of the threads and the memory.
  void solve_apart(int workers, std::vector<Answer>& answers) {
    workers = static_cast<int>(std::min<int64_t>(workers, size()));
    std::string first_hint;
    std::atomic_flag hinted;
    const auto keep_first = [&](std::string_view hint) {
      if (!hinted.test_and_set()) first_hint = hint;
    };
    const Control share{.threads = workers > 1 ? 1 : context_.control().threads,
                        .memory = context_.memory_cap() / workers,
                        .progress = [&](double /*done*/) { return context_.poll(), true; },
                        .warn = keep_first,
                        .simd = context_.simd(),
                        .memory_is_obtainable = true};
    parallel_for(context_, workers, size(), [&](int64_t index, int /*worker*/) {
      Context own(share);
      answers[index] = answer_to(question_for(index), options_, own);
      finish_one();
    });
    if (!first_hint.empty()) context_.warn(first_hint);
  }

  void compare_lengths(const std::vector<Answer>& answers) const {
    const bool as_in_file = sample_.moves.has_guards() && sample_.moves.size() == 8 &&
                            sample_.rules.only(kShortest | kStopAtEnd | kSimple);
    int64_t differing = 0;
    for (int64_t index = 0; index < size(); ++index) {
      const io::Scenario& scenario = scenarios_.list[index];
      const std::optional<Length> length = answers[index].length;
      // Some files give the length 0 to ends that have no route.
      if (length ? std::abs(length->value() - scenario.length) <= scenario.rounding : scenario.length <= 0)
        continue;
      ++differing;
      if (!as_in_file) continue;
      context_.warn(
          fmt::format("{}: the file gives the length {}, but {}",
                      io::spell_place(scenarios_.name, scenario.line), scenario.length,
                      length ? fmt::format("the shortest is {:.9g}", length->value()) : "there is no route"));
    }
    if (as_in_file || differing == 0) return;
    context_.warn(fmt::format(
        "{}: {} of {} lengths differ from the file's, which are for --moves octile with no other rule",
        scenarios_.name, differing, size()));
  }

  Context& context_;
  Board board_;
  Options options_;
  io::Scenarios scenarios_;
  Question sample_;
  Lease lease_;
  std::atomic<int64_t> finished_ = 0;
};

}  // namespace

std::vector<Answer> answer_scenarios(const Request& request, Context& context) {
  return ScenarioRun(request, context).solve();
}

void respond_to_scenarios(const Request& request, io::Output& output, Context& context) {
  ScenarioRun run(request, context);
  write_counts(run.solve(), run.sample(), request.format.value_or(io::format_of_path(request.output)), output,
               context);
}

}  // namespace wc::request
