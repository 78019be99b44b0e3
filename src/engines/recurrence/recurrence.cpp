// Very many steps, modulo M. With V open cells, the counts for t = 0, 1, ... obey a linear recurrence g of
// order at most V, which 2V of them determine. If x^t = w[0] + w[1] x + ... modulo g, the count for t moves
// is the sum of w[n] times the count for n moves.
//
// An atlas needs one recurrence for all its cells. It is found for a random blend of them, then checked on
// every cell, and extended until the check passes. So chance affects the time, never the answer.
#include "engines/recurrence/recurrence.hpp"

#include <cmath>
#include <random>

#include "engines/recurrence/find_recurrence.hpp"
#include "engines/steps/steps.hpp"

namespace wc::recurrence {
namespace {

using steps::Share;
using steps::Walks;

// FLINT's products cannot be interrupted, and take about a second at this length.
constexpr double kMostCells = 1 << 20;

Box box_in_reach(const Question& question) {
  // A recurrence is for all lengths, so ends that are too near or too far for this one must stay.
  const Walks walks = steps::walks_of(question, question.task, kFar, true);
  return steps::Cone(walks).box({0, walks.steps});
}

int64_t open_cells_in_reach(const Question& question, Context& context) {
  const steps::Tape tape = steps::Tape::plain(question, box_in_reach(question), context);
  return std::count(tape.open(), tape.open() + tape.length(), -1);
}

steps::Stencil::Reader appender(Polynomial& terms) {
  return [&terms](const Count& term) { terms.push_back(term.integer().get_ui()); };
}

Polynomial weights_for(const Question& question, Polynomial recurrence, Context& context) {
  if (recurrence.size() == 1) recurrence = {0, 1};
  const auto power = question.rules.at_most ? sum_of_powers_of_x : power_of_x;
  return power(*question.rules.steps, recurrence, question.arithmetic.modulus, context);
}

Count count_by_recurrence(const Question& question, int64_t cells, Context& context) {
  const ModularRing ring{question.arithmetic.modulus};
  Polynomial terms;
  steps::read_totals(steps::walks_of(question, Task::series_by_steps, 2 * cells + 1, false), appender(terms),
                     {0, 0.9}, context);
  const Polynomial weights = weights_for(question, find_recurrence(terms, ring.modulus, context), context);
  uint64_t sum = 0;
  for (size_t n = 0; n < weights.size(); ++n) ring.add_times(sum, terms[n], weights[n]);
  return Count(Integer(sum));
}

Numbers weighted(const Question& question, Task task, const Polynomial& weights, Share share,
                 Context& context) {
  Walks walks = steps::walks_of(question, task, std::ssize(weights) - 1, true);
  walks.weights = weights;
  return steps::numbers_of(walks, task, share, context);
}

// The numbers of an atlas for 0 to `last` moves, each summed over its cells with the same random factors.
// Spreading the factors from the other side gives these sums for the cost of a plain series.
Polynomial blended_terms(const Question& question, Task task, int64_t last, std::mt19937_64& random,
                         Share share, Context& context) {
  Walks walks = steps::walks_of(question, task, last, true);
  walks.backward = !walks.backward;
  const steps::Course course(walks, context);
  steps::Stencil stencil(course, walks.backward, context);
  steps::Layer layer = stencil.first_layer();
  const ModularRing ring{question.arithmetic.modulus};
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
Polynomial recurrence_of_atlas(const Question& question, Task task, Share share, Context& context) {
  const Modulus modulus = question.arithmetic.modulus;
  Question atlas = question;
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

Numbers numbers_by_recurrence(const Question& question, Context& context) {
  Polynomial recurrence;
  if (question.task == Task::traffic) {
    // Traffic is the convolution of arrivals and departures.
    recurrence = recurrence_of_atlas(question, Task::arrivals, {0, 0.05}, context);
    recurrence = multiply(recurrence, recurrence_of_atlas(question, Task::departures, {0.05, 0.1}, context),
                          question.arithmetic.modulus);
  } else {
    const Task task = question.task == Task::departures ? Task::departures : Task::arrivals;
    recurrence = recurrence_of_atlas(question, task, {0, 0.7}, context);
  }
  return weighted(question, question.task, weights_for(question, recurrence, context),
                  {question.task == Task::traffic ? 0.1 : 0.7, 1}, context);
}

std::optional<Estimate> assess_recurrence(const Question& question, const Context& /*context*/) {
  if (!question.rules.steps || !question.arithmetic.is_modular() || question.heading ||
      !question.rules.only(kSteps | kStopAtEnd) || question.task == Task::routes ||
      question.task == Task::series_by_steps) {
    return {};
  }
  const bool count = question.task == Task::count;
  const double cells = count ? box_in_reach(question).volume() : question.window.volume();
  if (cells > kMostCells) return {};
  const auto terms = static_cast<int64_t>((count ? 2 : 4) * cells);
  Estimate estimate =
      steps::estimate_of(steps::walks_of(question, question.task, terms, true), question.task);
  constexpr double kSecondsForATerm = 1e-7;
  constexpr double kSecondsToSquareATerm = 6e-8;
  const double squarings = std::log2(static_cast<double>(*question.rules.steps) + 2);
  estimate.seconds += 2e-5 + kSecondsForATerm * static_cast<double>(terms) +
                      kSecondsToSquareATerm * cells * std::log2(cells + 2) * squarings +
                      (count ? 1 : 3) * seconds_to_find_recurrence(cells, question.arithmetic.modulus);
  // Modulo 2^64, finding a recurrence holds 128 copies of the terms. FLINT keeps a table of primes.
  constexpr double kBytesForFlint = 1 << 20;
  estimate.bytes += 8192 * cells + kBytesForFlint;
  return estimate;
}

Answer run_recurrence(const Question& question, Context& context) {
  const bool count = question.task == Task::count;
  if (question.arithmetic.modulus.largest == 0) {
    if (count) return {};
    return {.numbers = weighted(question, question.task, {0}, {}, context)};
  }
  const int64_t cells = open_cells_in_reach(question, context);
  constexpr double kBytesForACell = 1024;
  const Lease lease = context.reserve(kBytesForACell * static_cast<double>(cells), "the recurrence");
  if (count) return {.count = count_by_recurrence(question, cells, context)};
  return {.numbers = numbers_by_recurrence(question, context)};
}

}  // namespace

const Engine kRecurrence{
    "recurrence",
    "--steps and --max-steps under --mod, when the moves can cycle on a board of up to 2^20 cells",
    "Counts walks of up to twice as many moves as there are cells, finds the linear recurrence that they "
    "obey, and jumps ahead along it by repeated squaring.",
    assess_recurrence, run_recurrence};

}  // namespace wc::recurrence
