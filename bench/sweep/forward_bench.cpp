// The sweeps beside the loops that a user would write: a constant modulus, a board of bits, no waste.
#include <vector>

#include "race.hpp"

namespace wc::bench {
namespace {

constexpr uint32_t kMod = 1'000'000'007;
constexpr uint64_t kWideMod = (uint64_t{1} << 61) - 1;

// A modulus of 0 stands for none.
template <class T, uint64_t kModulus>
T textbook_right_down(const BitGrid& grid) {
  std::vector<T> row(grid.cols());
  row[0] = 1;
  for (int64_t r = 0; r < grid.rows(); ++r) {
    for (int64_t c = 0; c < grid.cols(); ++c) {
      if (!grid.is_open(r, c)) {
        row[c] = 0;
      } else if (c > 0) {
        row[c] += row[c - 1];
        if constexpr (kModulus != 0) row[c] %= static_cast<T>(kModulus);
      }
    }
  }
  return row.back();
}

template <class T>
T textbook_delannoy(const BitGrid& grid) {
  std::vector<T> row(grid.cols() + 1);
  std::vector<T> above(row);
  for (int64_t r = 0; r < grid.rows(); ++r) {
    row.swap(above);
    for (int64_t c = 1; c <= grid.cols(); ++c) {
      if (!grid.is_open(r, c - 1) || (r == 0 && c == 1)) {
        row[c] = grid.is_open(r, c - 1) ? 1 : 0;
      } else if constexpr (std::is_same_v<T, Integer>) {
        row[c] = row[c - 1] + above[c];
        row[c] += above[c - 1];
      } else {
        row[c] = (row[c - 1] + above[c] + above[c - 1]) % kMod;
      }
    }
  }
  return row.back();
}

// With running sums, so O(1) a cell.
uint32_t textbook_queen(const BitGrid& grid) {
  std::vector<uint32_t> down(grid.cols());
  std::vector<uint32_t> diagonal(grid.rows() + grid.cols());
  uint32_t count = 0;
  for (int64_t r = 0; r < grid.rows(); ++r) {
    uint32_t across = 0;
    for (int64_t c = 0; c < grid.cols(); ++c) {
      uint32_t& slant = diagonal[c - r + grid.rows()];
      if (!grid.is_open(r, c)) {
        count = across = down[c] = slant = 0;
        continue;
      }
      count = r == 0 && c == 0 ? 1 : (across + down[c] + slant) % kMod;
      across = (across + count) % kMod;
      down[c] = (down[c] + count) % kMod;
      slant = (slant + count) % kMod;
    }
  }
  return count;
}

uint32_t textbook_knight(const BitGrid& grid) {
  std::vector<uint32_t> row(grid.cols());
  std::vector<uint32_t> above(row);
  std::vector<uint32_t> two_above(row);
  for (int64_t r = 0; r < grid.rows(); ++r) {
    two_above.swap(above);
    above.swap(row);
    for (int64_t c = 0; c < grid.cols(); ++c) {
      uint32_t sum = r == 0 && c == 0 ? 1 : 0;
      if (c >= 2) sum += above[c - 2];
      if (c >= 1) sum += two_above[c - 1];
      row[c] = grid.is_open(r, c) ? sum % kMod : 0;
    }
  }
  return row.back();
}

std::vector<uint32_t> textbook_knight_atlas(const BitGrid& grid) {
  const int64_t cols = grid.cols();
  std::vector<uint32_t> atlas(grid.rows() * cols);
  for (int64_t r = 0; r < grid.rows(); ++r) {
    for (int64_t c = 0; c < cols; ++c) {
      uint32_t sum = r == 0 && c == 0 ? 1 : 0;
      if (r >= 1 && c >= 2) sum += atlas[(r - 1) * cols + c - 2];
      if (r >= 2 && c >= 1) sum += atlas[(r - 2) * cols + c - 1];
      atlas[r * cols + c] = grid.is_open(r, c) ? sum % kMod : 0;
    }
  }
  return atlas;
}

template <class Textbook>
void race_count(benchmark::State& state, Textbook textbook, const Options& options,
                Simd simd = default_simd()) {
  const Board board = noise_board(state.range(0), state.range(0));
  race(
      state, [&] { return textbook(*board.drawn); }, [&] { return ask(Verb::count, board, options, simd); });
}

void right_down(benchmark::State& state) {
  race_count(state, textbook_right_down<uint32_t, kMod>, {.mod = kMod});
}

void right_down_avx2(benchmark::State& state) {
  if (supported_simd().back() < Simd::avx2) return state.SkipWithError("this processor has no AVX2");
  race_count(state, textbook_right_down<uint32_t, kMod>, {.mod = kMod}, Simd::avx2);
}

void right_down_61_bits(benchmark::State& state) {
  race_count(state, textbook_right_down<uint64_t, kWideMod>, {.mod = kWideMod});
}

void right_down_two_threads(benchmark::State& state) {
  race_count(state, textbook_right_down<uint32_t, kMod>, {.mod = kMod, .threads = 2});
}

void right_down_exact(benchmark::State& state) { race_count(state, textbook_right_down<Integer, 0>, {}); }

void forward_knight(benchmark::State& state) {
  race_count(state, textbook_knight, {.moves = "forward-knight", .mod = kMod});
}

void delannoy(benchmark::State& state) {
  race_count(state, textbook_delannoy<uint32_t>, {.moves = "delannoy", .mod = kMod});
}

void delannoy_exact(benchmark::State& state) {
  race_count(state, textbook_delannoy<Integer>, {.moves = "delannoy"});
}

void forward_queen(benchmark::State& state) {
  race_count(state, textbook_queen, {.moves = "forward-queen", .mod = kMod});
}

void knight_atlas(benchmark::State& state) {
  const Board board = noise_board(state.range(0), state.range(0));
  const Options options{.moves = "forward-knight", .mod = kMod};
  race(
      state, [&] { return textbook_knight_atlas(*board.drawn); },
      [&] { return ask(Verb::atlas, board, options); },
      [](const std::vector<uint32_t>& expected, const Answer& got) {
        return std::ranges::equal(expected, std::get<Buffer<uint32_t>>(got.numbers.values));
      });
}

BENCHMARK(right_down)->Arg(8192)->Iterations(3);
BENCHMARK(right_down_avx2)->Arg(8192)->Iterations(3);
BENCHMARK(right_down_61_bits)->Arg(8192)->Iterations(3);
BENCHMARK(right_down_two_threads)->Arg(16384)->Iterations(3);
BENCHMARK(right_down_exact)->Arg(8192)->Iterations(2);
// A side whose last cell the knight can reach.
BENCHMARK(forward_knight)->Arg(8194)->Iterations(3);
BENCHMARK(delannoy)->Arg(8192)->Iterations(3);
BENCHMARK(delannoy_exact)->Arg(4096)->Iterations(3);
BENCHMARK(forward_queen)->Arg(8192)->Iterations(3);
BENCHMARK(knight_atlas)->Arg(150)->Iterations(20000);
BENCHMARK(knight_atlas)->Arg(8192)->Iterations(3);

}  // namespace
}  // namespace wc::bench
