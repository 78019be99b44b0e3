// Follows the best alignments from the start, and meets no other state.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engines/align/problem.hpp"

namespace wc::align {

/// The states of one anti-diagonal that lie on a best alignment, and the columns that they go on with.
struct Slice {
  struct Node {
    int64_t row;
    int layer;
  };
  /// A pair leads to a node of the diagonal after next, a gap to one of the next.
  struct Link {
    uint32_t from;
    uint32_t to;
    Column column;
  };

  int64_t diagonal = 0;
  std::vector<Node> nodes;
  /// By node, then by column.
  std::vector<Link> links;
  /// How many nodes the next two diagonals have so far. The first number is final.
  std::array<size_t, 2> later_nodes{};
};

/// Visits every diagonal in order and returns the best score. If B is no subsequence, it visits none.
int64_t trace(const Problem& problem, Context& context, const std::function<void(const Slice&)>& visit);

}  // namespace wc::align
