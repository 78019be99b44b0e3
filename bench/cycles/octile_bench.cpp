// Exact counts of shortest octile routes between random cells, against Dijkstra's algorithm with GMP.
#include <numbers>
#include <queue>

#include "race.hpp"
#include "request/respond.hpp"

namespace wc::bench {
namespace {

Integer textbook_octile(const BitGrid& grid, Cell start, Cell end) {
  constexpr double kTie = 1e-7;
  const Box box = Box::of_size(grid.rows(), grid.cols());
  const auto open = [&](int64_t row, int64_t col) {
    return row >= 0 && row < grid.rows() && col >= 0 && col < grid.cols() && grid.is_open(row, col);
  };
  std::vector<double> distances(box.cells(), INFINITY);
  std::vector<Integer> counts(box.cells());
  std::priority_queue<std::pair<double, int64_t>> queue;
  const int64_t goal = box.index(end);
  distances[box.index(start)] = 0;
  counts[box.index(start)] = 1;
  queue.emplace(0, box.index(start));
  while (!queue.empty() && queue.top().second != goal) {
    const auto [negated, from] = queue.top();
    queue.pop();
    if (-negated > distances[from]) continue;
    const int64_t row = from / grid.cols();
    const int64_t col = from % grid.cols();
    for (int64_t r = row - 1; r <= row + 1; ++r) {
      for (int64_t c = col - 1; c <= col + 1; ++c) {
        if (!open(r, c) || !open(r, col) || !open(row, c)) continue;
        const int64_t to = r * grid.cols() + c;
        const double distance = distances[from] + (r != row && c != col ? std::numbers::sqrt2 : 1);
        if (distance < distances[to] - kTie) {
          distances[to] = distance;
          counts[to] = counts[from];
          queue.emplace(-distance, to);
        } else if (distance < distances[to] + kTie) {
          counts[to] += counts[from];
        }
      }
    }
  }
  return counts[goal];
}

void octile(benchmark::State& state) {
  constexpr int kQueries = 100;
  const Board board = noise_board(512, 512);
  std::mt19937_64 random(1);
  std::vector<std::pair<Cell, Cell>> queries;
  std::string file = "version 1\n";
  while (queries.size() < kQueries) {
    const Cell start = board.box.cell_at(static_cast<int64_t>(random() % board.box.cells()));
    const Cell end = board.box.cell_at(static_cast<int64_t>(random() % board.box.cells()));
    if (!board.is_open(start) || !board.is_open(end)) continue;
    queries.emplace_back(start, end);
    file += fmt::format("0 noise.map 512 512 {} {} {} {} 0\n", start.col, start.row, end.col, end.row);
  }
  request::Request request;
  request.board.ready_drawing = board;
  request.options = {.moves = "octile", .shortest = true};
  request.scenarios = {"the queries", file};
  const auto baseline = [&] {
    std::string lines;
    for (const auto& [start, end] : queries)
      lines += textbook_octile(*board.drawn, start, end).get_str() + "\n";
    return lines;
  };
  const auto ours = [&] {
    Context context({.threads = 1});
    io::Output output;
    request::respond(request, output, context);
    return output.text();
  };
  race(state, baseline, ours, std::equal_to<>());
}
BENCHMARK(octile)->Iterations(2)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
