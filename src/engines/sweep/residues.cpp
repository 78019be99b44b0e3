// An exact count from the wavefront's counts modulo many primes. Each residue is a vectorised sweep in a
// few kilobytes, which beats a row of long numbers although every residue covers the whole board.
#include <cmath>

#include "arith/crt.hpp"
#include "base/workers.hpp"
#include "engines/sweep/growth.hpp"
#include "engines/sweep/sweep.hpp"
#include "model/reach.hpp"

namespace wc::sweep {
namespace {

// The widest primes that the quickest 32-bit addition serves.
constexpr int kPrimeBits = 31;
// Well within what the primes of that width can cover.
constexpr double kMostResidueBits = 1e8;

std::optional<double> bits_of_count(const Question& question) {
  const Box reach = reach_of(question);
  if (reach.empty()) return {};
  for (const bool transposed : {false, true}) {
    if (const auto layout = lay_out(question, reach, false, transposed)) return most_bits(*layout);
  }
  return {};
}

Question modulo(Question question, uint64_t prime) {
  question.arithmetic = Arithmetic::modulo(Modulus::of(prime));
  return question;
}

std::optional<Estimate> assess_residues(const Question& question, const Context& context) {
  if (!question.arithmetic.is_exact() || question.task != Task::count || !question.heading) return {};
  if (question.board.axes != 2 || !question.rules.only(kStopAtEnd)) return {};
  const auto bits = bits_of_count(question);
  if (!bits || *bits > kMostResidueBits) return {};
  auto estimate = kWavefront.assess(modulo(question, 3), context);
  if (!estimate) return {};
  const double primes = std::ceil(*bits / (kPrimeBits - 0.1));
  estimate->seconds = primes * (estimate->seconds + 5e-6 + primes * 2e-9);
  estimate->threads = context.threads_for(estimate->seconds);
  estimate->bytes =
      estimate->threads * (estimate->bytes + question.board.closed.size() * sizeof(Cell)) + primes * 48;
  return estimate;
}

Answer run_residues(const Question& question, Context& context) {
  const std::vector<uint64_t> primes = crt_primes(kPrimeBits, *bits_of_count(question));
  std::vector<uint64_t> residues(primes.size());
  const Estimate estimate = *assess_residues(question, context);
  int threads = estimate.threads;
  while (threads > 1 && !context.fits(2 * threads * *estimate.least_bytes)) --threads;
  const double share_of_memory =
      context.fits(2 * estimate.bytes) ? 2 * estimate.bytes : context.memory_cap() / threads;
  const auto count = static_cast<int64_t>(primes.size());
  parallel_for(context, threads, count, [&](int64_t i, int /*worker*/) {
    const auto report = [&](double done) {
      context.report((static_cast<double>(i) + done) / static_cast<double>(count));
      return true;
    };
    report(0);
    Context own({.threads = 1,
                 .memory = share_of_memory,
                 .progress = report,
                 .simd = context.simd(),
                 .eager = context.eager()});
    residues[i] = kWavefront.run(modulo(question, primes[i]), own).count.integer().get_ui();
  });
  return {.count = Count(crt_join(primes, residues))};
}

}  // namespace

const Engine kResidues{.name = "residues",
                       .scope = "exact count for forward moves, with no rules",
                       .idea =
                           "It bounds the count, runs the vectorised wavefront modulo enough primes to pass "
                           "that bound, and joins the residues by the Chinese remainder theorem.",
                       .assess = assess_residues,
                       .run = run_residues};

}  // namespace wc::sweep
