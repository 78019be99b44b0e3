// The planner's choice beside every forced method, and its memory estimate beside the measured peak, over
// the neighbours of the headline questions.
#include <malloc.h>

#include <fstream>

#include "race.hpp"

namespace wc::bench {
namespace {

using waycount::Cells;
using waycount::Of;

// A method that is estimated at this many times the choice is not tried.
constexpr double kHopeless = 30;
// Stacks and first-touched code are not the engines' to estimate.
constexpr double kUnchargedBytes = 512 << 10;

struct Shape {
  std::string_view name;
  int64_t rows = 0;
  int64_t cols = 0;
  int64_t closed_one_in = 8;
  /// Without an open edge, the walls of a long thin board soon block every route.
  bool open_edges = false;
};

struct Variant {
  std::string_view name;
  Verb verb = Verb::count;
  Options options;
  /// Divides the long sides, for the questions that cost more a cell.
  int64_t shrink = 1;
};

double status_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && !(word == key && status >> kilobytes);) {
  }
  return 1024 * kilobytes;
}

struct Cost {
  double seconds = INFINITY;
  double bytes = 0;
};

Cost cost_of(const Question& question, std::string_view method, double timeout) {
  Cost cost;
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  const double before = status_bytes("VmRSS:");
  const auto solve = [&] {
    Context context({.threads = 1, .timeout = timeout});
    return plan::solve(question, context, method);
  };
  try {
    cost.seconds = seconds_of(solve);
    cost.bytes = status_bytes("VmHWM:") - before;
    for (int again = 0; again < 2; ++again) cost.seconds = std::min(cost.seconds, seconds_of(solve));
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
  }
  return cost;
}

Board with_open_edges(const Board& board) {
  BitGrid grid = *board.drawn;
  for (int64_t r = 0; r < grid.rows(); ++r) grid.set_open(r, 0, true);
  for (int64_t c = 0; c < grid.cols(); ++c) grid.set_open(0, c, true);
  return Board::from_drawing(std::move(grid));
}

void compare_methods(benchmark::State& state, const Shape& shape, const Variant& variant) {
  const int64_t longest = std::max(shape.rows, shape.cols);
  const int64_t shrink = shape.rows == shape.cols ? variant.shrink : variant.shrink * variant.shrink;
  const auto side = [&](int64_t full) { return full == longest && full > 1000 ? full / shrink : full; };
  const Board noise = noise_board(side(shape.rows), side(shape.cols), shape.closed_one_in);
  const Board board = shape.open_edges ? with_open_edges(noise) : noise;
  const Question question = make_question(variant.verb, board, variant.options);
  Context context({.threads = 1});
  const Plan chosen = plan::choose(question, context);
  for ([[maybe_unused]] auto turn : state) {
    const Cost own = cost_of(question, chosen.method->name, 20);
    std::pair best(own.seconds, chosen.method->name);
    for (const Plan& rival : plan::candidates(question, context)) {
      if (rival.method == chosen.method || rival.estimate.seconds() > kHopeless * chosen.estimate.seconds())
        continue;
      best = std::min(
          best, {cost_of(question, rival.method->name, own.seconds + 1e-3).seconds, rival.method->name});
    }
    state.SetLabel(fmt::format("chose {}, best {}", chosen.method->name, best.second));
    state.counters["s_per_cell"] = own.seconds / board.box.volume();
    state.counters["over_best"] = own.seconds / best.first;
    state.counters["peak_over_estimate"] = std::max(own.bytes - kUnchargedBytes, 0.0) / chosen.estimate.bytes;
  }
}

bool register_sweep() {
  const Integer prime = 1'000'000'007;
  const std::vector<waycount::End> several{Cell{0, 0}, Cell{0, 3}, Cell{2, 1}};
  const std::vector<Variant> variants{
      {"31_bits", Verb::count, {.mod = prime}},
      {"32_bits", Verb::count, {.mod = Integer(4'294'967'291)}},
      {"64_bits", Verb::count, {.mod = Integer(UINT64_MAX - 58)}},
      {"exact", Verb::count, {}, 4},
      {"approx", Verb::count, {.approx = true}, 2},
      {"several_starts", Verb::count, {.start = several, .end = {Cells::last_row}, .mod = prime}},
      {"any_to_any", Verb::count, {.start = {Cells::any}, .end = {Cells::any}, .mod = prime}},
      {"stop_at_end", Verb::count, {.end = {Cells::last_row}, .stop_at_end = true, .mod = prime}, 2},
      {"arrivals", Verb::atlas, {.mod = prime}, 2},
      {"departures", Verb::atlas, {.of = Of::departures, .mod = prime}, 2},
      {"traffic", Verb::atlas, {.of = Of::traffic, .mod = prime}, 2},
      {"traffic_approx", Verb::atlas, {.of = Of::traffic, .approx = true}, 4},
      {"arrivals_exact", Verb::atlas, {}, 16},
      {"knight", Verb::count, {.moves = "forward-knight 1,1", .end = {Cells::last_row}, .mod = prime}},
      {"knight_traffic", Verb::atlas, {.moves = "forward-knight 1,1", .of = Of::traffic, .mod = prime}, 2},
      {"queen_64_bits", Verb::count, {.moves = "forward-queen", .mod = Integer(UINT64_MAX - 58)}},
      {"delannoy_exact", Verb::count, {.moves = "delannoy"}, 8},
      {"breaks", Verb::count, {.breaks = 3, .mod = prime}, 2},
      {"turns", Verb::count, {.end = {Cells::any}, .max_turns = 30, .mod = prime}, 4},
      {"turns_and_breaks_exact", Verb::count, {.breaks = 2, .max_turns = 8}, 16},
      {"breaks_departures", Verb::atlas, {.breaks = 2, .of = Of::departures, .mod = prime}, 4},
      {"mixed_signs", Verb::count, {.moves = "0,1 1,-1 -1,2", .end = {Cells::last_col}, .mod = prime}, 2},
  };
  for (const Shape& shape :
       {Shape{"square", 4096, 4096}, Shape{"tall", 1 << 18, 16, 8, true}, Shape{"wide", 16, 1 << 18, 8, true},
        Shape{"wide_and_blocked", 16, 1 << 18}, Shape{"tiny", 12, 12}, Shape{"half_closed", 4096, 4096, 2}}) {
    for (const Variant& variant : variants) {
      benchmark::RegisterBenchmark(fmt::format("{}/{}", shape.name, variant.name).c_str(), compare_methods,
                                   shape, variant)
          ->Iterations(1);
    }
  }
  return true;
}

const bool kRegistered = register_sweep();

}  // namespace
}  // namespace wc::bench
