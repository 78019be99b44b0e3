#include "system/jump_windows.hpp"

#include <algorithm>

namespace wc {

void join_along(std::vector<JumpWindow>& windows, int axis) {
  const auto line_of = [&](const JumpWindow& w) {
    return std::tuple(w.from, w.to, w.ways, w.mask, w.jumps.span(1 - axis).lo, w.jumps.span(1 - axis).hi);
  };
  std::ranges::sort(windows, {},
                    [&](const JumpWindow& w) { return std::pair(line_of(w), w.jumps.span(axis).lo); });
  std::vector<JumpWindow> joined;
  for (const JumpWindow& window : windows) {
    if (!joined.empty() && line_of(joined.back()) == line_of(window) &&
        joined.back().jumps.span(axis).hi + 1 == window.jumps.span(axis).lo) {
      coordinate(joined.back().jumps.hi, axis) = window.jumps.span(axis).hi;
    } else {
      joined.push_back(window);
    }
  }
  windows = std::move(joined);
}

}  // namespace wc
