// Answers a task from the best routes on one flat board, for one pair of ends after another.
#pragma once

#include "engines/shortest/search.hpp"
#include "passes/network.hpp"

namespace wc::shortest {

inline bool is_between_ends(Task task) {
  return task == Task::count || task == Task::traffic || task == Task::routes;
}

class Router {
 public:
  /// About the most that it holds for each state, with counts of ordinary length.
  static constexpr double kBytesForAState = 100;

  /// The graph must outlive it.
  Router(const StateGraph& graph, Context& context)
      : graph_(graph), context_(context), search_(graph, context) {}

  /// Finds the distances. For a task between the ends, it returns that of the best routes, if there are any.
  std::optional<int64_t> search(const Ends& start, const Ends& end);
  /// For the last search.
  Answer answer();

 private:
  /// A state on a best route.
  struct Node {
    int32_t at = 0;
    int32_t plane = 0;
    int64_t label = 0;
  };

  void find_last_states();
  StateId node_for(int32_t plane, int64_t at);
  void add_tight_hops(StateId id);
  void walk_back();
  [[nodiscard]] network::StateSpace space_of_routes();

  const StateGraph& graph_;
  Context& context_;
  Search search_;
  Lease lease_;
  std::vector<Node> nodes_;
  /// The best routes, from their last states to their first. The last states are the first nodes.
  network::Network back_;
  std::vector<Cell> last_cells_;
  std::optional<int64_t> best_;
};

}  // namespace wc::shortest
