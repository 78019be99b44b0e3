#include "engines/simple/backtracking/endings.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

namespace wc::simple {
namespace {

// Calls visit(nodes after the first) for each ending.
template <class Visit>
void for_each_ending(const Graph& graph, int node, int moves, std::vector<int>& path,
                     std::vector<uint8_t>& visited,
                     Visit& visit) {  // NOLINT(misc-no-recursion): a few moves deep.
  if (!path.empty() && graph.nodes[node].end) visit(path);
  if (std::ssize(path) == moves) return;
  visited[node] = 1;
  for (const Link& link : graph.links_of(node)) {
    if (visited[link.node] != 0) continue;
    path.push_back(link.node);
    for_each_ending(graph, link.node, moves, path, visited, visit);
    path.pop_back();
  }
  visited[node] = 0;
}

}  // namespace

Endings::Endings(const Graph& graph, int node, int moves, std::vector<uint8_t>& visited)
    : groups_(moves + 2) {
  std::vector<int> path;
  const auto count = [&](const std::vector<int>& ending) { ++groups_[ending.size()].endings; };
  for_each_ending(graph, node, moves, path, visited, count);
  for (int length = 0; length <= moves; ++length)
    groups_[length + 1].first_word = groups_[length].first_word + (groups_[length].endings + 63) / 64;
  width_ = (groups_.back().first_word + 7) / 8;
  boost::unordered_flat_map<int, size_t> rows;
  std::vector<size_t> numbered(moves + 1, 0);
  const auto mark = [&](const std::vector<int>& ending) {
    const size_t bit = 64 * groups_[ending.size()].first_word + numbered[ending.size()]++;
    for (const int passed : ending) {
      const auto [row, is_new] = rows.try_emplace(passed, nearby_.size());
      if (is_new) nearby_.push_back(passed), blocks_.resize(blocks_.size() + width_);
      blocks_[row->second * width_ + bit / 512][bit / 64 % 8] |= uint64_t{1} << bit % 64;
    }
  };
  for_each_ending(graph, node, moves, path, visited, mark);
  blocks_.resize(blocks_.size() + width_);
  blocks_.shrink_to_fit();
  rows_.resize(nearby_.size());
}

void Endings::count_free(const std::vector<uint8_t>& visited, uint64_t* counts) {
  size_t met = 0;
  for (size_t i = 0; i < nearby_.size(); ++i) {
    rows_[met] = &blocks_[i * width_];
    met += visited[nearby_[i]];
  }
  Block* const blocked = blocks_.data() + nearby_.size() * width_;
  for (size_t place = 0; place < width_; ++place) {
    Block any{};
    for (const Block* row : std::span(rows_).first(met)) {
#pragma GCC unroll 8
      for (size_t word = 0; word < 8; ++word) any[word] |= row[place][word];
    }
    blocked[place] = any;
  }
  for (size_t length = 1; length + 1 < groups_.size(); ++length) {
    counts[length] += groups_[length].endings;
    for (size_t word = groups_[length].first_word; word < groups_[length + 1].first_word; ++word)
      counts[length] -= std::popcount(blocked[word / 8][word % 8]);
  }
}

}  // namespace wc::simple
