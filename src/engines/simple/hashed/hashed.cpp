#include "engines/simple/hashed/hashed.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "arith/crt.hpp"
#include "arith/rings.hpp"
#include "engines/simple/hashed/layers.hpp"
#include "engines/simple/hashed/packed.hpp"

namespace wc::simple {
namespace {

// The work and the shares in this file are fitted to boards of many shapes.
constexpr Work kWorkForAState = 2 * kProbe;
constexpr Work kWorkForAWord = 11 * kScalarAddition;
constexpr Work kWorkForANode = 32 * kAllocation;
constexpr double kUsualBytesForAState = 260;
constexpr double kUsualBytesForAKeptState = 60;
// Two keys, the hash table as it grows, and two ranges of lengths; then each arrow, as their list grows.
constexpr double kBytesForAState = 600;
constexpr double kBytesForAnArrow = 4 * sizeof(Arrow);
constexpr double kShareOfWorkWhenPacked = 0.5;
constexpr double kUsualBytesForAPackedState = 45;
// Two layers, a saved one, and the tables of a bucket that holds them all.
constexpr double kBytesForAPackedWord = 3 * 9 + 16 + 128;
constexpr double kBytesForBuckets = 4e6;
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

// The order's guess is for one start, one end, moves that go both ways, and no limit on steps.
double factor_on_states(const Graph& graph, const Order& order) {
  double factor = graph.symmetric ? 1 : 0.55;
  if (graph.count(&Node::start) > 1 || graph.count(&Node::end) > 1) factor *= 1 + order.width / 4.0;
  if (graph.counts_cycles) factor /= 1 + order.width / 8.0;
  if (graph.steps.hi >= graph.size()) return factor;
  const double room = static_cast<double>(graph.steps.hi - fewest_moves(graph) + 1) / (1.5 * order.width + 1);
  return factor * std::pow(std::clamp(room, 0.0, 1.0), graph.planar ? 1 : 2);
}

// How many lengths the average state has.
double usual_lengths(const Graph& graph) {
  const double longest = graph.most_steps();
  return 1 + std::max(0.0, 0.35 * longest - 0.2 * fewest_moves(graph)) / length_stride(graph);
}

std::string advice_to_narrow(const Order& order, double bytes, const Context& context) {
  const double excess = std::log(bytes / context.memory_cap()) / std::log(order.growth);
  const double width = order.width - std::ceil(std::max(1.0, excess));
  if (width < 1) return {};
  return fmt::format("the frontier holds {} cells at once, and one of about {} would fit", order.width,
                     width);
}

// Nothing if the states outgrow the memory.
template <class Sweep>
std::optional<std::vector<Count>> if_it_fits(Context& context, Sweep sweep) {
  try {
    return sweep();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
  }
  // If it was the time that ran out, this throws again.
  context.poll();
  return std::nullopt;
}

std::vector<Count> sweep_layers(const Graph& graph, const Order& order, const Arithmetic& arithmetic,
                                bool by_length, Context& context, Share share) {
  if (!by_length && can_pack(graph))
    return {convert(packed_count(graph, order, arithmetic, context, share), arithmetic)};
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
  std::vector<Count> counts(by_length ? graph.most_steps() + 1 : 1,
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
  const auto residues_of = [&](uint64_t prime, Share own) {
    std::vector<uint64_t> residues;
    for (const Count& count :
         sweep_layers(graph, order, Arithmetic::modulo(Modulus::of(prime)), by_length, context, own))
      residues.push_back(count.integer().get_ui());
    return residues;
  };
  std::vector<Count> counts;
  for (Integer& count : by_residues({rough_bits(graph), kResidueBits}, residues_of, context, share))
    counts.emplace_back(std::move(count));
  return counts;
}

}  // namespace

Estimate hashed_estimate(const Graph& graph, const Order& order, const Arithmetic& arithmetic, bool by_length,
                         bool keeps_layers, const Context& context) {
  const double lengths = by_length ? graph.most_steps() + 1 : 1;
  const double words = lengths * (arithmetic.is_exact() ? rough_bits(graph) / 64 + 4 : 2);
  const double degree = static_cast<double>(graph.links.size()) / std::max(1, graph.size());
  const double arrows = (order.width + 2.0) * (order.width + 2.0);
  const double state_bytes = kBytesForAState + kBytesForAnArrow * arrows + 3 * 8 * words;
  const double factor = factor_on_states(graph, order);
  const double counts = by_length ? usual_lengths(graph) : 1;
  const double usual_words = counts * (arithmetic.is_exact() ? 1 + 0.3 * rough_bits(graph) / 64 : 1);
  const Work each = std::pow(std::max(1.0, degree / 3.5), 1.5) * (by_length ? 1.4 : 1) * kWorkForAState +
                    usual_words * kWorkForAWord;
  if (!by_length && !keeps_layers && can_pack(graph)) {
    const double least = factor * order.peak * kUsualBytesForAPackedState;
    const Work work =
        kShareOfWorkWhenPacked * factor * order.work * share_left_to_take(order, context) * each;
    // Threads meet after each node.
    const int threads = context.threads_for(work.seconds() / std::max(1, graph.size()));
    return {.work = work + graph.size() * kWorkForANode,
            .bytes = most_states(order.width, true) * (2 + words) * kBytesForAPackedWord +
                     threads * kBytesForBuckets,
            .least_bytes = least,
            .advice = context.fits(least) ? "" : advice_to_narrow(order, least, context),
            .threads = threads,
            .is_firm = false};
  }
  // Residues take the place of limbs that do not fit.
  const double usual_bytes = keeps_layers ? order.work * (kUsualBytesForAKeptState + 8 * usual_words)
                                          : order.peak * (kUsualBytesForAState + 4 * 8 * counts);
  return {
      .work = factor * order.work * each + graph.size() * kWorkForANode,
      .bytes = most_states(order.width, graph.symmetric) * state_bytes * (keeps_layers ? graph.size() : 1),
      .least_bytes = factor * usual_bytes,
      .advice =
          context.fits(factor * usual_bytes) ? "" : advice_to_narrow(order, factor * usual_bytes, context),
      .is_firm = false};
}

std::vector<Count> hashed_counts(const Graph& graph, const Order& order, const Arithmetic& arithmetic,
                                 bool by_length, Context& context, Share share) {
  auto counts =
      if_it_fits(context, [&] { return sweep_layers(graph, order, arithmetic, by_length, context, share); });
  // Residues save memory only where the limbs outweigh the keys.
  if (!counts && arithmetic.is_exact() && rough_bits(graph) / 64 >= (by_length ? 1 : 8))
    counts = if_it_fits(context, [&] { return join_residues(graph, order, by_length, context, share); });
  if (counts) return std::move(*counts);
  const double guess = hashed_estimate(graph, order, arithmetic, by_length, false, context).least_bytes;
  over_limit("the frontier's states outgrow the memory cap of {}; {}", spell_bytes(context.memory_cap()),
             ways_to_fit(advice_to_narrow(order, guess, context), guess, context));
}

}  // namespace wc::simple
