// The total weight of the paths from the seeds to each state, and beside it their weight times what they have
// gained:
//
//   count[to] += weight * count[from]        sum[to] += weight * (sum[from] + gain * count[from])
//
// The strongly connected parts are taken in order. Within one, these are linear equations.
#pragma once

#include "passes/components.hpp"
#include "passes/cycle_sums.hpp"

namespace wc::network {

/// A formula's values in a ring, each worked out when it is first needed. Floats take no negative number, so
/// they get either the positive values or the sizes of the negative ones.
template <class Ring>
class RingValues {
 public:
  RingValues(const expr::Formula* formula, const Ring& ring, int sign = 1)
      : formula_(formula), ring_(ring), sign_(sign) {}

  const typename Ring::Value& operator[](expr::Label label) {
    if (label >= values_.size()) values_.resize(label + 1);
    if (!values_[label]) {
      const Rational value = sign_ * (formula_ != nullptr ? (*formula_)[label] : Rational(label));
      values_[label] = value_in(ring_, std::is_same_v<Ring, ApproxRing> && value < 0 ? Rational(0) : value);
    }
    return *values_[label];
  }

 private:
  const expr::Formula* formula_;
  Ring ring_;
  int sign_;
  std::vector<std::optional<typename Ring::Value>> values_;
};

template <class Ring>
class WeightedFlow {
 public:
  using Value = typename Ring::Value;

  /// `on_seeds` gives the values of the seeds. Without `keeps_all`, only the terminals' numbers outlive their
  /// use.
  WeightedFlow(const System& system, const StateTable& states, const Network& network,
               const expr::Formula* on_seeds, const Ring& ring, bool keeps_all, Context& context)
      : system_(system),
        states_(states),
        network_(network),
        ring_(ring),
        context_(context),
        weights_(system.measures->weight.get(), ring) {
    const bool has_sums = (system.measures->gain || on_seeds != nullptr) && system.statistic != Statistic::by;
    for (int sign = 1; has_sums && sign >= (std::is_same_v<Ring, ApproxRing> ? -1 : 1); sign -= 2)
      gains_.emplace_back(system.measures->gain.get(), ring, sign);
    const double numbers = static_cast<double>(network.states() * (gains_.size() + 1));
    table_ = context.reserve(numbers * (sizeof(Value) + 6 + (kHasDigits ? 32 : 0)), kWhat);
    numbers_.resize(gains_.size() + 1, std::vector<Value>(network.states()));
    flags_.resize(network.states(), keeps_all ? kKept : 0);
    places_.resize(network.states(), kOutside);
    for (const Port& terminal : network.terminals) flags_[terminal.state] |= kKept;
    for (size_t k = 0; k <= gains_.size(); ++k) {
      RingValues<Ring> values(on_seeds, ring, k == 2 ? -1 : 1);
      for (const Port& seed : network.seeds) {
        numbers_[k][seed.state] = k == 0 ? ring.from(1) : values[seed.value];
        if (k > 0 && seed.value != 0) flags_[seed.state] |= kHasGained;
      }
    }
    const Components parts = components_of(network, context);
    for (size_t part = parts.ends.size(); part-- > 0;)
      pass_through({parts.states.data() + (part == 0 ? 0 : parts.ends[part - 1]),
                    parts.states.data() + parts.ends[part]});
  }

  [[nodiscard]] bool is_infinite(StateId state) const { return (flags_[state] & kEndlessCount) != 0; }
  [[nodiscard]] const Value& weight_of(StateId state) const { return numbers_[0][state]; }
  [[nodiscard]] Count count(StateId state) const {
    return is_infinite(state) ? Count::infinite() : count_of(weight_of(state));
  }
  void add_gains(StateId state, WeightedSum& sum) const {
    if ((flags_[state] & kEndlessSum) != 0) return sum.add(Count::infinite());
    for (size_t k = 1; k < numbers_.size(); ++k) sum.add(count_of(numbers_[k][state]), k == 2 ? -1 : 1);
  }

 private:
  static constexpr bool kHasDigits = std::is_same_v<Value, Rational>;
  static constexpr std::string_view kWhat = "the exact fractions (--approx and --mod keep them small)";
  static constexpr int32_t kOutside = -1;
  enum Flag : uint8_t { kKept = 1, kHasGained = 2, kEndlessCount = 4, kEndlessSum = 8 };

  // Calls visit(from, edge, labels) for the edges that stay in the part, or for those that leave it.
  template <class Visit>
  void for_each_edge(std::span<const StateId> part, bool inside, Visit visit) {
    for (const StateId from : part) {
      for (size_t i = network_.offsets[from]; i < network_.offsets[from + 1]; ++i, pulse_()) {
        if ((places_[network_.edges[i].to] != kOutside) == inside)
          visit(from, network_.edges[i], network_.labels[i]);
      }
    }
  }

  [[nodiscard]] uint8_t flags_after(StateId from, MoveLabels labels) const {
    const unsigned gained = labels.gain == 0 ? 0 : kHasGained | (is_infinite(from) ? kEndlessSum : 0);
    return (flags_[from] & ~kKept) | gained;
  }

