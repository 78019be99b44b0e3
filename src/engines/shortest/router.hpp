// Counts shortest routes on one tape, for one pair of ends after another.
#pragma once

#include "engines/shortest/search.hpp"

namespace wc::shortest {

class Router {
 public:
  /// About the most that it holds for each cell, with counts of ordinary length.
  static constexpr double kBytesForACell = 100;

  /// The question gives the task and the arithmetic. Both it and the tape must outlive this.
  Router(const System& system, const steps::Tape& tape, Context& context);

  Answer solve(const Ends& start, const Ends& end);

 private:
  static constexpr int32_t kNoNode = -1;

  void choose_nodes(bool only_on_routes);
  template <class Ring>
  class Spreader;
  template <class Ring>
  Answer answer_in(const Ring& ring);

  const System& system_;
  Context& context_;
  Search search_;
  Lease lease_;
  /// The cells that get a count, each after those that lead to it; and for each cell its place there.
  std::vector<int32_t> nodes_;
  std::vector<int32_t> node_at_;
};

}  // namespace wc::shortest
