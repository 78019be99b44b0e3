// The rules that a user states as expressions, parsed. Only src/rules gives them a meaning.
#pragma once

#include "model/expr/parser.hpp"
#include "waycount/options.hpp"

namespace wc {

inline constexpr size_t kMostCounters = 1000;

struct OwnRules {
  std::vector<expr::Definition> counters{};
  /// Cut at each `and`, in order. `--avoid` comes first.
  std::vector<expr::Node> allow{};
  std::vector<expr::Node> accept{};
  std::optional<expr::Node> move_cost{};
  /// A part of `--where` that may give a fault. It is evaluated on each cell stood on, to report that.
  std::optional<expr::Node> on_every_cell{};

  /// Counters alone change no count.
  [[nodiscard]] bool empty() const { return allow.empty() && accept.empty() && !move_cost && !on_every_cell; }

  template <class Visit>
  void for_each_expression(Visit visit) const {
    for (const expr::Definition& counter : counters) visit(counter.first), visit(counter.next);
    for (const expr::Node& test : allow) visit(test);
    for (const expr::Node& test : accept) visit(test);
    if (move_cost) visit(*move_cost);
  }
};

/// The scope is the board's.
OwnRules parse_own_rules(const waycount::Options& options, expr::Scope scope, const std::string& move_names);
/// Like "after every move, v < prev.v".
std::vector<std::string> phrases_of_own_rules(const waycount::Options& options);

/// A test like X <= 9, 10 > X or X = 9.
struct UpperLimit {
  const expr::Node* subject = nullptr;
  int64_t most = 0;
  bool is_exact = false;
};
std::optional<UpperLimit> limit_in(const expr::Node& test);

}  // namespace wc
