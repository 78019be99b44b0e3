// Walks of a given length, against the loops that a textbook would give.
#include <numeric>

#include "model/shapes.hpp"
#include "race.hpp"

namespace wc::bench {
namespace {

constexpr uint32_t kModulus = 1'000'000'007;

uint64_t textbook_walks(const BitGrid& grid, int64_t steps) {
  const int64_t width = grid.cols() + 2;
  std::vector<uint8_t> open((grid.rows() + 2) * width);
  for_each_cell(Box::of_size(grid.rows(), grid.cols()), [&](Cell cell) {
    open[(cell.row + 1) * width + cell.col + 1] = grid.is_open(cell.row, cell.col) ? 1 : 0;
  });
  std::vector<uint32_t> before(open.size());
  std::vector<uint32_t> after(open.size());
  before[width + 1] = open[width + 1];
  for (int64_t step = 0; step < steps; ++step) {
    for (int64_t i = width; i < (grid.rows() + 1) * width; ++i) {
      after[i] = open[i] != 0
                     ? (before[i - width] + before[i - 1] + before[i + 1] + before[i + width]) % kModulus
                     : 0;
    }
    before.swap(after);
  }
  return std::accumulate(before.begin(), before.end(), uint64_t{0}) % kModulus;
}

void walks(benchmark::State& state) {
  constexpr int64_t kSteps = 4000;
  const Board board = noise_board(512, 512);
  const Options options{
      .moves = "four", .end = {waycount::Cells::any}, .steps = kSteps, .mod = Integer(kModulus)};
  race(
      state, [&] { return textbook_walks(*board.drawn, kSteps); },
      [&] { return ask(Verb::count, board, options); });
}
BENCHMARK(walks)->Iterations(2)->Unit(benchmark::kMillisecond);

// It visits the cells that the stencil does: those of the right parity that the origin reaches in time,
// and that reach it again. The two parities share one array, and the numbers keep their storage.
std::vector<Integer> textbook_gessel(int64_t steps) {
  const int64_t width = steps / 2 + 3;
  std::vector<Integer> counts(width * width);
  const auto at = [&](int64_t row, int64_t col) { return counts[(row + 1) * width + col + 1].get_mpz_t(); };
  mpz_set_ui(at(0, 0), 1);
  std::vector<Integer> terms(steps + 1);
  terms[0] = 1;
  for (int64_t step = 1; step <= steps; ++step) {
    const int64_t radius = std::min(step, steps - step);
    for (int64_t row = step % 2; row <= radius; row += 2) {
      for (int64_t col = 0; 2 * col <= radius + row; ++col) {
        mpz_add(at(row, col), at(row - 1, col), at(row + 1, col));
        mpz_add(at(row, col), at(row, col), at(row - 1, col - 1));
        mpz_add(at(row, col), at(row, col), at(row + 1, col + 1));
      }
    }
    if (step % 2 == 0) terms[step] = Integer(at(0, 0));
  }
  return terms;
}

// OEIS A135404. The argument is the number of steps, which is twice the number of terms.
void gessel(benchmark::State& state) {
  const int64_t steps = state.range(0);
  Board board = unbounded_board(2);
  board.where = "r >= 0 and c >= 0";
  const Options options{.moves = "1,0 -1,0 1,1 -1,-1", .end = {Cell{}}, .steps = steps};
  // The baseline takes minutes, so the answers are compared after the one timed run.
  std::vector<Integer> expected;
  Answer got;
  auto baseline = [&] { return (expected = textbook_gessel(steps)).size(); };
  auto ours = [&] { return (got = ask(Verb::series, board, options)).numbers.size(); };
  for ([[maybe_unused]] auto turn : state) {
    state.counters["baseline_s"] = seconds_of(baseline);
    state.counters["waycount_s"] = seconds_of(ours);
  }
  state.counters["ratio"] = state.counters["baseline_s"] / state.counters["waycount_s"];
  if (expected != std::get<std::vector<Integer>>(got.numbers.values))
    state.SkipWithError("the answers differ");
}
BENCHMARK(gessel)->Arg(600)->Arg(2000)->Iterations(1)->Unit(benchmark::kMillisecond);

// The ratio is how many times longer 10^18 steps take than 2,000. Starting the program is not included.
void huge_length_slowdown(benchmark::State& state, const char* moves, const Integer& modulus) {
  const Board board = noise_board(30, 30);
  const auto count = [&](int64_t steps, const char* method) {
    return ask(Verb::count, board, {.moves = moves, .steps = steps, .mod = modulus, .method = method}).count;
  };
  race(
      state, [&] { return count(kFar, ""); }, [&] { return count(2000, ""); },
      [&](const Count& /*huge*/, const Count& got) {
        return got.integer() == count(2000, "recurrence").integer();
      });
}
BENCHMARK_CAPTURE(huge_length_slowdown, four, "four", kModulus)->Iterations(5);
BENCHMARK_CAPTURE(huge_length_slowdown, king, "king", kModulus)->Iterations(5);
BENCHMARK_CAPTURE(huge_length_slowdown, king_mod_1e8, "king", 100'000'000)->Iterations(2);
BENCHMARK_CAPTURE(huge_length_slowdown, king_mod_2_64, "king", Integer(1) << 64)->Iterations(2);

}  // namespace
}  // namespace wc::bench
