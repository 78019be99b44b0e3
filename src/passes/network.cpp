#include "passes/network.hpp"

#include <numeric>

namespace wc::network {
namespace {

constexpr std::string_view kStatesOfQuestion = "the states of this question";
// The lists, queues and flags that the passes keep for each state, besides its count.
constexpr double kScratchPerState = 24;

std::vector<bool> reached_from_seeds(const Network& network, Context& context) {
  std::vector<bool> reached(network.states());
  std::vector<StateId> pending;
  const auto reach = [&](StateId state) {
    if (!reached[state]) pending.push_back(state);
    reached[state] = true;
  };
  for (const Port& seed : network.seeds) reach(seed.state);
  Pulse pulse(context);
  for (size_t next = 0; next < pending.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    pulse();
    for (const Edge& edge : network.from(pending[next])) reach(edge.to);
  }
  return reached;
}

class Explorer {
 public:
  Explorer(const StateMachine& machine, Context& context)
      : machine_(machine), context_(context), space_{StateTable(machine), {}, {}} {}

  StateSpace run() {
    const System& system = machine_.system();
    machine_.for_each_start(context_, [&](const State& state) {
      const int64_t slot = system.task == Task::departures ? system.window.index(state.cell) : 0;
      space_.network.seeds.push_back({space_.states.intern(state), slot, machine_.start_gain(state.cell)});
      charge();
    });
    for (StateId id = 0; id < space_.states.size(); ++id) expand(id);
    space_.states.close();
    const double scratch = kScratchPerState * static_cast<double>(space_.states.size());
    context_.resize(space_.lease, space_.states.bytes() + scratch, kStatesOfQuestion);
    context_.resize(space_.network.lease, space_.network.bytes(), kStatesOfQuestion);
    return std::move(space_);
  }

 private:
  void expand(StateId id) {
    const State state = space_.states[id];
    if (const auto slot = machine_.slot(state))
      space_.network.terminals.push_back({id, *slot, machine_.end_value(state)});
    if (machine_.system().measures) {
      machine_.for_each_weighed_move(state, [&](const State& next, size_t move, MoveLabels labels) {
        space_.network.edges.push_back({space_.states.intern(next), static_cast<uint32_t>(move)});
        space_.network.labels.push_back(labels);
        charge();
      });
    } else if (state.flight != 0) {
      link(machine_.fly_on(state), state.flight - 1);
    } else {
      for (size_t move = 0; move < machine_.system().moves.size(); ++move)
        link(machine_.take_off(state, move), move);
    }
    space_.network.offsets.push_back(space_.network.edges.size());
    charge();
  }

  void link(const std::optional<State>& over, size_t move) {
    if (!over) return;
    const auto add = [&](const State& next) {
      space_.network.edges.push_back(
          {space_.states.intern(next), static_cast<uint32_t>(move), next.flight == 0});
    };
    if (const auto landed = machine_.land(*over)) add(*landed);
    if (machine_.fly_on(*over)) add(*over);
    charge();
  }

  // Charges ahead: a vector that grows holds its old block and one twice as large.
  void charge() {
    constexpr int64_t kCallsBetweenCharges = 1024;
    if (++calls_ % kCallsBetweenCharges != 0) return;
    context_.poll();
    const std::shared_ptr<const CellRule>& rule = machine_.system().cell_rule;
    const double bytes = space_.states.bytes() + 2 * space_.network.bytes() + (rule ? rule->bytes() : 0) +
                         machine_.system().measures.value_or(Measures{}).bytes();
    const std::string growing =
        rule && !context_.fits(bytes - space_.lease.bytes()) ? rule->growing_counter() : "";
    context_.resize(space_.lease, bytes,
                    growing.empty() ? std::string(kStatesOfQuestion)
                                    : fmt::format("{}, one for each value of {},", kStatesOfQuestion,
                                                  in_quotes(growing)));
  }

  const StateMachine& machine_;
  Context& context_;
  StateSpace space_;
  int64_t calls_ = 0;
};

}  // namespace

double Network::bytes() const {
  return static_cast<double>(offsets.capacity() * sizeof(size_t) + edges.capacity() * sizeof(Edge) +
                             labels.capacity() * sizeof(MoveLabels) +
                             (seeds.capacity() + terminals.capacity()) * sizeof(Port));
}

StateSpace explore(const StateMachine& machine, Context& context) {
  const Lease index = context.reserve(StateTable::direct_bytes(machine), kStatesOfQuestion);
  return Explorer(machine, context).run();
}

Network reversed(const Network& network, Context& context) {
  Network back;
  back.lease = context.reserve(network.bytes(), kStatesOfQuestion);
  back.seeds = network.terminals;
  back.terminals = network.seeds;
  back.offsets.assign(network.offsets.size(), 0);
  back.edges.resize(network.edges.size());
  back.labels.resize(network.labels.size());
  Pulse pulse(context);
  for (const Edge& edge : network.edges) {
    pulse();
    ++back.offsets[edge.to];
  }
  // Each offset starts at the end of its state's edges, and walks down to their beginning.
  std::partial_sum(back.offsets.begin(), back.offsets.end(), back.offsets.begin());
  for (StateId state = 0; state < network.states(); ++state) {
    pulse();
    for (const Edge& edge : network.from(state)) {
      back.edges[--back.offsets[edge.to]] = {state, edge.move, edge.lands};
      if (!back.labels.empty())
        back.labels[back.offsets[edge.to]] = network.labels[&edge - network.edges.data()];
    }
  }
  return back;
}

void trim(Network& network, Context& context) {
  const std::vector<bool> after_seed = reached_from_seeds(network, context);
  const std::vector<bool> before_terminal = reached_from_seeds(reversed(network, context), context);
  keep_edges(network, context,
             [&](StateId from, Edge edge) { return after_seed[from] && before_terminal[edge.to]; });
  std::erase_if(network.seeds, [&](const Port& seed) { return !before_terminal[seed.state]; });
  std::erase_if(network.terminals, [&](const Port& terminal) { return !after_seed[terminal.state]; });
}

std::vector<StateId> fill_order(const Network& network, Context& context) {
  Pulse pulse(context);
  std::vector<uint32_t> unfilled_feeders(network.states());
  for (const Edge& edge : network.edges) {
    pulse();
    ++unfilled_feeders[edge.to];
  }
  std::vector<StateId> order;
  order.reserve(network.states());
  for (StateId state = 0; state < network.states(); ++state) {
    if (unfilled_feeders[state] == 0) order.push_back(state);
  }
  for (size_t next = 0; next < order.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    pulse();
    for (const Edge& edge : network.from(order[next])) {
      if (--unfilled_feeders[edge.to] == 0) order.push_back(edge.to);
    }
  }
  return order;
}

}  // namespace wc::network
