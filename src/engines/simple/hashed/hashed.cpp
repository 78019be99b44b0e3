#include "engines/simple/hashed/hashed.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arith/crt.hpp"
#include "engines/simple/hashed/layers.hpp"

namespace wc::simple {
namespace {

constexpr double kSecondsForAState = 1e-7;
constexpr double kSecondsForAWord = 2e-9;
constexpr double kSecondsForANode = 1e-6;
// Two keys, the hash table as it grows, and two ranges of lengths; then each arrow, as their list grows.
constexpr double kBytesForAState = 600;
constexpr double kBytesForAnArrow = 4 * sizeof(Arrow);
constexpr int kResidueBits = 62;

// Each node is unused, full or tied to a terminal, or else is paired with another.
double most_states(int width, bool symmetric) {
  double before = 0;
  double states = 4;
  for (int nodes = 1; nodes <= width; ++nodes) {
    before = std::exchange(states, (symmetric ? 3 : 4) * states + (symmetric ? 1 : 2) * (nodes - 1) * before);
  }
  return states;
}

std::vector<Count> sweep_layers(const Graph& graph, const Order& order, const Arithmetic& arithmetic,
                                bool by_length, Context& context, Share share) {
  Layers layers(graph, order, arithmetic, by_length, context);
  double done = 0;
  for (int taken = 0; taken < graph.size(); ++taken) {
    layers.advance();
    // The nodes to come are guessed to be like this one.
    const auto states = static_cast<double>(layers.current().lengths.size() + 1);
    done += states;
    share.report(context,
                 std::min(done / (done + states * (graph.size() - 1 - taken)), (taken + 1.0) / graph.size()));
  }
  const Layer& last = layers.current();
  std::vector<Count> counts(by_length ? std::min<int64_t>(graph.steps.hi, graph.size()) + 1 : 1,
                            arithmetic.is_approx() ? Count(Approx{}) : Count());
  for (int length = 0; length < counts.size() && !last.lengths.empty(); ++length) {
    if (!arithmetic.is_approx()) {
      counts[length] = Count(last.integer_at(0, length));
    } else if (const uint64_t* words = last.count_at(0, length)) {
      counts[length] = Count(Approx{std::bit_cast<double>(words[0]), static_cast<int64_t>(words[1])});
    }
  }
  return counts;
}

std::vector<Count> join_residues(const Graph& graph, const Order& order, bool by_length, Context& context,
                                 Share share) {
  const std::vector<uint64_t> primes = crt_primes(kResidueBits, rough_bits(graph));
  std::vector<std::vector<uint64_t>> residues;
  for (size_t i = 0; i < primes.size(); ++i) {
    const std::vector<Count> counts = sweep_layers(graph, order, Arithmetic::modulo(Modulus::of(primes[i])),
                                                   by_length, context, share.piece(i, primes.size()));
    residues.resize(counts.size());
    for (size_t n = 0; n < counts.size(); ++n) residues[n].push_back(counts[n].integer().get_ui());
  }
  std::vector<Count> counts;
  counts.reserve(residues.size());
  for (const std::vector<uint64_t>& own : residues) counts.emplace_back(crt_join(primes, own));
  return counts;
}

}  // namespace

Estimate hashed_estimate(const Graph& graph, const Order& order, const Arithmetic& arithmetic, bool by_length,
                         bool keeps_layers) {
  const double lengths =
      by_length ? static_cast<double>(std::min<int64_t>(graph.steps.hi, graph.size())) + 1 : 1;
  const double words = lengths * (arithmetic.is_exact() ? rough_bits(graph) / 64 + 4 : 2);
  const double degree = static_cast<double>(graph.links.size()) / std::max(1, graph.size());
  const double arrows = (order.width + 2.0) * (order.width + 2.0);
  const double state_bytes = kBytesForAState + kBytesForAnArrow * arrows + 3 * 8 * words;
  // About an eighth of the words are in use: lengths and limbs both grow with the sweep.
  return {
      .seconds = order.work * std::max(1.0, degree / 4) * (kSecondsForAState + kSecondsForAWord * words / 8) +
                 kSecondsForANode * graph.size(),
      .bytes = most_states(order.width, graph.symmetric) * state_bytes * (keeps_layers ? graph.size() : 1),
      .least_bytes = keeps_layers ? order.work * (40 + words) : 0};
}

std::vector<Count> hashed_counts(const Graph& graph, const Order& order, const Arithmetic& arithmetic,
                                 bool by_length, Context& context, Share share) {
  try {
    return sweep_layers(graph, order, arithmetic, by_length, context, share);
  } catch (const Error& error) {
    // Residues save memory only where the limbs outweigh the keys.
    const double words = rough_bits(graph) / 64;
    if (error.kind() != Error::Kind::limit || !arithmetic.is_exact() || words < (by_length ? 1 : 8)) throw;
  }
  // If it was the time that ran out, this throws again.
  context.poll();
  return join_residues(graph, order, by_length, context, share);
}

}  // namespace wc::simple
