// `--first`, `--nth` and `--sample` over any numbered set of routes. A sample is the route at a random
// rank, so a seed gives the same sample whichever engine runs.
#pragma once

#include <memory>
#include <span>

#include "system/system.hpp"

namespace wc::routes {

/// Finitely many routes, numbered from 0 in the documented order. It owns everything that it needs.
class RankedRoutes {
 public:
  virtual ~RankedRoutes() = default;

  [[nodiscard]] virtual const Integer& total() const = 0;
  /// The rank is below the total.
  virtual void unrank(Integer rank, Route& route, Context& context) = 0;

  /// As in `RouteSource`.
  [[nodiscard]] virtual std::string letters() const { return {}; }

  /// For a source that finds many routes in one pass: how many ranks it wants to hear of in advance.
  [[nodiscard]] virtual int64_t lookahead() const { return 1; }
  /// Announces the ranks of the next calls of `unrank`, in order.
  virtual void prepare(std::span<const Integer> /*ranks*/, Context& /*context*/) {}
};

/// Whether the selection needs ranks. If not, a listing serves it without counting.
inline bool needs_ranks(const Selection& selection) { return selection.nth || selection.sample; }

/// Any selection, lazily. Throws at once if `nth` is past the last route, or there is none to sample.
/// `noun` is what messages call one of them.
std::shared_ptr<RouteSource> select(std::shared_ptr<RankedRoutes> ranked, const Selection& selection,
                                    std::string_view noun = "route");

/// Cuts a listing of all the routes to `selection.first`, if that is set.
std::shared_ptr<RouteSource> first_of(std::shared_ptr<RouteSource> all, const Selection& selection);

/// A move of multiplicity `ways` leads to `count` routes, each listed that many times over. If the rank is
/// among them it becomes the rank after the move; if not, they are taken off it.
inline bool enter_or_skip(Integer& rank, const Integer& count, uint64_t ways) {
  if (rank < count) return true;
  mpz_submul_ui(rank.get_mpz_t(), count.get_mpz_t(), ways);
  if (rank >= 0) return false;
  mpz_fdiv_r(rank.get_mpz_t(), rank.get_mpz_t(), count.get_mpz_t());
  return true;
}

}  // namespace wc::routes
