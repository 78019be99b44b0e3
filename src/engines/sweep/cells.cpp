// The sweep for what the vector sweeps leave: exact atlases, approximations, several ends that stop routes,
// and boards too small or too narrow to fill a vector.
#include <cmath>

#include "engines/sweep/cell_sweep.hpp"
#include "engines/sweep/growth.hpp"
#include "engines/sweep/sweep.hpp"
#include "engines/sweep/walled_in.hpp"

namespace wc::sweep {
namespace {

// Threads are started for each band, and meet on each row.
constexpr int64_t kCellBandHeight = 128;
constexpr double kSecondsInRowWorthSharing = 10e-6;

Layout probed(Layout layout) {
  if (const std::optional<int64_t> columns = columns_walled_in(layout)) {
    // Routes that end so soon seldom go much further down than across.
    const double share = static_cast<double>(*columns) / static_cast<double>(layout.frame.cols());
    layout.live_share = share * std::min(1.0, static_cast<double>(*columns) / layout.rows);
  }
  return layout;
}

double limbs_at_most(const Layout& layout) {
  return layout.system->arithmetic.is_exact() ? most_bits(layout) / 64 + 1 : 0;
}

double seconds_per_row(const Layout& layout, double limbs) {
  const Arithmetic& arithmetic = layout.system->arithmetic;
  const double addition = arithmetic.is_exact()    ? 7e-9 + limbs / 2 * 0.4e-9
                          : arithmetic.is_approx() ? 2.5e-9
                                                   : 1.5e-9;
  const double kept = !layout.fills_atlas() ? 0 : arithmetic.is_exact() ? 40e-9 + limbs * 1e-9 : 3e-9;
  return 40e-9 + layout.width * layout.live_share * ((layout.jumps + 2 * layout.rays + 1) * addition + kept);
}

int cell_threads(const Layout& layout, double limbs, const Context& context) {
  const double row = seconds_per_row(layout, limbs);
  const double abreast =
      context.eager() ? INFINITY : std::min(row / kSecondsInRowWorthSharing, layout.width / 128);
  return abreast < 2 ? 1
                     : static_cast<int>(std::min<double>(abreast, context.threads_for(row * layout.rows)));
}

std::optional<Estimate> cells_cost(const Layout& given, const Context& context) {
  const Layout layout = probed(given);
  const double limbs = limbs_at_most(layout);
  const double digits = limbs == 0 ? 0 : 8 * limbs + 32;
  const int threads = cell_threads(layout, limbs, context);
  const double rows = static_cast<double>(layout.rows_back + threads + 1);
  const double per_column = rows * (2 + layout.rays);
  const double fixed = Feed::bytes(layout, kCellBandHeight) + 256 * rows;
  const double sure = sure_share_of_bits(layout) * digits;
  const double value = layout.system->arithmetic.is_modular() ? 8 : 16;
  return Estimate{
      .seconds = 0.4e-6 + layout.rows * seconds_per_row(layout, limbs),
      .bytes = 2 * (fixed + per_column * static_cast<double>(layout.frame.cols()) * (value + digits + 8)) +
               numbers_kept(layout) * digits,
      .least_bytes = fixed + static_cast<double>(layout.rows_back + 1) * layout.width * (value + sure) +
                     numbers_kept(layout) * sure,
      .threads = threads};
}

// An exact atlas that might not fit is first measured with floats, which is far quicker than filling the
// memory.
void check_digits_fit(const Layout& layout, double limbs, Context& context) {
  if (layout.system->board.stream || context.fits(numbers_kept(layout) * (8 * limbs + 32))) return;
  double bytes = 0;
  const auto add_row = [&](const Numbers& row) {
    for (const Approx count : std::get<std::vector<Approx>>(row.values))
      bytes += count.mantissa == 0 ? 0 : 32 + log2_of(count) / 8;
    if (context.fits(bytes)) return;
    over_limit(
        "the digits of this exact atlas take over the memory cap of {}, and perhaps {}; try --mod or "
        "--approx, or raise --memory",
        spell_bytes(context.memory_cap()), spell_bytes(numbers_kept(layout) * (4 * limbs + 32)));
  };
  CellSweep(layout, ApproxRing{}, {Arithmetic::Kind::approx}, 1, add_row, context).run(kCellBandHeight);
}

Numbers sweep_cells(const Layout& given, Context& context) {
  const Layout layout = probed(given);
  const System& system = *layout.system;
  const double limbs = limbs_at_most(layout);
  const Lease lease =
      context.reserve(Feed::bytes(layout, kCellBandHeight) + 256.0 * layout.rows_back, "the rows of counts");
  if (system.arithmetic.is_exact() && layout.fills_atlas() && !layout.sinks())
    check_digits_fit(layout, limbs, context);
  return with_ring(system.arithmetic, [&](auto ring) {
    return CellSweep(layout, ring, system.arithmetic, cell_threads(layout, limbs, context),
                     layout.sinks() ? system.sink : nullptr, context)
        .run(context.eager() ? 5 : kCellBandHeight);
  });
}

constexpr Sweeper kCellSweeper{cells_cost, sweep_cells};

}  // namespace

const Engine kCells{
    .name = "cells",
    .scope = "count, atlas and series --along for forward moves, with no rule but --stop-at-end",
    .idea =
        "It fills the board row by row, each cell being the sum of those that lead to it, and keeps only the "
        "rows that the moves reach back to.",
    .assess = [](const System& system,
                 const Context& context) { return assess_with(kCellSweeper, system, context); },
    .run = [](const System& system,
              Context& context) { return run_with(kCellSweeper, system, context); },
    .streams = true};

}  // namespace wc::sweep
