// Very many steps, modulo M. With V open cells, the counts for t = 0, 1, ... obey a linear recurrence g of
// order at most V, which 2V of them determine. If x^t = w[0] + w[1] x + ... modulo g, the count for t moves
// is the sum of w[n] times the count for n moves.
//
// An atlas needs one recurrence for all its cells. It is found for a random blend of them, then checked on
// every cell, and extended until the check passes. So chance affects the time, never the answer.
#include "engines/recurrence/recurrence.hpp"

#include <cmath>
#include <random>

#include "arith/find_recurrence.hpp"
#include "engines/stencil/steps.hpp"

namespace wc::recurrence {
namespace {

using steps::Share;
using steps::Walks;

// FLINT's products cannot be interrupted, and take about a second at this length.
constexpr double kMostCells = 1 << 20;

Box box_in_reach(const System& system) {
  // A recurrence is for all lengths, so ends that are too near or too far for this one must stay.
  const Walks walks = steps::walks_of(system, system.task, kFar, true);
  return steps::Cone(walks).box({0, walks.steps});
}

int64_t open_cells_in_reach(const System& system, Context& context) {
  const steps::Tape tape = steps::Tape::plain(system, box_in_reach(system), context);
  return std::count(tape.open(), tape.open() + tape.length(), -1);
}

steps::Stencil::Reader appender(Polynomial& terms) {
  return [&terms](const Count& term) { terms.push_back(term.integer().get_ui()); };
}

Polynomial weights_for(const System& system, Polynomial recurrence, Context& context) {
  if (recurrence.size() == 1) recurrence = {0, 1};
  const auto power = system.rules.at_most ? sum_of_powers_of_x : power_of_x;
  return power(*system.rules.steps, recurrence, system.arithmetic.modulus, context);
}

Count count_by_recurrence(const System& system, int64_t cells, Context& context) {
  const ModularRing ring{system.arithmetic.modulus};
  Polynomial terms;
  steps::read_totals(steps::walks_of(system, Task::series_by_steps, 2 * cells + 1, false), appender(terms),
                     {0, 0.9}, context);
  const Polynomial weights = weights_for(system, find_recurrence(terms, ring.modulus, context), context);
  uint64_t sum = 0;
  for (size_t n = 0; n < weights.size(); ++n) ring.add_times(sum, terms[n], weights[n]);
  return Count(Integer(sum));
}

Numbers weighted(const System& system, Task task, const Polynomial& weights, Share share,
                 Context& context) {
  Walks walks = steps::walks_of(system, task, std::ssize(weights) - 1, true);
  walks.weights = weights;
  return steps::numbers_of(walks, task, share, context);
}

// The numbers of an atlas for 0 to `last` moves, each summed over its cells with the same random factors.
// Spreading the factors from the other side gives these sums for the cost of a plain series.
Polynomial blended_terms(const System& system, Task task, int64_t last, std::mt19937_64& random,
                         Share share, Context& context) {
  Walks walks = steps::walks_of(system, task, last, true);
  walks.backward = !walks.backward;
  const steps::Course course(walks, context);
  steps::Stencil stencil(course, walks.backward, context);
  steps::Layer layer = stencil.first_layer();
  const ModularRing ring{system.arithmetic.modulus};
  course.tape.for_each([&](Cell, int64_t, int64_t index) { layer.write(ring, index, ring.from(random())); });
  Polynomial terms;
  appender(terms)(stencil.total(layer));
  steps::run_pass(course, stencil, layer, appender(terms), share, context);
  return terms;
}

bool all_zero(const Numbers& numbers) {
  const auto is_zero = [](uint64_t residue) { return residue == 0; };
  const auto* narrow = std::get_if<Buffer<uint32_t>>(&numbers.values);
  return narrow != nullptr ? std::ranges::all_of(*narrow, is_zero)
                           : std::ranges::all_of(std::get<Buffer<uint64_t>>(numbers.values), is_zero);
}

// `task` is arrivals or departures.
Polynomial recurrence_of_atlas(const System& system, Task task, Share share, Context& context) {
  const Modulus modulus = system.arithmetic.modulus;
  System atlas = system;
  atlas.task = task;
  const int64_t cells = open_cells_in_reach(atlas, context);
  std::mt19937_64 random(cells);
  Polynomial known{1};
  while (!all_zero(weighted(atlas, task, known, {share.from, share.from}, context))) {
    // The recurrence so far is applied to the terms, and what it leaves gets a recurrence of its own.
    const int64_t degree = std::ssize(known) - 1;
    const Polynomial terms = blended_terms(atlas, task, degree + 2 * cells, random, share, context);
    const Polynomial left = multiply(terms, Polynomial(known.rbegin(), known.rend()), modulus);
    known = multiply(known, find_recurrence(std::span(left).subspan(degree, 2 * cells), modulus, context),
                     modulus);
    share.from = share.to;
  }
  return known;
}

Numbers numbers_by_recurrence(const System& system, Context& context) {
  Polynomial recurrence;
  if (system.task == Task::traffic) {
    // Traffic is the convolution of arrivals and departures.
    recurrence = recurrence_of_atlas(system, Task::arrivals, {0, 0.05}, context);
    recurrence = multiply(recurrence, recurrence_of_atlas(system, Task::departures, {0.05, 0.1}, context),
                          system.arithmetic.modulus);
  } else {
    const Task task = system.task == Task::departures ? Task::departures : Task::arrivals;
    recurrence = recurrence_of_atlas(system, task, {0, 0.7}, context);
  }
  return weighted(system, system.task, weights_for(system, recurrence, context),
                  {system.task == Task::traffic ? 0.1 : 0.7, 1}, context);
}

std::optional<Estimate> assess_recurrence(const System& system, const Context& /*context*/) {
  if (!system.rules.steps || !system.arithmetic.is_modular() || system.heading ||
      !system.rules.only(kSteps | kStopAtEnd) || system.task == Task::routes ||
      system.task == Task::series_by_steps) {
    return {};
  }
  const bool count = system.task == Task::count;
  const double cells = count ? box_in_reach(system).volume() : system.window.volume();
  if (cells > kMostCells) return {};
  const auto terms = static_cast<int64_t>((count ? 2 : 4) * cells);
  Estimate estimate =
      steps::estimate_of(steps::walks_of(system, system.task, terms, true), system.task);
  constexpr double kSecondsForATerm = 1e-7;
  constexpr double kSecondsToSquareATerm = 6e-8;
  const double squarings = std::log2(static_cast<double>(*system.rules.steps) + 2);
  estimate.seconds += 2e-5 + kSecondsForATerm * static_cast<double>(terms) +
                      kSecondsToSquareATerm * cells * std::log2(cells + 2) * squarings +
                      (count ? 1 : 3) * seconds_to_find_recurrence(cells, system.arithmetic.modulus);
  // Modulo 2^64, finding a recurrence holds 128 copies of the terms. FLINT keeps a table of primes.
  constexpr double kBytesForFlint = 1 << 20;
  estimate.bytes += 8192 * cells + kBytesForFlint;
  return estimate;
}

Answer run_recurrence(const System& system, Context& context) {
  const bool count = system.task == Task::count;
  if (system.arithmetic.modulus.largest == 0) {
    if (count) return {};
    return {.numbers = weighted(system, system.task, {0}, {}, context)};
  }
  const int64_t cells = open_cells_in_reach(system, context);
  constexpr double kBytesForACell = 1024;
  const Lease lease = context.reserve(kBytesForACell * static_cast<double>(cells), "the recurrence");
  if (count) return {.count = count_by_recurrence(system, cells, context)};
  return {.numbers = numbers_by_recurrence(system, context)};
}

}  // namespace

const Engine kRecurrence{
    "recurrence",
    "--steps and --max-steps under --mod, when the moves can cycle on a board of up to 2^20 cells",
    "Counts walks of up to twice as many moves as there are cells, finds the linear recurrence that they "
    "obey, and jumps ahead along it by repeated squaring.",
    assess_recurrence, run_recurrence};

}  // namespace wc::recurrence
