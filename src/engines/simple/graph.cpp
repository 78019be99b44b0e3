// Builds the graph by a breadth-first search from the starts, so that its size follows what routes can
// reach rather than the board.
#include "engines/simple/graph.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

namespace wc::simple {
namespace {

// Beyond this multiple of the limit on nodes, looking at closed cells would cost more than the nodes.
constexpr int64_t kLooksForEachNode = 64;
constexpr double kBytesOfANode = 400;
constexpr double kBytesOfALink = 4 * sizeof(Link);

struct CellHash {
  size_t operator()(Cell cell) const {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    return (static_cast<uint64_t>(cell.row) * kOdd + cell.col) * kOdd + cell.z;
  }
};

class Explorer {
 public:
  Explorer(const System& system, int most_nodes, Context* context)
      : system_(system), most_nodes_(most_nodes), context_(context) {}

  std::optional<Graph> run() {
    if (!seed()) return std::nullopt;
    const int64_t most_steps = system_.most_steps().value_or(kFar);
    size_t next = 0;
    for (int64_t steps = 0; steps < most_steps && next < cells_.size(); ++steps) {
      for (const size_t end = cells_.size(); next < end; ++next) {
        each_target(cells_[next], system_.moves, [&](Cell cell, uint64_t /*ways*/) { add(cell); });
        if (is_too_large()) return std::nullopt;
      }
    }
    return link();
  }

 private:
  [[nodiscard]] bool is_too_large() const {
    return cells_.size() > most_nodes_ || links_ > kLinksForEachNode * most_nodes_ ||
           looks_ > kLooksForEachNode * most_nodes_;
  }

  bool can_stand(Cell cell) {
    constexpr int64_t kLooksBetweenPolls = 1 << 14;
    if (++looks_ % kLooksBetweenPolls == 0 && context_ != nullptr) {
      context_->resize(lease_, kBytesOfANode * cells_.size() + kBytesOfALink * links_, "the board's graph");
      context_->poll();
    }
    return system_.window.contains(cell) && system_.can_stand(cell);
  }

  void add(Cell cell) {
    if (numbers_.emplace(cell, 0).second) cells_.push_back(cell);
  }

  template <class Visit>
  void each_target(Cell from, const Moves& moves, Visit visit) {
    const Board& board = system_.board;
    for (const Move& move : moves) {
      if (move.step == Cell{}) continue;
      if (move.guarded &&
          !(board.is_open(from + Cell{move.step.row, 0}) && board.is_open(from + Cell{0, move.step.col}))) {
        continue;
      }
      for (Cell to = from + move.step; can_stand(to) && !is_too_large(); to = to + move.step) {
        if (board.walls.stop(to - move.step, move.written(), to)) break;
        visit(to, move.ways);
        if (!move.ray || !board.is_open(to)) break;
      }
    }
  }

  bool seed() {
    // A Hamiltonian route must also visit the cells that it cannot reach.
    if (system_.start.is_listed() && system_.task != Task::departures && !system_.covers_board) {
      for (const Cell cell : system_.start.cells) {
        if (can_stand(cell)) add(cell);
      }
      return !is_too_large();
    }
    const Box& window = system_.window;
    for (int64_t row = window.lo.row; row <= window.hi.row && !is_too_large(); ++row, ++looks_) {
      const Span cols =
          system_.board.axes == 2 ? overlap(window.span(1), system_.board.row_span(row)) : window.span(1);
      for (int64_t col = cols.lo; col <= cols.hi && !is_too_large(); ++col) {
        for (int64_t z = window.lo.z; z <= window.hi.z && !is_too_large(); ++z) {
          if (can_stand({row, col, z})) add({row, col, z});
        }
      }
    }
    return !is_too_large();
  }

  [[nodiscard]] Node node_at(Cell cell) const {
    const System& system = system_;
    const bool is_required = (system.covers_board && system.board.is_open(cell)) ||
                             std::ranges::binary_search(system.required, cell);
    if (system.counts_cycles) return {.cell = cell, .required = is_required};
    const bool named_end = system.end.contains(cell, system.board.box);
    return {.cell = cell,
            .start = system.task == Task::departures || system.start.contains(cell, system.board.box),
            .end = system.task == Task::arrivals || system.task == Task::series_along || named_end,
            .stop = system.ends_absorb && named_end,
            .required = is_required};
  }

