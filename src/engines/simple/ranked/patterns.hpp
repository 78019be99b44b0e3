// How the strands that cross the frontier are connected behind it. On a plane they cannot cross, so the
// pairs nest like brackets. Up to two strands are loose: they lead to the route's start or end.
#pragma once

#include <map>
#include <vector>

#include "base/errors.hpp"

namespace wc::simple {

/// The patterns with `loose` loose strands, of which at most `buried` lie under a pair. With two loose
/// strands, the pattern of no strands at all stands for a finished route.
struct Family {
  int loose = 0;
  int buried = 0;
  /// For cycles, which have no loose strands. There are then two patterns of no strands: not begun, and
  /// finished.
  bool closes = false;

  friend bool operator==(const Family&, const Family&) = default;
  [[nodiscard]] double patterns(int strands) const;
  /// Over every way to occupy `ports` ports, when `strands` more strands cross elsewhere.
  [[nodiscard]] double states(int ports, int strands = 0) const;
};

/// What a cell does to the strands at one place of a pattern.
enum class Change : uint8_t {
  none,
  /// Two neighbours meet.
  join,
  /// A new pair appears.
  open,
  /// A new loose strand appears.
  begin,
  /// A strand stops at an end of the route.
  cap
};

/// The ranks of a pattern before and after a change.
struct RankPair {
  uint32_t from = 0;
  uint32_t to = 0;
};

/// Numbers the patterns and tabulates changes, each when it is first asked for.
class PatternTables {
 public:
  /// Leaves out the patterns for which the change closes a loop too early, or strands a part of the route.
  const std::vector<RankPair>& table(Family from, Family to, int strands, Change change, int place);

  /// A bound on what the tables from one family take.
  static double bytes(Family family, int most_strands);

 private:
  const std::vector<uint64_t>& words(Family family, int strands);

  std::map<uint32_t, std::vector<uint64_t>> words_;
  std::map<uint32_t, std::vector<RankPair>> tables_;
};

}  // namespace wc::simple
