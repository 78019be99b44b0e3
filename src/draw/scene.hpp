// Everything that a picture shows, computed before anything is painted.
#pragma once

#include <optional>

#include "draw/sheet.hpp"

namespace wc::draw {

/// Up to this many tiles a side, each has room for its number.
inline constexpr int64_t kMostTilesNumbered = 24;

struct Scene {
  const Question& question;
  /// As the user named them.
  std::string moves;
  /// The expression of `--sum` or `--mean`.
  std::string statistic;
  Sheet sheet;
  /// Under `--mod`.
  std::optional<Numbers> residues{};
  /// The moves that counted routes make.
  std::vector<std::pair<Cell, Cell>> arrows{};
  /// Too many arrows would cross, so only those at a start or an end are kept.
  bool arrows_at_ends = false;
  std::vector<Route> routes{};
  Route cycle{};

  [[nodiscard]] bool is_numbered() const {
    return std::max(sheet.rows(), sheet.cols()) <= kMostTilesNumbered;
  }
};

}  // namespace wc::draw
