#include "passes/weighted_answer.hpp"

#include <random>

#include "model/store_count.hpp"
#include "passes/weighted_flow.hpp"
#include "passes/witness.hpp"

namespace wc {

Count mean_of(const Count& sum, const Count& count, const Setting& setting, int64_t slot) {
  std::optional<Count> mean;
  if (!count.is_infinite()) mean = sum.is_infinite() ? sum : quotient(sum, count, setting.arithmetic);
  if (mean || is_atlas(setting.task)) return mean.value_or(Count::none());
  const std::string term = is_series(setting.task) ? fmt::format(" for term {}", slot) : "";
  if (count.is_infinite())
    bad_input(
        "--mean: the count is infinite{}, so there is no mean; add --max-steps, or a --weight like 1/choices",
        term);
  bad_input("--mean: there is no route{}, or {}, so there is no mean; --sum gives the sum alone", term,
            setting.arithmetic.is_modular()
                ? fmt::format("the count {} has no inverse under --mod", count.to_string())
                : "the weights add up to 0");
}

void store_counts(std::vector<Count> counts, const Setting& setting, Answer& answer) {
  if (setting.task == Task::count && setting.statistic != Statistic::by)
    return void(answer.count = std::move(counts[0]));
  answer.numbers = Numbers::zeros(setting.arithmetic, counts.size());
  for (size_t i = 0; i < counts.size(); ++i) store_count(answer.numbers, i, std::exchange(counts[i], {}));
}

namespace network {
namespace {

void refuse_negative_weights(const System& system, const StateSpace& space, std::string_view why) {
  const std::shared_ptr<expr::Formula>& weight = system.measures->weight;
  for (size_t i = 0; weight && i < space.network.labels.size(); ++i) {
    if (const Rational& value = (*weight)[space.network.labels[i].weight]; value < 0) {
      bad_input("--weight: a move at {} has the negative weight {}, but {}",
                system.board.name(space.states[space.network.edges[i].to].cell), value.get_str(), why);
    }
  }
}

template <class Ring>
std::vector<Count> traffic_in(const Ring& ring, const System& system, const StateSpace& space,
                              Context& context) {
  const Network back = reversed(space.network, context);
  const WeightedFlow<Ring> to(system, space.states, space.network, nullptr, ring, true, context);
  const WeightedFlow<Ring> onward(system, space.states, back, nullptr, ring, true, context);
  std::vector<typename Ring::Value> sums(system.window.cells());
  std::vector<bool> infinite(sums.size());
  Pulse pulse(context);
  for (StateId id = 0; id < space.states.size(); ++id, pulse(64)) {
    const int64_t slot = system.window.index(space.states[id].cell);
    infinite[slot] = infinite[slot] || to.is_infinite(id) || onward.is_infinite(id);
    ring.add(sums[slot], ring.multiply(to.weight_of(id), onward.weight_of(id)));
  }
  std::vector<Count> counts;
  for (size_t slot = 0; slot < sums.size(); ++slot)
    counts.push_back(infinite[slot] ? Count::infinite() : count_of(sums[slot]));
  return counts;
}

// For a mean, the sum of each slot and then its count.
template <class Ring>
std::vector<Count> totals_in(const Ring& ring, const System& system, const StateSpace& space,
                             std::vector<Bin>& bins, Context& context) {
  if (system.task == Task::traffic) return traffic_in(ring, system, space, context);
  const expr::Formula* on_seeds = system.measures->start_gain.get();
  const expr::Formula* on_terminals = system.measures->end_value.get();
  if (system.task == Task::departures) std::swap(on_seeds, on_terminals);
  const WeightedFlow<Ring> flow(system, space.states, space.network, on_seeds, ring, false, context);
  const bool has_bins = system.statistic == Statistic::by;
  const auto bin_of = [&](const Port& port) {
    return Bin{port.slot, has_bins ? system.measures->bin_of(port.value) : 0};
  };
  std::vector<Port> terminals = space.network.terminals;
  std::ranges::stable_sort(terminals, {}, bin_of);
  const size_t each = system.statistic == Statistic::mean ? 2 : 1;
  const Count zero = convert(0, system.arithmetic);
  std::vector<Count> totals(has_bins ? 0 : each * static_cast<size_t>(std::max(system.numbers(), 1.0)), zero);
  Pulse pulse(context);
  for (auto port = terminals.begin(); port != terminals.end();) {
    const Bin bin = bin_of(*port);
    WeightedSum count(system.arithmetic);
    WeightedSum sum(system.arithmetic);
    for (; port != terminals.end() && bin_of(*port) == bin; ++port, pulse(64)) {
      count.add(flow.count(port->state));
      flow.add_gains(port->state, sum);
      if (on_terminals != nullptr && !has_bins)
        sum.add(flow.count(port->state), (*on_terminals)[port->value]);
    }
    if (has_bins) {
      bins.push_back(bin);
      totals.push_back(count.total());
      continue;
    }
    totals[each * bin.term] = sum.total();
    if (system.statistic != Statistic::sum) totals[each * bin.term + each - 1] = count.total();
  }
  return totals;
}

class WeightedSamples : public RouteSource {
 public:
  WeightedSamples(StateSpace space, System system, Context& context)
      : space_(std::move(space)),
        system_(std::move(system)),
        words_(system_.selection.seed),
        left_(*system_.selection.sample) {
    system_.arithmetic = {Arithmetic::Kind::approx};
    const Network back = reversed(space_.network, context);
    const WeightedFlow<ApproxRing> flow(system_, space_.states, back, nullptr, {}, true, context);
    lease_ = context.reserve(static_cast<double>(space_.states.size() * sizeof(Approx)), "the weights");
    for (StateId id = 0; id < space_.states.size(); ++id) onward_.push_back(flow.weight_of(id));
    for (const Port& seed : space_.network.seeds) {
      if (flow.is_infinite(seed.state))
        bad_input(
            "--sample: the weights of these routes add up to no finite sum; add --max-steps or --simple");
      ApproxRing::add(all_, onward_[seed.state]);
    }
    if (space_.network.seeds.empty() && left_ > 0) bad_input("--sample: there are no routes to draw from");
    is_terminal_.resize(space_.states.size());
    for (const Port& terminal : space_.network.terminals) is_terminal_[terminal.state] = true;
  }

