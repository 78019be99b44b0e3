#include "engines/sweep/driver.hpp"

#include "arith/digits.hpp"
#include "arith/rings.hpp"
#include "base/workers.hpp"
#include "model/reach.hpp"

namespace wc::sweep {
namespace {

constexpr double kSecondsPerProduct = 2e-9;
// Transposing the board's bits, which is also reason enough not to try on a small board.
constexpr double kSecondsToTranspose = 0.15e-9;
constexpr double kCellsWorthTransposing = 4096;
// A large buffer is rounded up to huge pages.
constexpr double kHugePageSlack = 4 << 20;

struct Choice {
  Layout layout;
  Estimate estimate;
};

bool is_sweepable(const System& system) {
  if (!system.heading || system.board.axes != 2 || !system.rules.only(kStopAtEnd)) return false;
  const auto& stream = system.board.stream;
  switch (system.task) {
    case Task::count: return true;
    case Task::arrivals: return !stream || stream->rows();
    case Task::departures:
    case Task::traffic: return !stream;
    case Task::series_along: return !stream && !system.ends_absorb;
    default: return false;
  }
}

Box box_to_sweep(const System& system) {
  if (system.board.stream) return system.board.box;
  if (is_atlas(system.task)) return system.window;
  // With no route at all, any one cell gives the zeros.
  const Box reach = system.reach;
  return reach.empty() ? Box{system.window.lo, system.window.lo} : reach;
}

std::optional<Choice> choose_layout(const Sweeper& sweeper, const System& system, bool backward,
                                    const Context& context) {
  const Box box = box_to_sweep(system);
  std::optional<Choice> best;
  for (const bool transposed : {false, true}) {
    // An atlas is best written in the order that it is stored.
    if (best && (is_atlas(system.task) || box.volume() < kCellsWorthTransposing)) break;
    const auto layout = lay_out(system, box, backward, transposed);
    auto estimate = layout ? sweeper.cost(*layout, context) : std::nullopt;
    if (!estimate) continue;
    const double numbers = numbers_kept(*layout) * Numbers::bytes_each(system.arithmetic);
    estimate->bytes += numbers + std::min(numbers, kHugePageSlack);
    *estimate->least_bytes += numbers;
    if (transposed) estimate->seconds += kSecondsToTranspose * box.volume();
    const auto rank = [&](const Estimate& e) {
      return std::pair(!context.fits(*e.least_bytes), e.seconds / e.threads);
    };
    if (!best || rank(*estimate) < rank(best->estimate)) best = {*layout, std::move(*estimate)};
  }
  return best;
}

// The visits to a cell are the routes to it times the routes on from it.
void multiply_into(Numbers& arrivals, Numbers& departures, const Arithmetic& arithmetic, Context& context) {
  constexpr int64_t kAtOnce = 1 << 10;
  const auto size = static_cast<int64_t>(arrivals.size());
  const uint64_t modulus = arithmetic.modulus.word();
  const uint64_t inverse = UINT64_MAX / std::max<uint64_t>(modulus, 1);
  const auto multiply = [&]<class List>(List& to) {
    using Value = typename List::value_type;
    List& onward = std::get<List>(departures.values);
    const int threads = context.threads_for(kSecondsPerProduct * static_cast<double>(size));
    parallel_for(context, threads, (size + kAtOnce - 1) / kAtOnce, [&](int64_t part, int /*worker*/) {
      for (int64_t i = part * kAtOnce; i < std::min(size, (part + 1) * kAtOnce); ++i) {
        if constexpr (std::is_same_v<Value, uint32_t>) {
          // Barrett's quotient is at most one short.
          const uint64_t product = uint64_t{to[i]} * onward[i];
          const uint64_t rest = product - static_cast<uint64_t>(Uint128{product} * inverse >> 64) * modulus;
          to[i] = static_cast<Value>(std::min(rest, rest - modulus));
        } else if constexpr (std::is_same_v<Value, uint64_t>) {
          to[i] = ModularRing{arithmetic.modulus}.multiply(to[i], onward[i]);
        } else if constexpr (std::is_same_v<Value, Approx>) {
          to[i] = ApproxRing::multiply(to[i], onward[i]);
        } else {
          // Freed as they are used, so that the products take the factors' place.
          to[i] *= Integer(std::move(onward[i]));
        }
      }
    });
  };
  std::visit(multiply, arrivals.values);
}

}  // namespace

double numbers_kept(const Layout& layout) {
  return layout.fills_atlas() && layout.sinks() ? 0 : std::max(layout.system->numbers(), 1.0);
}

Strides strides_of(const Frame& frame) {
  const auto index = [&](Cell cell) { return frame.box.index(frame.to_board(cell)); };
  return {index({}), index({1, 0}) - index({}), index({0, 1}) - index({})};
}

std::optional<Estimate> assess_with(const Sweeper& sweeper, const System& system,
                                    const Context& context) {
  if (!is_sweepable(system)) return {};
  auto choice = choose_layout(sweeper, system, system.task == Task::departures, context);
  if (!choice) return {};
  Estimate& estimate = choice->estimate;
  if (system.task == Task::traffic) {
    const auto back = choose_layout(sweeper, system, true, context);
    if (!back) return {};
    estimate.seconds += back->estimate.seconds + kSecondsPerProduct * system.numbers();
    estimate.bytes += back->estimate.bytes;
    *estimate.least_bytes += *back->estimate.least_bytes;
  }
  if (!context.fits(*estimate.least_bytes)) {
    const bool could_sink =
        system.task == Task::arrivals && !system.sink && choice->layout.frame.is_upright();
    estimate.advice = system.arithmetic.is_exact() ? "try --mod or --approx" : "";
    if (could_sink)
      estimate.advice +=
          fmt::format("{}write the atlas to a file with -o", estimate.advice.empty() ? "" : ", or ");
  }
  return std::move(estimate);
}

Answer run_with(const Sweeper& sweeper, const System& system, Context& context) {
  const auto pass = [&](bool backward, Lease& lease) {
    const Layout layout = choose_layout(sweeper, system, backward, context)->layout;
    context.resize(lease, numbers_kept(layout) * Numbers::bytes_each(system.arithmetic), "the answer");
    return sweeper.sweep(layout, context);
  };
  Lease lease;
  Numbers numbers = pass(system.task == Task::departures, lease);
  if (system.task == Task::count) return {.count = numbers.at(0)};
  if (system.task == Task::traffic) {
    const Lease digits = context.reserve(bytes_of_digits(numbers), "the arrivals");
    Lease second_lease;
    Numbers departures = pass(true, second_lease);
    multiply_into(numbers, departures, system.arithmetic, context);
  }
  return {.numbers = std::move(numbers)};
}

}  // namespace wc::sweep
