// A band costs its open cells, not its bounding box.
#include "race.hpp"

namespace wc::bench {
namespace {

const Options kModular{.mod = 1'000'000'007, .method = "wavefront"};

Board band_board(int64_t width, int64_t length) {
  Board board = Board::open(length, length + width - 1);
  board.where = fmt::format("c >= r and c < r + {}", width);
  return board;
}

template <class Work>
double best_of_three(Work work) {
  return std::min({seconds_of(work), seconds_of(work), seconds_of(work)});
}

void band_against_full_board(benchmark::State& state) {
  constexpr int64_t kSide = 16'384;
  constexpr int64_t kLength = 1 << 17;
  const Board band = band_board(state.range(0), kLength);
  for ([[maybe_unused]] auto turn : state) {
    const double full = best_of_three([] { return ask(Verb::count, Board::open(kSide, kSide), kModular); });
    const double narrow = best_of_three([&] { return ask(Verb::count, band, kModular); });
    state.counters["full_s_per_cell"] = full / (kSide * kSide);
    state.counters["band_s_per_cell"] = narrow / static_cast<double>(kLength * state.range(0));
    state.counters["band_over_full"] = state.counters["band_s_per_cell"] / state.counters["full_s_per_cell"];
  }
}

// Both lengths run under one small cap, so the longer takes no more memory.
void band_ten_times_longer(benchmark::State& state) {
  const auto seconds_for = [&](int64_t length) {
    const Question question =
        make_question(Verb::count, band_board(state.range(0), length), {.mod = kModular.mod});
    return best_of_three([&] {
      Context context({.threads = 1, .memory = 256 << 10});
      return plan::solve(question, context);
    });
  };
  for ([[maybe_unused]] auto turn : state) {
    state.counters["short_s"] = seconds_for(state.range(1));
    state.counters["long_s"] = seconds_for(10 * state.range(1));
    state.counters["long_over_short"] = state.counters["long_s"] / state.counters["short_s"];
  }
}

BENCHMARK(band_against_full_board)->Arg(2000)->Iterations(1);
BENCHMARK(band_ten_times_longer)->Args({3, 1'000'000})->Args({2000, 100'000})->Iterations(1);

}  // namespace
}  // namespace wc::bench
