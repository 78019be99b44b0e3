// Tells early that a partial route can no longer visit all the required nodes.
#pragma once

#include <array>
#include <functional>

#include "engines/simple/graph.hpp"

namespace wc::simple {

class CoverTest {
 public:
  /// The graph must outlive it.
  explicit CoverTest(const Graph& graph);

  /// False only if no route leads on from `last`, through every required node that is not visited, to an end.
  /// `last` is visited, and some required node is not. It takes time linear in the graph.
  bool passes(const std::vector<uint8_t>& visited, int last, int required_left,
              const std::function<bool(int)>& is_end);

 private:
  bool pockets_nest(const std::vector<uint8_t>& visited, int last, int required_left,
                    const std::function<bool(int)>& is_end);
  bool degrees_fit(const std::vector<uint8_t>& visited, int last, int required_left,
                   const std::function<bool(int)>& is_end);
  bool augment(int node);
  void toggle(int a, int b);

  const Graph& graph_;
  /// Empty unless every node is required, and every link joins two colours.
  std::vector<bool> colours_;
  /// For each node and then a sink behind the ends: the links that it needs, and its partners so far, or -1.
  std::vector<int> needs_;
  std::vector<std::array<int, 2>> partners_;
  std::vector<uint8_t> leads_to_sink_;
};

}  // namespace wc::simple