  // Adds weight * term to one of the state's numbers.
  void add(size_t k, const Edge& edge, MoveLabels labels, const Value& term) {
    const uint64_t ways = edge.ways(system_.moves);
    if (labels.weight == 1 && ways == 1) return ring_.add(numbers_[k][edge.to], term);
    const Value product = ring_.multiply(term, weights_[labels.weight]);
    ring_.add(numbers_[k][edge.to], ways == 1 ? product : ring_.multiply(product, ring_.from(ways)));
  }

  void add_gain(size_t k, StateId from, const Edge& edge, MoveLabels labels) {
    if (labels.gain != 0) add(k, edge, labels, ring_.multiply(numbers_[0][from], gains_[k - 1][labels.gain]));
  }

  SparseSystem equations_of(std::span<const StateId> part) {
    SparseSystem equations{static_cast<int32_t>(part.size()), {}, {}};
    boost::unordered_flat_map<std::pair<expr::Label, uint64_t>, int32_t> numbers;
    for_each_edge(part, true, [&](StateId from, const Edge& edge, MoveLabels labels) {
      const auto [known, is_new] =
          numbers.try_emplace({labels.weight, edge.ways(system_.moves)}, numbers.size());
      equations.entries.push_back({places_[edge.to], places_[from], known->second});
      if (!is_new) return;
      const std::shared_ptr<expr::Formula>& weight = system_.measures->weight;
      if (equations.values.emplace_back((weight ? (*weight)[labels.weight] : Rational(1)) *
                                        known->first.second) < 0) {
        bad_input(
            "--weight: a move with the negative weight {} lies on a cycle through {}, so the sum over routes "
            "has no meaning; add --max-steps",
            (*weight)[labels.weight].get_str(), system_.board.name(states_[from].cell));
      }
    });
    return equations;
  }

  void solve_cycles(std::span<const StateId> part, SparseSystem equations) {
    unsigned flags = 0;
    for (const StateId state : part) flags |= flags_[state] & ~kKept;
    bool gains_inside = false;
    for_each_edge(part, true,
                  [&](StateId, const Edge&, MoveLabels labels) { gains_inside |= labels.gain != 0; });
    if (gains_inside) flags |= kHasGained;
    CycleSums sums(std::move(equations), system_.arithmetic, context_);
    if (!sums.converge()) flags |= kEndlessCount | ((flags & kHasGained) != 0 ? kEndlessSum : 0);
    if ((flags & kEndlessCount) != 0 && gains_inside) flags |= kEndlessSum;
    for (const StateId state : part) flags_[state] |= flags;
    std::vector<Value> numbers(part.size());
    for (size_t k = 0; k < numbers_.size() && sums.converge(); ++k) {
      if (k > 0)
        for_each_edge(part, true, [&](StateId from, const Edge& edge, MoveLabels labels) {
          add_gain(k, from, edge, labels);
        });
      for (size_t i = 0; i < part.size(); ++i) numbers[i] = std::move(numbers_[k][part[i]]);
      sums.solve(numbers);
      for (size_t i = 0; i < part.size(); ++i) numbers_[k][part[i]] = std::move(numbers[i]);
    }
  }

  void pass_through(std::span<const StateId> part) {
    for (size_t i = 0; i < part.size(); ++i) places_[part[i]] = static_cast<int32_t>(i);
    if (part.size() > 1 || std::ranges::count(network_.from(part[0]), part[0], &Edge::to) > 0)
      solve_cycles(part, equations_of(part));
    for_each_edge(part, false, [&](StateId from, const Edge& edge, MoveLabels labels) {
      flags_[edge.to] |= flags_after(from, labels);
      for (size_t k = 0; k < numbers_.size(); ++k) {
        add(k, edge, labels, numbers_[k][from]);
        if (k > 0) add_gain(k, from, edge, labels);
      }
    });
    for (const StateId state : part) {
      places_[state] = kOutside;
      if constexpr (kHasDigits) charge_or_release(state);
    }
  }

  void charge_or_release(StateId state) {
    // The states that wait for their turn are no more than this, and about as large.
    const double waiting = 4 * std::sqrt(static_cast<double>(network_.states()));
    for (std::vector<Value>& numbers : numbers_) {
      const double bytes = Ring::heap_bytes(numbers[state]);
      pulse_(static_cast<int64_t>(bytes));
      if ((flags_[state] & kKept) == 0) Value().swap(numbers[state]);
      held_ += Ring::heap_bytes(numbers[state]);
      if (held_ + waiting * bytes > digits_.bytes())
        context_.resize(digits_, 1.1 * (held_ + waiting * bytes), kWhat);
    }
  }

  const System& system_;
  const StateTable& states_;
  const Network& network_;
  Ring ring_;
  Context& context_;
  Pulse pulse_{context_};
  RingValues<Ring> weights_;
  /// One for each of the sums: in floats, of the positive gains and of the negative ones.
  std::vector<RingValues<Ring>> gains_;
  Lease table_;
  Lease digits_;
  double held_ = 0;
  /// The counts, and then the sums.
  std::vector<std::vector<Value>> numbers_;
  std::vector<uint8_t> flags_;
  /// In the part in hand.
  std::vector<int32_t> places_;
};

}  // namespace wc::network
