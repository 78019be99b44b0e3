#include "arith/rings.hpp"
#include "engines/align/methods.hpp"
#include "engines/align/trace.hpp"
#include "model/move_parser.hpp"
#include "passes/network_routes.hpp"

namespace wc::align {
namespace {

template <class Ring>
Answer count_traced(const Problem& problem, Ring ring, Context& context) {
  using Value = typename Ring::Value;
  const Value zero{};
  Value total{};
  // The alignments up to each node of three diagonals. Clearing a count keeps its memory.
  std::array<std::vector<Value>, 3> counts{std::vector<Value>(1, ring.from(1))};
  Lease lease;
  Pulse pulse(context);
  const int64_t score = trace(problem, context, [&](const Slice& slice) {
    std::vector<Value>& here = counts[slice.diagonal % 3];
    for (const int ahead : {1, 2}) {
      std::vector<Value>& later = counts[(slice.diagonal + ahead) % 3];
      later.resize(std::max(later.size(), slice.later_nodes[ahead - 1]));
    }
    std::vector<Value>& next = counts[(slice.diagonal + 1) % 3];
    std::vector<Value>& after_next = counts[(slice.diagonal + 2) % 3];
    for (const Slice::Link& link : slice.links)
      ring.add((link.column == kPair ? after_next : next)[link.to], here[link.from]);
    double bytes = 0;
    for (size_t node = 0; node < slice.nodes.size(); ++node) {
      if (slice.diagonal == problem.rows() + problem.cols()) ring.add(total, here[node]);
      bytes += sizeof(Value) + Ring::heap_bytes(here[node]);
      here[node] = zero;
    }
    if (4 * bytes > lease.bytes()) context.resize(lease, 4 * bytes, "the counts of the alignments");
    pulse(1 + static_cast<int64_t>(bytes) / 16);
  });
  return {.count = Count(total), .score = score};
}

}  // namespace

Answer count_by_trace(const Problem& problem, Context& context) {
  return with_ring(problem.arithmetic, [&](auto ring) { return count_traced(problem, ring, context); });
}

Answer list_by_trace(const Problem& problem, Context& context) {
  constexpr std::string_view kWhat = "the cells on the best alignments";
  // The passes' own lists for each state.
  constexpr double kScratchPerState = 24;
  const Board board = Board::open(problem.rows() + 1, problem.cols() + 1);
  Setting setting;
  setting.task = Task::routes;
  setting.board = board;
  setting.moves = parse_moves("1,1 1,0 0,1");
  setting.start = setting.end = {.any = true};
  setting.window = board.box;
  setting.selection = problem.selection;
  const System grid = make_system(std::move(setting), {});
  network::StateSpace space{StateTable(StateMachine(grid), 0), {}, {}};
  network::Network& network = space.network;
  const int64_t score = trace(problem, context, [&](const Slice& slice) {
    const size_t next = space.states.size() + slice.nodes.size();
    const size_t after_next = next + slice.later_nodes[0];
    auto link = slice.links.begin();
    for (size_t node = 0; node < slice.nodes.size(); ++node) {
      const Cell cell{slice.nodes[node].row, slice.diagonal - slice.nodes[node].row};
      const StateId id = space.states.append({.cell = cell});
      if (cell == grid.window.lo) network.seeds.push_back({id});
      if (cell == grid.window.hi) network.terminals.push_back({id});
      for (; link != slice.links.end() && link->from == node; ++link) {
        network.edges.push_back({static_cast<StateId>((link->column == kPair ? after_next : next) + link->to),
                                 static_cast<uint16_t>(link->column)});
      }
      network.offsets.push_back(network.edges.size());
    }
    context.poll();
    context.resize(space.lease,
                   space.states.bytes() + 2 * network.bytes() + kScratchPerState * static_cast<double>(next),
                   kWhat);
  });
  return {.routes = network::routes_in(std::move(space), grid, false, context, "alignment"), .score = score};
}

}  // namespace wc::align
