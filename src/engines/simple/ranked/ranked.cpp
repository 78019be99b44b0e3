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
  const double seconds = sweep_work(sweep, digits).seconds() / std::max(1.0, passes / kPassesLikeAStart);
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
    over_limit("the frontier would take {} of memory, over the cap of {}; {}", spell_bytes(fit.bytes),
               spell_bytes(context.memory_cap()),
               ways_to_fit(advice_for(sweep, digits, context), fit.bytes, context));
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
  const Fit fit = fit_of(sweep, wide, context);
  Estimate estimate{.work = sweep_work(sweep, wide),
                    .bytes = fit.bytes,
                    .least_bytes = std::min(sweep_bytes(sweep, narrow, 1, context), fit.bytes),
                    .threads = fit.threads};
  if (context.fits(estimate.bytes)) {
    // Page faults matter in a maze, where the sweep is at its widest only briefly.
    estimate.work += estimate.bytes * kFreshByte;
    return estimate;
  }
  // Under a tighter bound, the limbs may fit after all.
  estimate.bytes = std::max(estimate.least_bytes, context.memory_cap());
  estimate.work = wide.limbs * sweep_work(sweep, narrow);
  if (!context.fits(estimate.least_bytes)) estimate.advice = advice_for(sweep, narrow, context);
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
  const auto residue = [&](uint64_t prime, Share own) {
    return std::vector<uint64_t>{sweep_within_cap(sweep, {Modulus::of(prime)}, context, own).get_ui()};
  };
  return by_residues({bits, kLimbBits}, residue, context, share)[0];
}

}  // namespace wc::simple