  bool next(Route& route, Context& context) override {
    if (left_-- <= 0) return false;
    const Network& network = space_.network;
    StateId state = network
                        .seeds[pick(network.seeds.size(), all_,
                                    [&](size_t i) { return onward_[network.seeds[i].state]; })]
                        .state;
    route.clear();
    names_.clear();
    for (Pulse pulse(context);; pulse()) {
      if (route.size() == route.capacity())
        context.resize(route_lease_, 4.0 * sizeof(Cell) * static_cast<double>(route.size()), "one route");
      route.push_back(space_.states[state].cell);
      const size_t first = network.offsets[state];
      const size_t moves = network.from(state).size();
      const size_t choice = pick(moves + (is_terminal_[state] ? 1 : 0), onward_[state], [&](size_t i) {
        if (i == moves) return ApproxRing::from(1);
        const Edge& edge = network.edges[first + i];
        return ApproxRing::multiply(
            ApproxRing::multiply(onward_[edge.to], weights_[network.labels[first + i].weight]),
            ApproxRing::from(edge.ways(system_.moves)));
      });
      if (choice == moves) return true;
      names_ += system_.moves[network.edges[first + choice].move].name;
      state = network.edges[first + choice].to;
    }
  }
  [[nodiscard]] std::string letters() const override { return names_; }

 private:
  // The weights add up to `all`, but for rounding.
  template <class Weight>
  size_t pick(size_t options, Approx all, Weight weight) {
    double left = static_cast<double>(words_() >> 11) * 0x1p-53;
    for (size_t i = 0; i + 1 < options; ++i) {
      const Approx own = weight(i);
      left -= std::ldexp(own.mantissa / all.mantissa,
                         static_cast<int>(std::max<int64_t>(own.exponent - all.exponent, -4096)));
      if (left < 0) return i;
    }
    return options - 1;
  }

  StateSpace space_;
  System system_;
  RingValues<ApproxRing> weights_{system_.measures->weight.get(), {}};
  std::mt19937_64 words_;
  int64_t left_;
  std::vector<Approx> onward_;
  Approx all_{};
  std::vector<bool> is_terminal_;
  std::string names_;
  Lease lease_;
  Lease route_lease_;
};

}  // namespace

void add_weighted_answer(const System& system, const StateSpace& space, Answer& answer, Context& context) {
  const Arithmetic& arithmetic = system.arithmetic;
  if (arithmetic.is_approx())
    refuse_negative_weights(system, space,
                            "floats, which --approx and pictures use, would lose their digits to that");
  const Lease lease = context.reserve(system.numbers() * 3 * (sizeof(Count) + 64), "the answer");
  System in_fractions = system;
  std::vector<Count> totals;
  try {
    totals = arithmetic.is_approx() ? totals_in(ApproxRing{}, system, space, answer.bins, context)
             : arithmetic.is_modular()
                 ? totals_in(ModularRing{arithmetic.modulus}, system, space, answer.bins, context)
                 : totals_in(RationalRing{}, system, space, answer.bins, context);
  } catch (const NeedsFractions&) {
    in_fractions.arithmetic = {};
    totals = totals_in(RationalRing{}, in_fractions, space, answer.bins, context);
  }
  if (system.statistic == Statistic::mean) {
    for (size_t slot = 0; 2 * slot < totals.size(); ++slot)
      totals[slot] =
          mean_of(totals[2 * slot], totals[2 * slot + 1], in_fractions, static_cast<int64_t>(slot));
    totals.resize(totals.size() / 2);
  }
  for (Count& total : totals) {
    if (in_fractions.arithmetic.kind != arithmetic.kind) total = converted(total, arithmetic);
  }
  if (std::ranges::any_of(totals, &Count::is_infinite)) answer.cycle = witness_cycle(space, context);
  if (system.task == Task::departures) std::ranges::reverse(answer.cycle);
  store_counts(std::move(totals), system, answer);
}

std::shared_ptr<RouteSource> weighted_samples(StateSpace space, const System& system, Context& context) {
  refuse_negative_weights(system, space, "routes cannot be drawn in proportion to that");
  return std::make_shared<WeightedSamples>(std::move(space), system, context);
}

}  // namespace network
}  // namespace wc