  std::optional<Graph> link() {
    if (!std::ranges::all_of(system_.required, [&](Cell cell) { return numbers_.contains(cell); }))
      return Graph{};
    Graph graph;
    if (system_.lengths) graph.steps = *system_.lengths;
    const Moves back = system_.moves.reversed();
    const auto terms_of = [](const Moves& moves) {
      std::set<std::tuple<Cell, bool, bool, uint64_t>> terms;
      for (const Move& move : moves) terms.emplace(move.step, move.ray, move.guarded, move.ways);
      return terms;
    };
    graph.symmetric = terms_of(back) == terms_of(system_.moves);
    graph.planar = is_four(system_.moves);
    std::sort(cells_.begin(), cells_.end());
    for (size_t i = 0; i < cells_.size(); ++i) numbers_[cells_[i]] = static_cast<int>(i);
    // Where the latest link to each node is.
    std::vector<int> place(cells_.size(), -1);
    looks_ = 0;
    for (const Cell cell : cells_) {
      const auto record = [&](Cell other, uint64_t out, uint64_t in) {
        const auto found = numbers_.find(other);
        if (found == numbers_.end()) return;
        if (int& at = place[found->second]; at < graph.first_link.back()) {
          at = static_cast<int>(links_++);
          graph.links.push_back({found->second, out, in});
        } else {
          // With twin moves, only the search runs, and it asks only whether a link is there.
          graph.links[at].in = std::max(graph.links[at].in, in);
        }
      };
      each_target(cell, system_.moves,
                  [&](Cell to, uint64_t ways) { record(to, ways, graph.symmetric ? ways : 0); });
      if (!graph.symmetric) each_target(cell, back, [&](Cell from, uint64_t ways) { record(from, 0, ways); });
      if (is_too_large()) return std::nullopt;
      graph.nodes.push_back(node_at(cell));
      graph.first_link.push_back(static_cast<int>(links_));
    }
    graph.counts_cycles = system_.counts_cycles;
    if (!graph.counts_cycles) return graph;
    // A cycle is told by the pairs of cells that it links, not by its moves.
    for (Link& link : graph.links)
      link.out = std::min<uint64_t>(link.out, 1), link.in = std::min<uint64_t>(link.in, 1);
    graph.symmetric = std::ranges::all_of(graph.links, [](const Link& link) { return link.in == link.out; });
    return graph;
  }

  const System& system_;
  int64_t most_nodes_;
  Context* context_;
  Lease lease_;
  int64_t looks_ = 0;
  int64_t links_ = 0;
  std::vector<Cell> cells_;
  boost::unordered_flat_map<Cell, int, CellHash> numbers_;
};

}  // namespace

int Graph::find(Cell cell) const {
  const auto found = std::ranges::lower_bound(nodes, cell, {}, &Node::cell);
  return found != nodes.end() && found->cell == cell ? static_cast<int>(found - nodes.begin()) : -1;
}

int Graph::count(bool Node::*flag) const { return static_cast<int>(std::ranges::count(nodes, true, flag)); }

double Graph::bytes() const { return kBytesOfANode * nodes.size() + kBytesOfALink * links.size(); }

bool is_four(const Moves& moves) {
  return moves.axes == 2 && moves.size() == 4 && !moves.has_twins &&
         std::ranges::all_of(moves, [](const Move& move) {
           return !move.ray && move.ways == 1 && std::abs(move.step.row) + std::abs(move.step.col) == 1;
         });
}

Graph two_way_part(const Graph& graph) {
  Graph part = graph;
  part.symmetric = true;
  part.links.clear();
  for (int node = 0; node < graph.size(); ++node) {
    std::ranges::copy_if(graph.links_of(node), std::back_inserter(part.links),
                         [](const Link& link) { return link.in != 0 && link.out != 0; });
    part.first_link[node + 1] = static_cast<int>(part.links.size());
  }
  return part;
}

std::optional<Graph> explore(const System& system, int most_nodes, Context* context) {
  return Explorer(system, most_nodes, context).run();
}

}  // namespace wc::simple
