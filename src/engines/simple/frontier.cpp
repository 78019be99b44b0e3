// An atlas or a series along a line is one count for each number: with the cell as the only end, as the only
// start, or as a cell that routes must visit.
#include "engines/simple/frontier.hpp"

#include "arith/rings.hpp"
#include "engines/simple/hashed/hashed.hpp"
#include "engines/simple/ranked/ranked.hpp"

namespace wc::simple {
namespace {

Count plus(const Count& a, const Count& b, const Arithmetic& arithmetic) {
  if (!arithmetic.is_approx()) return convert(a.integer() + b.integer(), arithmetic);
  Approx sum = a.approx();
  ApproxRing::add(sum, b.approx());
  return Count(sum);
}

Order order_of(const Graph& graph, const Context& context) {
  std::optional<Order> order = cheapest_order(graph, context.control().carried != nullptr);
  if (!order)
    over_limit("the frontier would be over {} cells wide; ask about a narrower board", kWidestFrontier);
  return std::move(*order);
}

std::vector<Count> counts_by_hashing(const Graph& graph, const Arithmetic& arithmetic, bool by_length,
                                     Context& context, Share share) {
  const auto counts_of = [&](const Graph& whole, const Arithmetic& own) {
    const Graph cut = with_short_corridors(whole);
    return hashed_counts(cut, order_of(cut, context), own, by_length, context, share);
  };
  if (!graph.counts_cycles || graph.symmetric) return counts_of(graph, arithmetic);
  // Those that can be walked both ways were counted twice.
  const Arithmetic own = arithmetic.is_modular() ? arithmetic : Arithmetic{};
  std::vector<Count> counts = counts_of(graph, own);
  const Graph two_way = trimmed(two_way_part(graph));
  std::vector<Count> twice = two_way.links.empty() ? std::vector<Count>() : counts_of(two_way, own);
  twice.resize(counts.size());
  const Integer modulus = own.is_modular() ? own.modulus.integer() : 0;
  for (size_t i = 0; i < counts.size(); ++i)
    counts[i] = convert(modulus + counts[i].integer() - twice[i].integer(), arithmetic);
  return counts;
}

class NumbersWriter {
 public:
  NumbersWriter(const System& system, const Graph& graph, Context& context) : arithmetic_(system.arithmetic) {
    const double digits = arithmetic_.is_exact() ? graph.size() * (rough_bits(graph) / 8 + 48) : 0;
    lease_ = context.reserve(system.numbers() * Numbers::bytes_each(arithmetic_) + digits, "the answer");
    numbers_ = Numbers::zeros(arithmetic_, static_cast<size_t>(system.numbers()));
  }

  void set(size_t slot, const Count& count) {
    if (arithmetic_.is_exact()) numbers_.set(slot, count.integer());
    if (arithmetic_.is_modular()) numbers_.set(slot, count.integer().get_ui());
    if (arithmetic_.is_approx()) numbers_.set(slot, count.approx());
  }
  Numbers finish() { return std::move(numbers_); }

 private:
  Arithmetic arithmetic_;
  Lease lease_;
  Numbers numbers_;
};

// The graph of the routes that count for one node.
Graph focused(Graph graph, Task task, int node) {
  if (task == Task::traffic) {
    graph.nodes[node].required = true;
  } else {
    bool Node::*const role = task == Task::departures ? &Node::start : &Node::end;
    for (int other = 0; other < graph.size(); ++other) graph.nodes[other].*role = other == node;
  }
  return trimmed(graph);
}

Numbers numbers_of(const System& system, const Graph& graph, Frontier frontier, Context& context) {
  NumbersWriter writer(system, graph, context);
  if (system.task == Task::series_by_steps) {
    const std::vector<Count> counts = frontier.counts_by_length(graph, system.arithmetic, context);
    for (int64_t n = 0; n < std::min(system.terms, std::ssize(counts)); ++n) writer.set(n, counts[n]);
    return writer.finish();
  }
  const bool along = system.task == Task::series_along;
  const int64_t items = along ? system.terms : graph.size();
  Pulse pulse(context);
  for (int64_t i = 0; i < items; ++i) {
    pulse();
    const int node = along ? graph.find(system.start.cells[0] + i * system.along) : static_cast<int>(i);
    if (node < 0) continue;
    writer.set(along ? i : system.window.index(graph.nodes[node].cell),
               frontier.count(focused(graph, system.task, node), system.arithmetic, context,
                              Share().piece(i, items)));
  }
  return writer.finish();
}

class Unordered : public routes::RankedRoutes {
 public:
  explicit Unordered(NumberedRoutes routes) : routes_(std::move(routes)) {}
  [[nodiscard]] const Integer& total() const override { return routes_.total; }
  void unrank(Integer rank, Route& route, Context& context) override {
    context.poll();
    route = routes_.route(std::move(rank));
  }

 private:
  NumberedRoutes routes_;
};

}  // namespace

std::vector<Count> Frontier::counts_by_length(const Graph& graph, const Arithmetic& arithmetic,
                                              Context& context, Share share) const {
  std::vector<Count> counts;
  if (graph.links.empty()) {
    counts.resize(1);
  } else if (ranked) {
    for (const Integer& count : ranked_counts_by_length(graph, arithmetic, context, share))
      counts.push_back(convert(count, arithmetic));
  } else {
    counts = counts_by_hashing(graph, arithmetic, true, context, share);
  }
  counts[0] = convert(lone_routes(graph).size(), arithmetic);
  return counts;
}

Count Frontier::count(const Graph& graph, const Arithmetic& arithmetic, Context& context, Share share) const {
  context.poll();
  if (graph.limits_steps()) {
    const std::vector<Count> counts = counts_by_length(graph, arithmetic, context, share);
    Count total = convert(0, arithmetic);
    for (int64_t n = std::max<int64_t>(0, graph.steps.lo); n < std::ssize(counts); ++n)
      total = plus(total, counts[n], arithmetic);
    return total;
  }
  Count lone = convert(lone_routes(graph).size(), arithmetic);
  if (graph.links.empty()) return lone;
  return plus(lone,
              ranked ? convert(ranked_count(cheapest_sweep(graph), arithmetic, context, share), arithmetic)
                     : counts_by_hashing(graph, arithmetic, false, context, share)[0],
              arithmetic);
}

Answer frontier_answer(const System& system, const Graph& graph, Frontier frontier, Context& context) {
  if (system.task == Task::count) return {.count = frontier.count(graph, system.arithmetic, context)};
  if (system.task != Task::routes) return {.numbers = numbers_of(system, graph, frontier, context)};
  const std::shared_ptr<routes::RankedRoutes> numbered =
      system.selection.sample && !frontier.ranked
          ? std::make_shared<Unordered>(hashed_routes(graph, order_of(graph, context), context))
      : graph.counts_cycles ? cycles_by_counting(graph, frontier, context)
                            : routes_by_counting(graph, frontier, context);
  return {.routes = routes::select(numbered, system.selection)};
}

}  // namespace wc::simple
