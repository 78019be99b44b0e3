#include "waycount/guess.hpp"

#include "arith/recurrences.hpp"
#include "arith/weights.hpp"
#include "model/options.hpp"

namespace waycount {

std::optional<Recurrence> guess(const std::vector<Rational>& terms, std::int64_t first,
                                const Options& options) {
  wc::Context context(wc::control_of(options));
  return wc::guess_recurrence({first, terms}, context);
}

std::vector<Rational> extend(const Recurrence& recurrence, std::vector<Rational> terms, std::int64_t first,
                             std::int64_t count, const Options& options) {
  wc::Context context(wc::control_of(options));
  wc::Lease lease;
  std::vector<Rational> all;
  const auto keep = [&](int64_t /*n*/, const Rational& term) {
    context.resize(lease, lease.bytes() + 3 * sizeof term + wc::RationalRing::heap_bytes(term), "the terms");
    all.push_back(term);
  };
  wc::extend_sequence(recurrence, {first, std::move(terms)}, count, keep, context);
  return all;
}

}  // namespace waycount
