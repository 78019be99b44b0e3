// A question as the user put it, validated once. Only src/rules gives its rules a meaning.
#pragma once

#include <optional>
#include <vector>

#include "model/options.hpp"
#include "model/own_rules.hpp"
#include "model/setting.hpp"
#include "waycount/options.hpp"

namespace wc {

/// The rules that are in force, as bits.
enum RuleBit : unsigned {
  kStopAtEnd = 1U << 0,
  kSteps = 1U << 1,
  kSimple = 1U << 2,
  kHamiltonian = 1U << 3,
  kBudget = 1U << 4,
  kTotal = 1U << 5,
  kTotalMod = 1U << 6,
  kBreaks = 1U << 7,
  kMaxTurns = 1U << 8,
  kVia = 1U << 9,
  kShortest = 1U << 10,
  kCheapest = 1U << 11,
  kRichest = 1U << 12,
  kOwnRules = 1U << 13,
  kClosedRoutes = 1U << 14,
};

inline constexpr size_t kMostVia = 30;

struct Rules {
  /// No move leaves an end, even when it is the start.
  bool stop_at_end = false;
  std::optional<int64_t> steps{};
  /// `steps` is a limit, not a target.
  bool at_most = false;
  /// Set with `hamiltonian` too. Alone, it is dropped when the moves cannot cycle.
  bool simple = false;
  bool hamiltonian = false;
  /// It sets `simple` too. The starts and the ends are then any cell, or a `via` cell.
  bool cycles = false;
  /// The cost rules come with `board.costs`, or with a cost for each move.
  std::optional<int64_t> budget{};
  /// Unset under `total_mod`, which uses `remainder`.
  std::optional<int64_t> total{};
  std::optional<int64_t> total_mod{};
  int64_t remainder = 0;
  /// The XOR of the costs. No option sets it: `--accept` is restated so.
  std::optional<int64_t> total_xor{};
  /// Whether the tests on the costs were restated from `--accept`, which messages must then name.
  bool total_is_own = false;
  /// A start or an end on a closed cell takes a break too. A ray may land on a closed cell, never cross one.
  int64_t breaks = 0;
  /// Moves that point the same way have one direction, and 0,0 keeps the last.
  std::optional<int64_t> max_turns{};
  /// Sorted, distinct and inside the box. A route visits only the cells that it stands on.
  std::vector<Cell> via{};
  /// At most one of these three. In an atlas of arrivals or departures, or in a series, each number is
  /// of its own best routes.
  bool shortest = false;
  bool cheapest = false;
  bool richest = false;
  /// Null if there are none.
  std::shared_ptr<const OwnRules> own{};
  /// The user's own rules in words, with those that have become part of the moves or the steps.
  std::vector<std::string> own_phrases{};

  [[nodiscard]] unsigned in_force() const;
  /// Whether no other rule is in force, as in `only(kSteps | kStopAtEnd)`.
  [[nodiscard]] bool only(unsigned carried) const { return (in_force() & ~carried) == 0; }
};

struct Question : Setting {
  Rules rules;
  /// Under `--journal`: tells this question from others.
  uint64_t digest = 0;
};

enum class Verb { count, atlas, series, routes };

/// Checks the options against the board and each other, and fills in the defaults.
Question make_question(Verb verb, Board board, const Options& options, Context& context);
Question make_question(Verb verb, Board board, const Options& options);

/// Whether the options read the board's cells or its height, so that it cannot be a stream.
bool needs_whole_board(const Board& board, const Options& options);

}  // namespace wc
