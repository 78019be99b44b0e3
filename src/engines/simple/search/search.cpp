// Partial routes with the same future are merged into one state. The states form a network without cycles,
// which the passes over networks then count, cut down to its best routes, or number, for any task.
#include "engines/simple/search/search.hpp"

#include <algorithm>
#include <cmath>

#include "engines/simple/search/memory.hpp"
#include "engines/simple/search/trail.hpp"
#include "passes/network_answer.hpp"
#include "passes/selection.hpp"

namespace wc::simple {
namespace {

// What the general passes keep for each state, besides its count.
constexpr double kPassBytesOfAState = 24;

class Search {
 public:
  Search(const StateMachine& machine, Trail& trail, double expected_states, Context& context)
      : machine_(machine),
        system_(machine.system()),
        trail_(trail),
        expected_states_(expected_states),
        context_(context),
        space_{StateTable(machine, 0), {}, {}} {
    space_.states.close();
  }

  network::StateSpace run(int limit) {
    const std::vector<Stand> starts = trail_.starts(limit);
    for (size_t i = 0; i < starts.size(); ++i) {
      const StateId id = explore(starts[i], 1.0 * i / starts.size(), 1.0 / starts.size());
      const int64_t slot = system_.task == Task::departures ? system_.window.index(starts[i].state.cell) : 0;
      if (id != Memory::kDead)
        space_.network.seeds.push_back({id, slot, machine_.start_gain(starts[i].state.cell)});
    }
    memory_ = {};
    context_.resize(space_.lease, space_.states.bytes() + kPassBytesOfAState * space_.states.size(), kWhat);
    context_.resize(space_.network.lease, space_.network.bytes(), kWhat);
    return std::move(space_);
  }

 private:
  static constexpr std::string_view kWhat = "the search's states";

  // A stand on the present route. Its moves and the edges found so far are the tops of two stacks.
  struct Frame {
    Stand stand;
    std::string key;
    size_t first_move;
    size_t next_move;
    size_t first_edge;
  };

  // Returns the stand's state if that is known at once, and else opens a frame.
  std::optional<StateId> enter(const Stand& stand) {
    trail_.push(stand.node);
    const std::optional<StateId> known =
        trail_.look_ahead(stand, key_, work_) ? memory_.find(key_) : Memory::kDead;
    if (known) {
      trail_.pop(stand.node);
      return known;
    }
    frames_.push_back({stand, key_, moves_.size(), moves_.size(), edges_.size()});
    trail_.add_moves(frames_.back().stand, moves_);
    return std::nullopt;
  }

  StateId leave() {
    const Frame& frame = frames_.back();
    network::Network& network = space_.network;
    const std::optional<int64_t> slot = trail_.slot(frame.stand);
    StateId id = Memory::kDead;
    if (slot || edges_.size() > frame.first_edge) {
      id = space_.states.append(frame.stand.state);
      if (slot) network.terminals.push_back({id, *slot, machine_.end_value(frame.stand.state)});
      network.edges.insert(network.edges.end(), edges_.begin() + frame.first_edge, edges_.end());
      if (system_.measures)
        network.labels.insert(network.labels.end(), labels_.begin() + frame.first_edge, labels_.end());
      network.offsets.push_back(network.edges.size());
    }
    memory_.add(frame.key, id);
    trail_.pop(frame.stand.node);
    moves_.resize(frame.first_move);
    edges_.resize(frame.first_edge);
    labels_.resize(frame.first_edge);
    frames_.pop_back();
    return id;
  }

  [[nodiscard]] double stack_bytes() const {
    return static_cast<double>(3 * (frames_.size() * sizeof(Frame) + moves_.size() * sizeof(Stand)) +
                               frames_.size() * key_.capacity());
  }

  // Takes each move of a frame to be an equal part of it.
  [[nodiscard]] double share_done() const {
    double done = 0;
    double part = 1;
    for (size_t i = 0; i + 1 < frames_.size() && part > 1e-6; ++i) {
      part /= static_cast<double>(frames_[i + 1].first_move - frames_[i].first_move);
      done += part * static_cast<double>(frames_[i].next_move - 1 - frames_[i].first_move);
    }
    return done;
  }

  StateId explore(const Stand& start, double done, double share) {
    std::optional<StateId> found = enter(start);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (found && *found != Memory::kDead) {
        edges_.push_back({*found, static_cast<uint32_t>(moves_[frame.next_move - 1].move)});
        labels_.push_back(moves_[frame.next_move - 1].labels);
      }
      found = frame.next_move < moves_.size() ? enter(moves_[frame.next_move++]) : leave();
      constexpr int64_t kWorkBetweenCharges = 1 << 12;
      if (++work_ < kWorkBetweenCharges) continue;
      work_ = 0;
      context_.resize(space_.lease,
                      memory_.bytes() + 3 * (space_.states.bytes() + space_.network.bytes()) + stack_bytes() +
                          (system_.cell_rule ? system_.cell_rule->bytes() : 0),
                      kWhat);
      // The first moves find most of the states, so the share of the moves alone would lag far behind.
      const auto states = static_cast<double>(space_.states.size());
      context_.report(
          std::max(done + share * share_done(), states / std::max(expected_states_, 1 + 1.5 * states)));
    }
    return *found;
  }

  const StateMachine& machine_;
  const System& system_;
  Trail& trail_;
  double expected_states_;
  Context& context_;
  network::StateSpace space_;
  Memory memory_;
  std::string key_;
  std::vector<Frame> frames_;
  std::vector<Stand> moves_;
  std::vector<network::Edge> edges_;
  std::vector<MoveLabels> labels_;
  int64_t work_ = 0;
};

network::StateSpace search_states(const System& system, const Graph& graph, Context& context) {
  const StateMachine machine(system);
  Trail trail(machine, graph, context);
  const double expected = guess_states(system, graph);
  const auto search = [&](int limit) { return Search(machine, trail, expected, context).run(limit); };
  if (!deepens(system)) return search(trail.limit());
  const int most = std::min(trail.limit(), graph.size());
  for (int limit = std::min(trail.fewest_moves(), most);; ++limit) {
    network::StateSpace space = search(limit);
    if (space.network.seeds.empty() && limit < most) continue;
    if (!system.moves.has_guards() || limit == most) return space;
    // A route of more moves may be shorter, if fewer of them are diagonal.
    return search(std::min(most, static_cast<int>(std::ceil(std::sqrt(2.0) * limit))));
  }
}

}  // namespace

bool deepens(const System& system) {
  return system.has(kBestLength) && (!system.lengths || system.lengths->lo == 0) &&
         (system.task == Task::count || system.task == Task::traffic || system.task == Task::routes);
}

Answer search_answer(const System& system, Graph graph, Context& context) {
  if (lists_lazily(system) && !system.measures) {
    return {.routes = routes::first_of(listing(system, std::move(graph), context), system.selection)};
  }
  return network::answer_from(system, search_states(system, graph, context), context);
}

}  // namespace wc::simple
