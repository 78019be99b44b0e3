// With V states, the counts for t = 0, 1, ... obey a linear recurrence g of order at most V, which 2V of them
// determine. If x^t = w[0] + w[1] x + ... modulo g, the count for t moves is the sum of w[n] times the count
// for n moves. Time O(V^2) for the terms, and O(V log V log t) for the jump.
//
// An atlas needs one recurrence for all its states. It is found for a random blend of them, then checked on
// every state, and extended until the check passes. So chance affects the time, never the answer.
#include "engines/stencil/recurrence.hpp"

#include <random>

#include "arith/find_recurrence.hpp"
#include "arith/polynomial.hpp"
#include "engines/stencil/estimate.hpp"
#include "engines/stencil/passes.hpp"

namespace wc::stencil {
namespace {

// FLINT's products cannot be interrupted, and take about a second at this length.
constexpr double kMostStates = 1 << 20;

// A recurrence is for all lengths, so ends that are too near or too far for this one must stay.
Walks walks_of_any_length(const System& system, Task task) { return walks_of(system, task, kFar, true); }

int64_t states_in_reach(const System& system, Task task, Context& context) {
  const Walks walks = walks_of_any_length(system, task);
  int64_t cells = 0;
  FlatBoard::plain(system, Reachable(walks).box({0, walks.steps}), context)
      .for_each([&](Cell, int64_t, int64_t) { ++cells; });
  return cells * sums_of(walks).size() * system.layers->standing;
}

// The totals of 0, 1, ... moves. With `random`, the walks set out from every state, in random numbers.
Polynomial terms_of(const Walks& walks, std::mt19937_64* random, Share share, Context& context) {
  const Course course(walks, context);
  Stencil stencil(course, walks.backward, context);
  Snapshot counts = stencil.first_snapshot(context);
  const ModularRing ring{walks.system->arithmetic.modulus};
  for (int64_t sheet = 0; random != nullptr && sheet < course.sheets(); ++sheet) {
    course.board.for_each([&](Cell, int64_t, int64_t index) {
      store_residue(course.kernels, counts.planes[0].data(), sheet * course.pitch + index,
                    ring.from((*random)()));
    });
  }
  Polynomial terms;
  const Stencil::Reader append = [&](int64_t /*time*/, std::span<const LaneSum> sums) {
    terms.push_back(counts.joined(ring, sums));
  };
  stencil.read_totals(counts, append);
  run_pass(course, stencil, counts, append, share, context);
  return terms;
}

Polynomial weights_for(const System& system, Polynomial recurrence, Context& context) {
  if (recurrence.size() == 1) recurrence = {0, 1};
  const auto power = system.allows_fewer_steps() ? sum_of_powers_of_x : power_of_x;
  return power(system.lengths->hi, recurrence, system.arithmetic.modulus, context);
}

Count count_by_recurrence(const System& system, int64_t states, Context& context) {
  const ModularRing ring{system.arithmetic.modulus};
  const Polynomial terms =
      terms_of(walks_of(system, Task::series_by_steps, 2 * states + 1, false), nullptr, {0, 0.9}, context);
  const Polynomial weights = weights_for(system, find_recurrence(terms, ring.modulus, context), context);
  uint64_t sum = 0;
  for (size_t n = 0; n < weights.size(); ++n) ring.add_times(sum, terms[n], weights[n]);
  return Count(Integer(sum));
}

Walks weighted(const System& system, Task task, const Polynomial& weights) {
  Walks walks = walks_of(system, task, std::ssize(weights) - 1, true);
  walks.weights = weights;
  return walks;
}

// `task` is arrivals or departures.
Polynomial recurrence_of_atlas(const System& system, Task task, Share share, Context& context) {
  const Modulus modulus = system.arithmetic.modulus;
  const int64_t states = states_in_reach(system, task, context);
  std::mt19937_64 random(states);
  const auto holds = [&](const Polynomial& recurrence) {
    const Snapshot counts =
        last_snapshot(Course(weighted(system, task, recurrence), context), {share.from, 0}, context);
    return std::ranges::all_of(counts.planes[0], [](std::byte part) { return part == std::byte{0}; });
  };
  Polynomial known{1};
  for (; !holds(known); share = {share.from + share.size, 0}) {
    // The recurrence so far is applied to the terms, and what it leaves gets a recurrence of its own.
    const int64_t degree = std::ssize(known) - 1;
    // Spreading the random factors from the other side blends the states for the cost of a plain series.
    Walks walks = walks_of(system, task, degree + 2 * states, true);
    walks.backward = !walks.backward;
    const Polynomial left =
        multiply(terms_of(walks, &random, share, context), Polynomial(known.rbegin(), known.rend()), modulus);
    known = multiply(known, find_recurrence(std::span(left).subspan(degree, 2 * states), modulus, context),
                     modulus);
  }
  return known;
}

Answer numbers_by_recurrence(const System& system, Context& context) {
  Polynomial recurrence;
  const bool traffic = system.task == Task::traffic;
  if (traffic) {
    // Traffic is the convolution of arrivals and departures.
    recurrence = recurrence_of_atlas(system, Task::arrivals, {0, 0.05}, context);
    recurrence = multiply(recurrence, recurrence_of_atlas(system, Task::departures, {0.05, 0.05}, context),
                          system.arithmetic.modulus);
  } else {
    recurrence = recurrence_of_atlas(
        system, system.task == Task::departures ? Task::departures : Task::arrivals, {0, 0.7}, context);
  }
  const Polynomial weights = weights_for(system, recurrence, context);
  return answer_for(weighted(system, system.task, weights), traffic ? Share{0.1, 0.9} : Share{0.7, 0.3},
                    context);
}

Answer jump_ahead(const System& system, Context& context) {
  const bool count = system.task == Task::count;
  if (system.arithmetic.modulus.largest == 0)
    return count ? Answer{} : answer_for(weighted(system, system.task, {0}), {}, context);
  const int64_t states = states_in_reach(system, system.task, context);
  constexpr double kBytesForAState = 1024;
  const Lease lease = context.reserve(kBytesForAState * static_cast<double>(states), "the recurrence");
  if (count) return {.count = count_by_recurrence(system, states, context)};
  return numbers_by_recurrence(system, context);
}

}  // namespace

constexpr Method kRecurrence{
    .name = "recurrence",
    .scope = "--steps and --max-steps under --mod, when the moves can cycle among up to 2^20 states",
    .idea =
        "It counts walks of up to twice as many moves as there are states, finds the linear recurrence that "
        "they obey, and jumps ahead along it by repeated squaring."};

void offer_recurrence(const SharedSystem& system, Offers& offers) {
  if (!system->lengths || !system->arithmetic.is_modular() || system->heading || system->objective ||
      system->task == Task::routes || system->task == Task::series_by_steps || !offers.wants(kRecurrence))
    return;
  const bool count = system->task == Task::count;
  const Walks any = walks_of_any_length(*system, system->task);
  const double states = (count ? Reachable(any).box({0, any.steps}) : system->window).volume() *
                        static_cast<double>(sums_of(any).size()) * system->layers->standing;
  if (states > kMostStates) return;
  const double terms = (count ? 2 : 4) * states;
  Estimate estimate =
      estimate_of(walks_of(*system, system->task, static_cast<int64_t>(terms), true), offers.context());
  const double squarings = std::log2(static_cast<double>(system->lengths->hi) + 2);
  estimate.work += 600 * kAllocation +
                   (25 * terms + 15 * states * std::log2(states + 2) * squarings) * kModularProduct +
                   (count ? 1 : 3) * work_to_find_recurrence(states, system->arithmetic.modulus);
  // Modulo 2^64, finding a recurrence holds 128 copies of the terms. FLINT keeps a table of primes.
  constexpr double kBytesForFlint = 1 << 20;
  estimate.bytes += 8192 * states + kBytesForFlint;
  offers.add({.method = &kRecurrence,
              .estimate = std::move(estimate),
              .run = [system](Context& context) { return jump_ahead(*system, context); },
              .uses_layers = true});
}

}  // namespace wc::stencil
