// If a move's weight is base * k for a whole k, a route of t moves weighs base^t times the product of its k.
// So any engine can count it, with k as a multiplicity. Where t varies, a series by steps tells the routes of
// each t apart, and that gives every statistic of t too.
#include "model/store_count.hpp"
#include "passes/weighted_answer.hpp"
#include "plan/rewrites.hpp"
#include "plan/weighted.hpp"
#include "system/bounds.hpp"

namespace wc::plan {
namespace {

constexpr double kLongestSeries = 1e7;

struct Scaled {
  SharedSystem asked;
  Rational base = 1;
  /// The statistic of a route of t moves is first + t * each.
  Rational first;
  Rational each;
  /// Whether a count is made from a series.
  bool folds = false;
  Plan plan{};
  /// In floats, which tell a residue of 0 from no route.
  std::optional<Plan> presence{};

  [[nodiscard]] int64_t length_of(size_t number) const {
    const System& system = *asked;
    return folds || system.task == Task::series_by_steps ? static_cast<int64_t>(number)
                                                         : system.most_steps().value_or(0);
  }
};

// Returns the base.
std::optional<Rational> scale_moves(Moves& moves, expr::Formula& weight) {
  const expr::Node& node = weight.node();
  if (!node.reads_only(expr::kMove) ||
      ((node.reads & expr::kOffset) != 0 && (moves.has_rays() || moves.has_ranges())))
    return {};
  std::vector<Rational> weights;
  Rational base;
  for (const Move& move : moves) {
    const expr::Label label = weight.label({.offset = move.written(), .name = expr::symbol(move.name)});
    if (label == expr::kFaultyLabel || weights.emplace_back(weight[label]) <= 0) return {};
    base = Rational(gcd(base.get_num(), weights.back().get_num()),
                    lcm(base.get_den(), weights.back().get_den()));
  }
  for (size_t i = 0; i < moves.size(); ++i) {
    const Rational ways = weights[i] / base * moves[i].ways;
    if (ways > kFar) return {};
    moves.list[i].ways = ways.get_num().get_ui();
  }
  return base;
}

Answer run_scaled(const Scaled& job, Context& context) {
  const System& system = *job.asked;
  const Arithmetic& arithmetic = system.arithmetic;
  Answer answer = carry_out(job.plan, context);
  if (job.base == 1 && system.statistic == Statistic::none && !job.folds) return answer;
  std::optional<Answer> presence;
  std::vector<std::pair<Bin, Count>> bins;
  WeightedSum all_counts(arithmetic);
  WeightedSum all_sums(arithmetic);
  Count power = power_of(job.base, job.length_of(0), arithmetic);
  const Count base = power_of(job.base, 1, arithmetic);
  const auto finished = [&](const WeightedSum& count, const WeightedSum& sum, int64_t slot) {
    return system.statistic == Statistic::none  ? count.total()
           : system.statistic == Statistic::sum ? sum.total()
                                                : mean_of(sum.total(), count.total(), system, slot);
  };
  for (size_t i = 0; i < std::max<size_t>(answer.numbers.size(), 1); ++i, context.poll()) {
    if (i > 0 && job.length_of(i) != job.length_of(i - 1)) power = product(power, base, arithmetic);
    const Count count = product(number_in(answer, i), power, arithmetic);
    const Rational value = job.first + job.length_of(i) * job.each;
    const auto slot = job.folds ? 0 : static_cast<int64_t>(i);
    if (system.statistic == Statistic::by) {
      if (is_zero(count) && job.presence && !presence) presence = job.presence->run(context);
      if (!is_zero(count) || (presence && !is_zero(number_in(*presence, i))))
        bins.emplace_back(Bin{slot, value.get_num().get_si()}, count);
      continue;
    }
    if (!job.folds) all_counts = all_sums = WeightedSum(arithmetic);
    all_counts.add(count);
    if (!is_zero(count)) all_sums.add(count, value);
    if (system.task != Task::count) store_count(answer.numbers, i, finished(all_counts, all_sums, slot));
  }
  if (system.statistic == Statistic::by) {
    answer.count = {};
    store_by_key(bins, job.asked, answer);
  } else if (system.task == Task::count) {
    answer.count = finished(all_counts, all_sums, 0);
    answer.numbers = {};
  }
  return answer;
}

}  // namespace

void offer_scaled(const SharedSystem& asked, Shortlist& shortlist) {
  const System& system = *asked;
  const Measures& measures = *system.measures;
  Setting setting = system;
  Constraints constraints = system;
  const std::optional<Rational> base =
      measures.weight ? scale_moves(setting.moves, *measures.weight) : Rational(1);
  const auto [each, on_start, at_end] = std::tuple(
      constant_in(measures.gain), constant_in(measures.start_gain), constant_in(measures.end_value));
  if (!base || !each || !on_start || !at_end) return;
  Scaled job{asked, *base, *on_start + *at_end, *each};
  const double moves = most_moves(system);
  const auto has_inverse = [&](const Rational& number) {
    return !system.arithmetic.is_modular() || residue_of(number, system.arithmetic.modulus);
  };
  if (!has_inverse(job.base) || !has_inverse(job.first) || !has_inverse(job.each) ||
      (measures.key && Rational(abs(job.first) + abs(job.each) * moves) > kFar))
    return;
  const bool has_one_length =
      (system.lengths && !system.allows_fewer_steps()) || system.task == Task::series_by_steps;
  job.folds = !has_one_length && (job.base != 1 || job.each != 0);
  if (job.folds) {
    if (system.task != Task::count || system.objective || moves > kLongestSeries) return;
    setting.task = Task::series_by_steps;
    setting.terms = static_cast<int64_t>(moves) + 1;
    constraints.lengths = {0, setting.terms - 1};
  }
  System plain = make_system(std::move(setting), std::move(constraints));
  std::optional<Plan> plan = tuned_plan(plain, shortlist.wishes(), shortlist.context());
  if (!plan) return;
  if (measures.key && system.arithmetic.is_modular()) {
    plain.arithmetic = {Arithmetic::Kind::approx};
    if (!(job.presence = tuned_plan(plain, shortlist.wishes().inherited(), shortlist.context()))) return;
  }
  job.plan = *plan;
  const double numbers = std::max(plain.numbers(), 1.0);
  const double bits = static_cast<double>(mpz_sizeinbase(base->get_num_mpz_t(), 2) +
                                          mpz_sizeinbase(base->get_den_mpz_t(), 2) - 2);
  const double power_bytes = system.arithmetic.is_exact() ? moves * bits / 8 : 0;
  Estimate& estimate = plan->estimate;
  estimate.work += kWorkToRestate + numbers * (8 * kAllocation + power_bytes * kLimbProduct);
  estimate.bytes += numbers * (4 * sizeof(Count) + 256 + 4 * power_bytes);
  estimate.least_bytes += 4 * power_bytes;
  if (power_bytes > 0) estimate.advice = "try --approx or --mod, which keep the fractions short";
  shortlist.add({.method = plan->method,
                 .estimate = std::move(estimate),
                 .run = [job](Context& context) { return run_scaled(job, context); },
                 .uses_layers = plan->uses_layers});
}

}  // namespace wc::plan
