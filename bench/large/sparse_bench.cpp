// The sparse engine against the textbook O(k^2) solution, with factorial tables and a constant modulus.
#include <cmath>

#include "race.hpp"

namespace wc::bench {
namespace {

constexpr uint64_t kContestPrime = 1'000'000'007;

uint64_t textbook_sparse(int side, const std::vector<Cell>& closed) {
  std::vector<uint32_t> factorial(2 * side, 1);
  for (uint64_t n = 1; n < factorial.size(); ++n) factorial[n] = factorial[n - 1] * n % kContestPrime;
  std::vector<uint32_t> inverse(side, 1);
  uint64_t base = factorial[side - 1];
  for (uint64_t power = kContestPrime - 2; power > 0; power /= 2, base = base * base % kContestPrime) {
    if (power % 2 == 1) inverse.back() = inverse.back() * base % kContestPrime;
  }
  for (uint64_t n = side - 1; n > 0; --n) inverse[n - 1] = inverse[n] * n % kContestPrime;
  const auto routes = [&](int rows, int cols) {
    return uint64_t{factorial[rows + cols]} * inverse[rows] % kContestPrime * inverse[cols] % kContestPrime;
  };
  std::vector<std::pair<int, int>> cells{{side - 1, side - 1}};
  for (const Cell cell : closed) cells.emplace_back(cell.row, cell.col);
  std::sort(cells.begin(), cells.end());
  std::vector<uint64_t> first_at(cells.size());
  for (size_t j = 0; j < cells.size(); ++j) {
    const auto [row, col] = cells[j];
    uint64_t blocked = 0;
    for (size_t i = 0; i < j; ++i) {
      if (cells[i].second <= col)
        blocked += first_at[i] * routes(row - cells[i].first, col - cells[i].second) % kContestPrime;
    }
    first_at[j] = (routes(row, col) + kContestPrime - blocked % kContestPrime) % kContestPrime;
  }
  return first_at.back();
}

void race_sparse(benchmark::State& state, int side, const std::vector<Cell>& closed) {
  Board board = Board::open(side, side);
  board.closed = closed;
  state.counters["closed"] = static_cast<double>(closed.size());
  race(
      state, [&] { return textbook_sparse(side, closed); },
      [&] { return ask(Verb::count, board, {.mod = kContestPrime}); });
}

// The limits of AtCoder's Educational DP Contest, task Y.
void sparse_scattered(benchmark::State& state) {
  constexpr int kSide = 100'000;
  std::mt19937_64 random(1);
  std::vector<Cell> closed(3000);
  for (Cell& cell : closed)
    cell = {static_cast<int64_t>(random() % kSide), static_cast<int64_t>(random() % kSide)};
  race_sparse(state, kSide, closed);
}
BENCHMARK(sparse_scattered)->Iterations(10)->Unit(benchmark::kMillisecond);

// Project Euler 408: a cell is closed if its row, its column and their sum are positive squares.
void sparse_squares(benchmark::State& state) {
  constexpr int kLast = 10'000'000;
  std::vector<Cell> closed;
  for (int64_t a = 1; a * a <= kLast; ++a) {
    for (int64_t b = 1; b * b <= kLast; ++b) {
      const int64_t root = std::llround(std::sqrt(a * a + b * b));
      if (root * root == a * a + b * b) closed.push_back({a * a, b * b});
    }
  }
  race_sparse(state, kLast + 1, closed);
}
BENCHMARK(sparse_squares)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
