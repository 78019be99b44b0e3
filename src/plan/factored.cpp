#include "plan/factored.hpp"

#include "plan/weighted.hpp"
#include "system/bounds.hpp"

namespace wc::plan {
namespace {

// Above any exponent that weights can take away in the moves that can be made.
constexpr int64_t kBias = int64_t{1} << 60;
// Fewer than 2^60 counts lose less than 2^-900 each, which is nothing beside this.
constexpr double kLeastSureLog = -780;
constexpr double kLeastWeightInDoubles = 0x1p-100;
constexpr int64_t kStepsWorthTestingForChances = 32;

// Whether the moves from each state weigh at most 1 together, so that no count ever grows.
bool has_only_chances(const System& system, Context& context) {
  const Layers& layers = *system.layers;
  std::vector<std::vector<double>> values;
  for (const Factor& factor : layers.factors) {
    std::vector<double>& own = values.emplace_back();
    for (const Rational& value : factor.table->values->values()) {
      if (own.emplace_back(value.get_d()) < kLeastWeightInDoubles && value != 0) return false;
    }
  }
  bool holds = true;
  std::vector<double> sums(layers.size);
  Pulse pulse(context);
  for_each_cell(system.reach, [&](Cell from) {
    pulse(std::ssize(layers.transitions));
    if (!holds || !system.can_stand(from)) return;
    std::ranges::fill(sums, 0);
    for (const Transition& transition : layers.transitions) {
      const Cell to = from + system.moves[transition.move].step;
      if (!system.reach.contains(to) || !system.can_stand(to) || !layers.allows(transition, to)) continue;
      double weight = 1;
      if (transition.factor != kNoFactor) {
        const Factor& factor = layers.factors[transition.factor];
        weight = values[transition.factor][factor.at(factor.on_departure ? from : to)];
      }
      holds =
          (sums[transition.from] += weight * static_cast<double>(transition.ways)) <= 1 + 0x1p-50 && holds;
    }
  });
  return holds;
}

Answer without_bias(Answer answer, int64_t bias) {
  const auto lower = [bias](Approx value) {
    return value.mantissa == 0 ? value : Approx{value.mantissa, value.exponent - bias};
  };
  if (answer.count.is_approx()) answer.count = Count(lower(answer.count.approx()));
  if (auto* values = std::get_if<std::vector<Approx>>(&answer.numbers.values))
    std::ranges::transform(*values, values->begin(), lower);
  return answer;
}

std::optional<Plan> plan_in_floats(System system, const Wishes& wishes, Context& context) {
  system.arithmetic.bias = kBias;
  const std::optional<Plan> wide = tuned_plan(system, wishes, context);
  if (!wide) return {};
  Plan plan = *wide;
  // Traffic is the product of two counts.
  plan.run = [wide, bias = system.task == Task::traffic ? 2 * kBias : kBias](Context& own) {
    return without_bias(carry_out(*wide, own), bias);
  };
  if (wide->method->name != "stencil" || system.task != Task::count || !context.fits(wide->estimate.bytes) ||
      (system.most_steps() < kStepsWorthTestingForChances && !context.eager()) ||
      !has_only_chances(system, context))
    return plan;
  system.arithmetic = {.kind = Arithmetic::Kind::approx, .in_doubles = true};
  const std::optional<Plan> narrow = tuned_plan(system, {.forced = {wide->method}}, context);
  plan.estimate.work = narrow->estimate.work;
  plan.run = [narrow, otherwise = plan.run](Context& own) {
    Answer answer = carry_out(*narrow, own);
    return log2_of(answer.count.approx()) > kLeastSureLog ? answer : otherwise(own);
  };
  return plan;
}

}  // namespace

std::optional<Plan> factored_plan(System system, const Wishes& wishes, Context& context) {
  const Arithmetic& arithmetic = system.arithmetic;
  if (!system.has(kFactors)) return tuned_plan(std::move(system), wishes, context);
  bool has_values = true;
  for_each_factor_value(*system.layers, [&](const Rational& value) {
    has_values = has_values &&
                 (arithmetic.is_approx() ? value >= 0
                                         : arithmetic.is_exact() || residue_of(value, arithmetic.modulus));
  });
  if (!has_values) return {};
  return arithmetic.is_approx() ? plan_in_floats(std::move(system), wishes, context)
                                : tuned_plan(std::move(system), wishes, context);
}

}  // namespace wc::plan
