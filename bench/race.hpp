// Times waycount beside a baseline in one benchmark, and reports the ratio.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

#include "plan/planner.hpp"

namespace wc::bench {

/// One cell in a few is closed, except near the first and the last corner.
inline Board noise_board(int64_t rows, int64_t cols, uint64_t closed_one_in = 8) {
  std::mt19937_64 random(1);
  BitGrid grid(rows, cols);
  const int64_t clear = std::min<int64_t>(32, std::min(rows, cols) / 16 + 1);
  for (int64_t r = 0; r < rows; ++r) {
    for (int64_t c = 0; c < cols; ++c) {
      const bool corner = std::max(r, c) < clear || std::max(rows - r, cols - c) <= clear;
      grid.set_open(r, c, corner || random() % closed_one_in != 0);
    }
  }
  return Board::from_drawing(std::move(grid));
}

/// The whole call that a user pays for: checking the options, planning and counting. One thread unless
/// the options say otherwise.
inline Answer ask(Verb verb, const Board& board, const Options& options, Simd simd = default_simd()) {
  Context context({.threads = static_cast<int>(options.threads.value_or(1)), .simd = simd});
  return plan::solve(make_question(verb, board, options), context, options.method);
}

template <class Work>
double seconds_of(Work& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  benchmark::DoNotOptimize(result);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Fails unless `agree(baseline(), ours())`. The counter `ratio` is the baseline's best time over ours.
template <class Baseline, class Ours, class Agree>
void race(benchmark::State& state, Baseline baseline, Ours ours, Agree agree) {
  if (!agree(baseline(), ours())) return state.SkipWithError("the answers differ");
  double theirs = INFINITY;
  double mine = INFINITY;
  for ([[maybe_unused]] auto turn : state) {
    theirs = std::min(theirs, seconds_of(baseline));
    mine = std::min(mine, seconds_of(ours));
  }
  state.counters["baseline_s"] = theirs;
  state.counters["waycount_s"] = mine;
  state.counters["ratio"] = theirs / mine;
}

/// For a baseline that returns an Integer or a word, and a call that returns an Answer with a count.
template <class Baseline, class Ours>
void race(benchmark::State& state, Baseline baseline, Ours ours) {
  race(state, baseline, ours,
       [](const auto& expected, const Answer& got) { return got.count.integer() == expected; });
}

}  // namespace wc::bench
