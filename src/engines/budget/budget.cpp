// A modular count is one sweep. An exact one is a sweep for each of enough primes, joined by the Chinese
// remainder theorem, so it needs no more memory.
#include "engines/budget/budget.hpp"

#include <cmath>

#include "arith/crt.hpp"
#include "arith/rings.hpp"
#include "engines/budget/cost_sweep.hpp"
#include "engines/general/survey.hpp"

namespace wc::budget {
namespace {

// The largest primes that leave a 32-bit lane a spare bit.
constexpr int kPrimeBits = 31;
// A multiplicity is that many additions.
constexpr double kMostWays = 64;
constexpr double kSecondsPerCell = 40e-9;
constexpr double kSecondsPerByte = 0.01e-9;

// What the sweeps will take, bounded without looking at the windows.
struct Size {
  double seconds_per_sweep = 0;
  double sweeps = 1;
  double bytes_per_row = 0;
};

// The most indexes that a cell can store; nothing if sums of costs could overflow.
std::optional<double> longest_list(const Question& question, const RowPass& pass) {
  if (question.rules.total_mod) return static_cast<double>(*question.rules.total_mod);
  const Span costs = general::cost_extremes(*question.board.costs);
  const double spread = (general::most_moves(question, pass.reach()) + 1) *
                        (static_cast<double>(costs.hi) - static_cast<double>(costs.lo));
  if (costs.lo == 0)
    return std::clamp(static_cast<double>(general::cost_limit(question.rules)), 0.0, spread) + 1;
  return spread < static_cast<double>(kFar) ? std::optional(spread + 1) : std::nullopt;
}

Size size_of(const Question& question, const RowPass& pass, double list) {
  const Arithmetic& arithmetic = question.arithmetic;
  const double lane = arithmetic.is_modular() && !arithmetic.modulus.fits_32_bits() ? 8 : 4;
  return {.seconds_per_sweep =
              pass.nodes() * (kSecondsPerCell + list * lane * question.moves.total_ways() * kSecondsPerByte),
          .sweeps = arithmetic.is_modular()
                        ? 1
                        : std::ceil(general::most_bits(question, pass.reach()) / (kPrimeBits - 1)) + 1,
          .bytes_per_row = static_cast<double>(pass.cols()) * ((list + kSpareLanes) * lane + 8)};
}

int threads_of(const Size& size, const RowPass& pass, const Context& context) {
  return static_cast<int>(std::min<int64_t>(context.threads_for(size.seconds_per_sweep), pass.rows()));
}

std::optional<Estimate> assess_budget(const Question& question, const Context& context) {
  const Rules& rules = question.rules;
  const unsigned limits = rules.in_force() & ~kStopAtEnd;
  if (limits != kBudget && limits != kTotal && limits != kTotalMod) return {};
  if (!takes_one_pass(question.task) || question.moves.total_ways() > kMostWays) return {};
  const std::optional<RowPass> pass = RowPass::of(question);
  const std::optional<double> list = pass ? longest_list(question, *pass) : std::nullopt;
  if (!list) return {};
  const Size size = size_of(question, *pass, *list);
  const double numbers = std::max(question.numbers(), 1.0);
  const double answer = numbers * (Numbers::bytes_each(question.arithmetic) + 12 * size.sweeps + 32);
  const auto rows = static_cast<double>(pass->depth() + threads_of(size, *pass, context));
  return Estimate{.seconds = 1e-6 + (size.sweeps + 1) * size.seconds_per_sweep,
                  .bytes = rows * size.bytes_per_row + pass->nodes() * Windows::kBytesPerCell + answer +
                           pass->bytes() + 4096};
}

Answer run_budget(const Question& question, Context& context) {
  const RowPass pass = *RowPass::of(question);
  const Windows windows(question, pass, context);
  const int threads = threads_of(size_of(question, pass, *longest_list(question, pass)), pass, context);
  const Arithmetic& arithmetic = question.arithmetic;
  const std::vector<uint64_t> moduli =
      arithmetic.is_modular() ? std::vector{arithmetic.modulus.word()}
                              : crt_primes(kPrimeBits, general::most_bits(question, pass.reach()));
  const auto slots = static_cast<size_t>(std::max(question.numbers(), 1.0));
  std::vector<uint64_t> residues(slots * moduli.size());
  const double share = 1 / static_cast<double>(moduli.size());
  for (size_t i = 0; i < moduli.size(); ++i) {
    sweep_costs(windows, Modulus::of(moduli[i]), threads, {share * static_cast<double>(i), share},
                std::span(residues).subspan(i * slots, slots), context);
  }

  Numbers numbers = Numbers::zeros(arithmetic, slots);
  std::vector<uint64_t> column(moduli.size());
  Pulse pulse(context);
  for (size_t slot = 0; slot < slots; ++slot) {
    pulse(static_cast<int64_t>(moduli.size() * moduli.size()));
    for (size_t i = 0; i < moduli.size(); ++i) column[i] = residues[i * slots + slot];
    if (arithmetic.is_modular()) numbers.set(slot, column[0]);
    if (arithmetic.is_exact()) numbers.set(slot, crt_join(moduli, column));
    if (arithmetic.is_approx()) numbers.set(slot, ApproxRing::from(crt_join(moduli, column)));
  }
  return question.task == Task::count ? Answer{.count = numbers.at(0)}
                                      : Answer{.numbers = std::move(numbers)};
}

}  // namespace

const Engine kBudgetRows{
    .name = "budget",
    .scope =
        "count, arrivals, departures and series --along under one of --budget, --total and --total-mod, with "
        "moves that only go forward",
    .idea =
        "Row by row, each cell gets a list of counts, one for each running cost that matters there. The list "
        "is the sum of those that feed it, shifted by the cell's cost, and is added a vector at a time.",
    .assess = assess_budget,
    .run = run_budget};

}  // namespace wc::budget
