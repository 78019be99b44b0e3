// The C++ time that bench/peers/python_peers.py holds a call from Python against.
#include "race.hpp"

namespace wc::bench {
namespace {

void count_a_packed_board(benchmark::State& state) {
  const Board board = noise_board(8192, 8192);
  const auto count = [&] { return ask(Verb::count, board, {.mod = 1'000'000'007}); };
  double best = INFINITY;
  for ([[maybe_unused]] auto turn : state) best = std::min(best, seconds_of(count));
  state.counters["waycount_s"] = best;
}
BENCHMARK(count_a_packed_board)->Iterations(15)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
