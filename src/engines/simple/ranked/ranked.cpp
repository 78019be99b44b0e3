// Chooses the digits of a count. Limbs grow with the sweep, so they take fewer additions than residues,
// but all of them are in memory at once.
#include "engines/simple/ranked/ranked.hpp"

#include <algorithm>
#include <cmath>

#include "arith/crt.hpp"

namespace wc::simple {
namespace {

// Slots are bits of a 32-bit word, and a pattern is 64 bits. This width already takes 15 terabytes.
constexpr int kMostPorts = 30;
// Page faults. They matter in a maze, where the sweep is at its widest only briefly.
constexpr double kSecondsForAFreshByte = 5e-10;

Digits limbs_for(double bits) { return {.limbs = static_cast<int>(bits / kLimbBits) + 1}; }

Digits small_residue() { return {Modulus::of(uint64_t{1} << kLimbBits)}; }

struct Fit {
  int threads = 1;
  double bytes = 0;
};

// Each thread has scratch memory, so fewer of them may fit.
Fit fit_of(const Sweep& sweep, Digits digits, const Context& context) {
  if (sweep.width() > kMostPorts) return {1, std::min<double>(sweep_bytes(sweep, digits, 1, context), kFar)};
  // The threads meet after every pass, and this many meetings cost as much as starting one.
  constexpr double kPassesLikeAStart = 4;
  const auto passes = std::ranges::count(sweep.sites, true, &Site::closes_pass);
  const double seconds = sweep_seconds(sweep, digits) / std::max(1.0, passes / kPassesLikeAStart);
  for (int threads = context.threads_for(seconds);; threads /= 2) {
    const double bytes = sweep_bytes(sweep, digits, threads, context);
    if (threads == 1 || context.fits(bytes)) return {threads, bytes};
  }
}

// How far the sweep must narrow to fit.
int widest_that_fits(const Sweep& sweep, Digits digits, const Context& context) {
  Sweep narrower{.families = sweep.families, .capacity = sweep.capacity};
  while (narrower.width() > 0 && !context.fits(fit_of(narrower, digits, context).bytes)) {
    const int cut = std::max(1, narrower.width() - kMostPorts);
    for (int& ports : narrower.capacity) ports = std::max(-1, ports - cut);
  }
  return narrower.width();
}

std::string advice_for(const Sweep& sweep, Digits digits, const Context& context) {
  const int width = widest_that_fits(sweep, digits, context);
  if (width <= 0) return {};
  return fmt::format("the sweep crosses {} open cells at once, and a board {} wide would fit", sweep.width(),
                     width);
}

}  // namespace

Integer sweep_within_cap(const Sweep& sweep, Digits digits, Context& context, Share share) {
  if (sweep.width() > kMostPorts)
    over_limit("the sweep crosses {} open cells at once, but the limit is {}", sweep.width(), kMostPorts);
  const Fit fit = fit_of(sweep, digits, context);
  if (!context.fits(fit.bytes)) {
    const std::string advice = advice_for(sweep, digits, context);
    over_limit("the frontier would take {} of memory, over the cap of {}; {}", spell_bytes(fit.bytes),
               spell_bytes(context.memory_cap()), advice.empty() ? "raise --memory" : advice);
  }
  const Lease lease = context.reserve(fit.bytes, "the frontier");
  return run_sweep(sweep, digits, fit.threads, context, share);
}

int widest_open_board(const Context& context) {
  Sweep sweep;
  sweep.capacity.fill(-1);
  for (const int deferred : {0, int{kDeferred}}) {
    sweep.families[kStarted | deferred] = {.loose = 1};
    sweep.capacity[kStarted | deferred] = kMostPorts - deferred;
  }
  return widest_that_fits(sweep, small_residue(), context);
}

Estimate ranked_estimate(const Sweep& sweep, const Arithmetic& arithmetic, const Context& context) {
  const Digits narrow = arithmetic.is_modular() ? Digits{arithmetic.modulus} : small_residue();
  const Digits wide = arithmetic.is_modular() ? narrow : limbs_for(sweep.bits());
  Estimate estimate{sweep_seconds(sweep, wide), fit_of(sweep, wide, context).bytes,
                    sweep_bytes(sweep, narrow, 1, context)};
  estimate.least_bytes = std::min(*estimate.least_bytes, estimate.bytes);
  if (context.fits(estimate.bytes)) {
    estimate.seconds += kSecondsForAFreshByte * estimate.bytes;
    return estimate;
  }
  // Under a tighter bound, the limbs may fit after all.
  estimate.bytes = std::max(*estimate.least_bytes, context.memory_cap());
  estimate.seconds = wide.limbs * sweep_seconds(sweep, narrow);
  if (!context.fits(*estimate.least_bytes)) estimate.advice = advice_for(sweep, narrow, context);
  return estimate;
}

Integer ranked_count(Sweep sweep, const Arithmetic& arithmetic, Context& context, Share share) {
  if (arithmetic.is_modular()) return sweep_within_cap(sweep, {arithmetic.modulus}, context, share);
  if (sweep.bits() >= kLimbBits && context.fits(fit_of(sweep, small_residue(), context).bytes))
    sweep = with_tight_bits(std::move(sweep), context);
  const double bits = sweep.bits();
  if (context.fits(fit_of(sweep, limbs_for(bits), context).bytes)) {
    return sweep_within_cap(sweep, limbs_for(bits), context, share);
  }
  const std::vector<uint64_t> primes = crt_primes(kLimbBits, bits);
  std::vector<uint64_t> residues;
  for (const uint64_t prime : primes) {
    const Share own = share.piece(residues.size(), primes.size());
    residues.push_back(sweep_within_cap(sweep, {Modulus::of(prime)}, context, own).get_ui());
  }
  return crt_join(primes, residues);
}

}  // namespace wc::simple
