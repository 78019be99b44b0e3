// Bounds the number of routes by the same sweep with the patterns forgotten. That counts each route together
// with every set of loops beside it, and needs only one float for each occupancy of the frontier.
#include <algorithm>
#include <cmath>

#include "engines/simple/ranked/sweep.hpp"

namespace wc::simple {
namespace {

using Weights = std::array<std::vector<double>, kLayers>;

// A site multiplies the largest weight by less than 2^5.
constexpr int kSitesBetweenScalings = 64;
// Raising tiny weights keeps the bound valid, which underflow would not.
constexpr double kLeastWeight = 0x1p-500;
// Covers the rounding of 10^9 additions in a row.
constexpr double kSpareBits = 1e-3;

double largest_of(const Weights& weights) {
  // Separate maxima do not wait for each other.
  std::array<double, 4> largest{};
  for (const auto& layer : weights) {
    for (size_t i = 0; i < layer.size(); i += largest.size()) {
      for (size_t k = 0; k < largest.size(); ++k)
        largest[k] = std::max(largest[k], layer[std::min(i + k, layer.size() - 1)]);
    }
  }
  return std::ranges::max(largest);
}

// Returns log2 of the factor taken out.
double scale_down(Weights& weights) {
  const double largest = std::max(1.0, largest_of(weights));
  for (auto& layer : weights) {
    for (double& weight : layer) weight = weight == 0 ? 0 : std::max(weight / largest, kLeastWeight);
  }
  return std::log2(largest);
}

}  // namespace

Sweep with_tight_bits(Sweep sweep, Context& context) {
  const double layers =
      static_cast<double>(std::ranges::count_if(sweep.capacity, [](int n) { return n >= 0; }));
  const double bytes = 2 * layers * sizeof(double) * std::exp2(sweep.width());
  if (!context.fits(bytes)) return sweep;
  const Lease lease = context.reserve(bytes, "a bound on the count");
  Weights now{{{1.0}}};
  Weights next;
  uint8_t live = 1;
  size_t first_of_pass = 0;
  double bits = kSpareBits;
  for (size_t i = 0; i < sweep.sites.size(); ++i) {
    const Site& site = sweep.sites[i];
    for (int layer = 0; layer < kLayers; ++layer) {
      next[layer].assign(site.has_layer(layer) ? size_t{1} << site.ports : 0, 0);
    }
    const size_t lefts = size_t{1} << site.place;
    const size_t rights = size_t{1} << (site.ports - site.place - site.ports_out());
    for (const Turn& turn : turns_at(site, live)) {
      context.poll();
      for (size_t right = 0; right < rights; ++right) {
        const double* from = &now[turn.from_layer][(right << site.ports_in() | turn.from_ports) * lefts];
        double* to = &next[turn.to_layer][(right << site.ports_out() | turn.to_ports) * lefts];
        for (size_t left = 0; left < lefts; ++left) to[left] += from[left];
      }
    }
    now.swap(next);
    live = site.layers;
    if ((i + 1) % kSitesBetweenScalings == 0) bits += scale_down(now);
    if (!site.closes_pass) continue;
    const double bound = std::clamp(bits + std::log2(largest_of(now)), 0.0, site.bits);
    for (; first_of_pass <= i; ++first_of_pass) sweep.sites[first_of_pass].bits = bound;
  }
  return sweep;
}

}  // namespace wc::simple
