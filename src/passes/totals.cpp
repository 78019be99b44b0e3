#include "passes/totals.hpp"

#include "passes/components.hpp"

namespace wc::network {
namespace {

constexpr std::string_view kStatesByTotal = "the states of this question, one for each value of --by,";

int64_t whole_gain(const std::shared_ptr<expr::Formula>& formula, expr::Label label) {
  if (label <= 1) return label;
  const Rational& gain = (*formula)[label];
  if (gain.get_den() != 1 || !gain.get_num().fits_slong_p())
    formula->node().reject("this must be an integer of 64 bits");
  return gain.get_num().get_si();
}

// Totals come to an end exactly when every cycle gains 0, so that each state of a part has one height.
void refuse_endless_totals(const System& system, const StateSpace& space, Context& context) {
  const Network& network = space.network;
  const Components parts = components_of(network, context);
  std::vector<StateId> part_of(network.states());
  for (StateId part = 0, i = 0; i < parts.states.size(); ++i)
    part_of[parts.states[i]] = part += i == parts.ends[part] ? 1 : 0;
  std::vector<std::optional<Int128>> heights(network.states());
  std::vector<StateId> pending;
  Pulse pulse(context);
  for (StateId root = 0; root < network.states(); ++root) {
    if (!heights[root]) heights[root] = 0, pending.push_back(root);
    for (; !pending.empty(); pulse()) {
      const StateId from = pending.back();
      pending.pop_back();
      for (size_t i = network.offsets[from]; i < network.offsets[from + 1]; ++i) {
        const StateId to = network.edges[i].to;
        if (part_of[to] != part_of[from]) continue;
        const Int128 height =
            heights[from].value_or(0) + whole_gain(system.measures->gain, network.labels[i].gain);
        if (!heights[to]) heights[to] = height, pending.push_back(to);
        if (heights[to] == height) continue;
        over_limit(
            "--by: its sum grows without end, since routes can go round a cycle through {}; add --max-steps, "
            "or ask for --mean",
            system.board.name(space.states[to].cell));
      }
    }
  }
}

}  // namespace

StateSpace split_by_totals(const System& system, const StateSpace& space, Context& context) {
  const Network& network = space.network;
  const Measures& measures = *system.measures;
  if (!system.heading && !system.lengths && !system.no_repeats) refuse_endless_totals(system, space, context);
  StateSpace split{StateTable(StateMachine(system), 0), {}, {}};
  std::vector<std::pair<StateId, int64_t>> copies;
  boost::unordered_flat_map<std::pair<StateId, int64_t>, StateId> numbers;
  const auto copy_of = [&](StateId state, int64_t total) {
    const auto [known, is_new] = numbers.try_emplace({state, total}, copies.size());
    if (is_new) copies.emplace_back(state, total), split.states.append(space.states[state]);
    return known->second;
  };
  for (const Port& seed : network.seeds)
    split.network.seeds.push_back({copy_of(seed.state, whole_gain(measures.start_gain, seed.value))});
  std::vector<std::optional<int64_t>> slots(network.states());
  for (const Port& terminal : network.terminals) slots[terminal.state] = terminal.slot;
  for (StateId id = 0; id < copies.size(); ++id) {
    const auto [state, total] = copies[id];
    for (size_t i = network.offsets[state]; i < network.offsets[state + 1]; ++i) {
      int64_t next = 0;
      if (__builtin_add_overflow(total, whole_gain(measures.gain, network.labels[i].gain), &next) ||
          !expr::is_number(next))
        bad_input("--by: its sum overflows 64 bits at {}",
                  system.board.name(space.states[network.edges[i].to].cell));
      split.network.edges.push_back({copy_of(network.edges[i].to, next), network.edges[i].move});
      split.network.labels.push_back({network.labels[i].weight});
    }
    split.network.offsets.push_back(split.network.edges.size());
    if (const std::optional<int64_t> slot = slots[state])
      split.network.terminals.push_back({id, *slot, measures.key_of(copies[id].second)});
    if (id % 1024 != 0) continue;
    context.poll();
    context.resize(
        split.lease,
        128.0 * static_cast<double>(copies.size()) + split.states.bytes() + 2 * split.network.bytes(),
        kStatesByTotal);
  }
  return split;
}

}  // namespace wc::network
