// Rules together, modulo a prime, against loops that are each written for their one question.
#include "race.hpp"

namespace wc::bench {
namespace {

constexpr uint32_t kPrime = 1'000'000'007;
using Residues = std::vector<uint32_t>;

uint32_t plus(uint32_t a, uint32_t b) { return std::min(a + b, a + b - kPrime); }

// A board as a loop wants it: bytes, row by row, in a frame of zeros.
struct Framed {
  explicit Framed(int64_t cells_a_side, uint64_t closed_one_in = 8)
      : side(cells_a_side),
        board(noise_board(side, side, closed_one_in)),
        walls(width() * width()),
        costs(walls.size()) {
    std::mt19937_64 random(2);
    IntegerTable table{side, side, {}};
    for_each_cell(board.box, [&](Cell cell) {
      walls[at(cell.row, cell.col)] = board.is_open(cell) ? 0 : 1;
      table.values.push_back(costs[at(cell.row, cell.col)] = 1 + random() % 9);
    });
    board.costs = std::make_shared<const Costs>(std::move(table));
  }
  [[nodiscard]] int64_t width() const { return side + 2; }
  [[nodiscard]] int64_t at(int64_t row, int64_t col) const { return (row + 1) * width() + col + 1; }

  int64_t side;
  Board board;
  std::vector<uint8_t> walls;
  std::vector<uint8_t> costs;
};

// The compiler gets the processor's vectors here, as it would from -march=native.
#if defined(__x86_64__)
#define WITH_VECTORS [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define WITH_VECTORS
#endif

// Each cell has a list by breaks and sum.
WITH_VECTORS uint32_t loop_for_remainder(const Framed& town, int64_t modulus, int64_t breaks) {
  const int64_t size = (breaks + 1) * modulus;
  Residues row(town.width() * size);
  Residues sum(size);
  row[size] = 1;
  for (int64_t r = 0; r < town.side; ++r) {
    for (int64_t c = 0; c < town.side; ++c) {
      uint32_t* const cell = &row[(c + 1) * size];
      for (int64_t i = 0; i < size; ++i) sum[i] = plus(cell[i], cell[i - size]);
      const int64_t cost = town.costs[town.at(r, c)];
      const int64_t skipped = town.walls[town.at(r, c)] * modulus;
      std::fill_n(cell, skipped, 0);
      for (int64_t i = skipped; i < size; i += modulus)
        std::rotate_copy(&sum[i - skipped], &sum[i - skipped + modulus - cost], &sum[i - skipped] + modulus,
                         cell + i);
    }
  }
  uint32_t routes = 0;
  for (int64_t i = 0; i < size; i += modulus) routes = plus(routes, row[town.side * size + i]);
  return routes;
}

// One board of counts for each number of breaks.
WITH_VECTORS uint32_t loop_for_walks(const Framed& town, int64_t steps, int64_t breaks) {
  const int64_t width = town.width();
  const int64_t size = width * width;
  Residues counts((breaks + 1) * size);
  Residues later(counts.size());
  Residues fewer(width);
  counts[town.at(0, 0)] = 1;
  for (; steps > 0; --steps, counts.swap(later)) {
    for (int64_t r = 0; r < town.side; ++r) {
      std::ranges::fill(fewer, 0);
      const uint8_t* __restrict walls = &town.walls[town.at(r, 0)];
      for (int64_t first = town.at(r, 0); first < std::ssize(counts); first += size) {
        const uint32_t* __restrict in = &counts[first];
        uint32_t* __restrict out = &later[first];
        uint32_t* __restrict passed = fewer.data();
        for (int64_t c = 0, side = town.side; c < side; ++c) {
          const uint32_t sum = plus(plus(in[c - 1], in[c + 1]), plus(in[c - width], in[c + width]));
          const uint32_t wall = -uint32_t{walls[c]};
          out[c] = (passed[c] & wall) | (sum & ~wall);
          passed[c] = sum;
        }
      }
    }
  }
  uint32_t routes = 0;
  for (const uint32_t count : counts) routes = plus(routes, count);
  return routes;
}

// Dial's algorithm, counting as it goes.
uint32_t loop_for_cheapest(const Framed& town) {
  struct State {
    uint32_t cost = 0;
    uint32_t routes = 0;
  };
  std::vector<State> states(town.costs.size());
  std::array<std::vector<int32_t>, 10> due;
  const int64_t start = town.at(0, 0);
  const State& end = states[town.at(town.side - 1, town.side - 1)];
  states[start] = {town.costs[start], 1};
  due[town.costs[start]].push_back(static_cast<int32_t>(start));
  for (uint32_t cost = 1; end.cost == 0 || cost < end.cost; ++cost) {
    for (const int64_t from : due[cost % 10]) {
      for (const int64_t to : {from - town.width(), from - 1, from + 1, from + town.width()}) {
        if (town.costs[to] == 0) continue;
        State& state = states[to];
        if (state.cost == 0)
          due[(state.cost = cost + town.costs[to]) % 10].push_back(static_cast<int32_t>(to));
        if (state.cost == cost + town.costs[to]) state.routes = plus(state.routes, states[from].routes);
      }
    }
    due[cost % 10].clear();
  }
  return end.routes;
}

void remainder_and_breaks(benchmark::State& state) {
  const Framed town(2048);
  race(
      state, [&] { return loop_for_remainder(town, 50, 3); },
      [&] { return ask(Verb::count, town.board, {.total_mod = 50, .breaks = 3, .mod = kPrime}); });
}

void steps_and_breaks(benchmark::State& state) {
  const Framed town(512);
  const Options options{
      .moves = "four", .end = {waycount::Cells::any}, .steps = 3000, .breaks = 2, .mod = kPrime};
  race(
      state, [&] { return loop_for_walks(town, 3000, 2); },
      [&] { return ask(Verb::count, town.board, options); });
}

void cheapest_four_ways(benchmark::State& state) {
  const Framed town(4096, UINT64_MAX);
  race(
      state, [&] { return loop_for_cheapest(town); },
      [&] { return ask(Verb::count, town.board, {.moves = "four", .cheapest = true, .mod = kPrime}); });
}

BENCHMARK(remainder_and_breaks)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(steps_and_breaks)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(cheapest_four_ways)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
