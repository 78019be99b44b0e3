#include "plan/flow.hpp"

#include <map>

#include "engines/general/general.hpp"
#include "passes/network_answer.hpp"
#include "passes/path_counts.hpp"
#include "plan/planner.hpp"
#include "plan/shortlist.hpp"

namespace wc::plan {
namespace {

using network::Network;
using network::StateSpace;

// The counted routes and nothing else, reversed for departures.
StateSpace counted_routes(const Question& question, Context& context) {
  const System system = system_of(question, context);
  std::ignore = context.reserve(general::estimate_states(system).least_bytes, "the states");
  StateSpace space = network::explore(StateMachine(system), context);
  Answer best;
  network::keep_counted_routes(system, space, best, context);
  return space;
}

// Calls visit(from, to) for each move between standing states, following rays through the air.
template <class Visit>
void for_each_whole_move(const StateSpace& space, Context& context, Visit visit) {
  Pulse pulse(context);
  std::vector<StateId> pending;
  for (StateId from = 0; from < space.states.size(); ++from) {
    if (space.states[from].flight == 0) pending.push_back(from);
    while (!pending.empty()) {
      const StateId state = pending.back();
      pending.pop_back();
      for (const network::Edge& edge : space.network.from(state)) {
        pulse(8);
        space.states[edge.to].flight != 0 ? pending.push_back(edge.to) : visit(from, edge.to);
      }
    }
  }
}

// Terms are kept in the order of the moves, which is that of the recurrence.
struct TermKey {
  int64_t move = -1;
  int64_t multiple = 0;
  std::optional<Cell> feeder{};

