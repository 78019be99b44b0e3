// A partial route, and the part of the graph that its continuations can still use.
#pragma once

#include "engines/simple/cover_test.hpp"
#include "engines/simple/search/chart.hpp"

namespace wc::simple {

/// Where a partial route stands.
struct Stand {
  State state;
  int node = 0;
  /// In the finest chart.
  int place = 0;
  /// The move that led here, by its place in the move set.
  int move = 0;
  /// How many more moves it may make.
  int left = 0;
  MoveLabels labels{};
};

class Trail {
 public:
  static constexpr int kNoLimit = kUnreachable - 1;

  /// The machine and the graph must outlive it. The graph is the question's, trimmed.
  Trail(const StateMachine& machine, const Graph& graph, Context& context);

  /// The question's own limit on moves, if it matters.
  [[nodiscard]] int limit() const;
  /// No route has fewer moves.
  [[nodiscard]] int fewest_moves() const;

  /// The first stands, or those one move on from the last, in the order of routes.
  [[nodiscard]] std::vector<Stand> starts(int limit) const;
  void add_moves(const Stand& from, std::vector<Stand>& stands) const;

  void push(int node);
  void pop(int node);

  /// For the stand that was pushed last: false if it surely leads to no route. Otherwise it writes a key, and
  /// stands with equal keys have the same continuations. It counts its work in `work`.
  bool look_ahead(const Stand& stand, std::string& key, int64_t& work);
  /// For a stand that led on to a route before its last move: whether a look at the cells nearby shows that
  /// it still does. That is so if the cell behind it cuts nothing off.
  bool surely_leads_on(const Stand& stand);
  /// A stronger test than `look_ahead` makes, for the required nodes.
  bool may_cover(const Stand& stand, int64_t& work);
  /// The number of the answer that the route counts for if it stops at the stand that was pushed last.
  [[nodiscard]] std::optional<int64_t> slot(const Stand& stand) const;

 private:
  struct Flood {
    /// The places that it reached; none if they were too many.
    std::span<const int> usable{};
    /// It stopped early, with no visited cell left between it and an end.
    bool is_clear = false;
  };

  [[nodiscard]] const Chart& finest() const { return fine_ ? *fine_ : coarse_; }
  Flood flood(const Chart& chart, int place, int left, size_t most, int clear, std::string& key);
  [[nodiscard]] bool can_visit_required(std::span<const int> usable) const;

  const StateMachine& machine_;
  const Graph& graph_;
  Chart coarse_;
  std::optional<Chart> fine_;
  bool has_counters_;
  bool has_exact_steps_;
  bool reads_choices_;
  std::vector<uint8_t> visited_;
  std::vector<int> route_;
  /// For each cell of the route, the fewest moves to an end from it or from a cell before it.
  std::vector<int> nearest_{kUnreachable};
  int required_left_;
  /// The number of the last flood that met each place.
  std::vector<uint64_t> met_;
  uint64_t floods_ = 0;
  std::vector<int> queue_;
  std::optional<CoverTest> cover_test_;
};

}  // namespace wc::simple
