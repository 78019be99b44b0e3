#include "checks.hpp"
#include "model/condition.hpp"
#include "model/expr/parser.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool where(std::string_view bytes) {
  const expr::Scope scope{
      .may_read = expr::kCell, .axes = 3, .first_index = static_cast<int64_t>(bytes.size() % 2)};
  const auto parsed = unless_refused([&] { return region_of(parse_list("--where", bytes, scope), {}); });
  if (!parsed) return false;
  const Region& region = *parsed;
  for (const int64_t middle : {int64_t{0}, kFar - 4, 4 - kFar}) {
    const Span window{middle - 4, middle + 4};
    Span kept;
    for (int64_t col = window.lo; col <= window.hi; ++col) {
      if (region.contains({middle + 1, col})) kept = {kept.empty() ? col : kept.lo, col};
    }
    const Span extent = region.extent({middle + 1}, 1, window);
    require(kept.empty() || (extent.lo <= kept.lo && kept.hi <= extent.hi), "a row's extent holds its cells");
    require(region.sieve() != nullptr || (kept.empty() ? extent.empty() : extent == kept),
            "a linear region's extent is exact");
  }
  return true;
}

}  // namespace wc::fuzz