  friend bool operator<(const TermKey& a, const TermKey& b) {
    return std::pair(a.move, a.multiple) < std::pair(b.move, b.multiple);
  }
};

TermKey key_of(const Question& question, Cell feeder, Cell cell) {
  const Cell step = question.task == Task::departures ? feeder - cell : cell - feeder;
  for (size_t i = 0; i < question.moves.size(); ++i) {
    const Move& move = question.moves[i];
    const auto multiple =
        move.ray ? static_cast<int64_t>(dot(step, move.step) / dot(move.step, move.step)) : 1;
    if (multiple > 0 && multiple * move.step == step) return {static_cast<int64_t>(i), multiple, feeder};
  }
  return {};
}

template <class Ring>
CellSum sum_over_states(const Question& question, Cell cell, Ring ring, Context& context) {
  using Value = typename Ring::Value;
  const StateSpace space = counted_routes(question, context);
  const Network& network = space.network;
  auto to = network::push_counts(network, question.moves, ring, true, context);
  // How many times a route to a state counts for the cell: once if it may stop there, or for traffic
  // once for each way on.
  std::optional<network::PathCounts<Ring>> onward;
  if (question.task == Task::traffic) {
    onward.emplace(network::push_counts(reversed(network, context), question.moves, ring, true, context));
  }
  std::vector<bool> stops(network.states());
  for (const network::Port& terminal : network.terminals) stops[terminal.state] = true;

  std::map<TermKey, std::optional<Value>> shares;
  const auto add = [&](std::optional<StateId> from, StateId state) {
    if (space.states[state].cell != cell || !(onward || stops[state])) return;
    const TermKey key = from ? key_of(question, space.states[*from].cell, cell) : TermKey{};
    std::optional<Value>& share = shares.try_emplace(key, Value{}).first->second;
    if ((from && to.infinite()[*from]) || (onward && onward->infinite()[state])) share.reset();
    const Value before = from ? to[*from] : ring.from(1);
    if (share) ring.add(*share, onward ? ring.multiply(before, (*onward)[state]) : before);
  };
  for (const network::Port& seed : network.seeds) add({}, seed.state);
  for_each_whole_move(space, context, add);

  CellSum sum;
  Value total{};
  bool infinite = false;
  for (const auto& [key, share] : shares) {
    const uint64_t ways = key.feeder ? question.moves[key.move].ways : 1;
    sum.terms.push_back({key.feeder, ways, share ? Count(*share) : Count::infinite()});
    if (share) ring.add_times(total, *share, ways);
    infinite = infinite || !share;
  }
  sum.total = infinite ? Count::infinite() : Count(total);
  return sum;
}

// A simple route has no state smaller than itself, so the routes are listed.
CellSum sum_over_routes(const Question& question, Cell cell, Context& context) {
  const bool departures = question.task == Task::departures;
  if (question.task == Task::arrivals) bad_input("routes cannot be listed to a cell that is no end");
  Question listing = question;
  listing.task = Task::routes;
  listing.arithmetic = {};
  if (departures) listing.start = {.cells = {cell}};
  const Answer answer = solve(listing, context);
  std::map<TermKey, uint64_t> shares;
  uint64_t total = 0;
  for (Route route; answer.routes->next(route, context); context.poll()) {
    if (departures) std::ranges::reverse(route);
    const auto visit = std::ranges::find(route, cell);
    if (visit == route.end()) continue;
    ++shares[visit == route.begin() ? TermKey{} : key_of(question, visit[-1], cell)];
    ++total;
  }
  CellSum sum{.terms = {}, .total = convert(total, question.arithmetic)};
  for (const auto& [key, share] : shares)
    sum.terms.push_back({key.feeder, 1, convert(share, question.arithmetic)});
  return sum;
}

}  // namespace

std::set<std::pair<Cell, Cell>> moves_on_routes(const Question& question, Context& context) {
  std::set<std::pair<Cell, Cell>> moves;
  if (question.rules.simple || question.window.empty()) return moves;
  const StateSpace space = counted_routes(question, context);
  for_each_whole_move(space, context, [&](StateId from, StateId to) {
    if (question.task == Task::departures) std::swap(from, to);
    moves.emplace(space.states[from].cell, space.states[to].cell);
  });
  return moves;
}

std::vector<Cell> order_of_filling(const Question& question, Context& context) {
  if (question.rules.simple || question.window.empty()) return {};
  const StateSpace space = counted_routes(question, context);
  const Network& network = space.network;
  // A state's depth is the most moves that lead to it. Those that a cycle feeds keep kNever.
  constexpr int64_t kNever = INT64_MAX;
  std::vector<int64_t> depths(network.states(), kNever);
  const std::vector<StateId> order = fill_order(network, context);
  for (const StateId state : order) depths[state] = 0;
  for (const StateId state : order) {
    for (const network::Edge& edge : network.from(state)) {
      depths[edge.to] = std::max(depths[edge.to], depths[state] + 1);
    }
  }
  std::map<Cell, int64_t> final_at;
  const auto note = [&](StateId state) {
    if (space.states[state].flight != 0) return;
    int64_t& depth = final_at[space.states[state].cell];
    depth = std::max(depth, depths[state]);
  };
  for (const network::Port& terminal : network.terminals) note(terminal.state);
  for (StateId state = 0; question.task == Task::traffic && state < network.states(); ++state) {
    if (!network.from(state).empty()) note(state);
  }
  std::set<std::pair<Int128, Cell>> ranked;
  const int sign = question.task == Task::departures ? -1 : 1;
  for (const auto& [cell, depth] : final_at) {
    if (depth != kNever) ranked.emplace(question.heading ? sign * dot(*question.heading, cell) : depth, cell);
  }
  std::vector<Cell> cells;
  cells.reserve(ranked.size());
  for (const auto& [rank, cell] : ranked) cells.push_back(cell);
  return cells;
}

CellSum sum_at(const Question& question, Cell cell, Context& context) {
  if (!question.window.contains(cell)) return {.terms = {}, .total = convert(0, question.arithmetic)};
  if (question.rules.own && question.rules.own->has_measures())
    bad_input("a cell's sum is not built for weights and statistics");
  if (question.rules.simple) return sum_over_routes(question, cell, context);
  return with_ring(question.arithmetic,
                   [&](auto ring) { return sum_over_states(question, cell, ring, context); });
}

}  // namespace wc::plan
