// The last few moves of a route, counted without being made. Each way to end from a node has a bit, and each
// node nearby has the bits of the endings that pass it. The endings that are still free are those that no
// visited node has.
#pragma once

#include <array>

#include "engines/simple/graph.hpp"

namespace wc::simple {

class Endings {
 public:
  /// The simple routes of 1 to `moves` moves from the node to an end. `visited` is all 0, before and after.
  Endings(const Graph& graph, int node, int moves, std::vector<uint8_t>& visited);

  /// Adds those of n moves that meet no visited node to counts[n].
  void count_free(const std::vector<uint8_t>& visited, uint64_t* counts);
  [[nodiscard]] double bytes() const {
    return 256 + static_cast<double>(sizeof(Block) * blocks_.size() + 16 * nearby_.size());
  }

 private:
  using Block = std::array<uint64_t, 8>;
  /// The endings of one length fill whole words.
  struct Group {
    size_t endings = 0;
    size_t first_word = 0;
  };

  std::vector<Group> groups_;
  std::vector<int> nearby_;
  /// A row of `width_` for each node nearby, and a last one to work in.
  std::vector<Block> blocks_;
  size_t width_ = 0;
  std::vector<const Block*> rows_;
};

}  // namespace wc::simple
