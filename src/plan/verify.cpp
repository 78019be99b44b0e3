#include <cmath>

#include "plan/planner.hpp"
#include "plan/shortlist.hpp"

namespace wc::plan {
namespace {

// Above the rounding of any run that finishes in days, and far below the effect of a wrong step.
constexpr double kApproxTolerance = 1e-9;

bool agree(const Count& a, const Count& b) {
  if (a.is_infinite() || b.is_infinite()) return a.is_infinite() == b.is_infinite();
  if (a.is_none() || b.is_none()) return a.is_none() == b.is_none();
  if (!a.is_approx() && !b.is_approx()) return a.fraction() == b.fraction();
  const Approx x = a.approx();
  const Approx y = b.approx();
  if (x.mantissa == 0 || y.mantissa == 0) return x.mantissa == y.mantissa;
  const auto shift = static_cast<int>(std::clamp<int64_t>(x.exponent - y.exponent, -4096, 4096));
  return std::abs(std::ldexp(x.mantissa / y.mantissa, shift) - 1) < kApproxTolerance;
}

std::string spell_pair(const Count& a, const Count& b) {
  return fmt::format("{} against {}", in_quotes(a.to_string()), in_quotes(b.to_string()));
}

}  // namespace

std::optional<std::string> difference(const Answer& a, const Answer& b) {
  if (a.numbers.size() != b.numbers.size()) return "they have different sizes";
  if (a.bins != b.bins) return "they have different values";
  if (a.numbers.size() == 0 && !agree(a.count, b.count))
    return "the count is " + spell_pair(a.count, b.count);
  for (size_t i = 0; i < a.numbers.size(); ++i) {
    if (agree(a.numbers.at(i), b.numbers.at(i))) continue;
    return fmt::format("number {} is {}", i, spell_pair(a.numbers.at(i), b.numbers.at(i)));
  }
  if (a.length != b.length) return "the shortest lengths differ";
  if (a.cost != b.cost) return "the best costs differ";
  if (a.score != b.score) return "the best scores differ";
  return {};
}

void check_agreement(const Answer& first, const Answer& second, Context& context) {
  if (const auto how = difference(first, second)) {
    throw Error(Error::Kind::mismatch, fmt::format("--verify failed: the methods {} and {} disagree: {}",
                                                   first.method, second.method, *how));
  }
  context.inform(fmt::format("verified: the methods {} and {} agree", first.method, second.method));
}

void verify(const Question& question, const Answer& answer, Context& context) {
  if (question.window.empty()) return;
  std::vector<Plan> plans;
  try {
    plans = plans_for(question, {.avoided = answer.kernels, .exhaustive = true}, context);
  } catch (const Error& error) {
    // The question is past the other methods' limits. If it was the time that ran out, the poll throws again.
    if (error.kind() != Error::Kind::limit) throw;
    context.poll();
  }
  const Lease lease = context.reserve(question.board.bytes(), "the board");
  std::erase_if(plans, [&](const Plan& plan) { return !context.fits(plan.estimate.least_bytes); });
  if (plans.empty()) {
    bad_input(
        "--verify: only the method {} answers this question within the memory cap, so there is no second "
        "opinion; drop --verify",
        answer.method);
  }
  // A fault in the table of layers would fool two methods that both read it.
  constexpr double kSecondsForIndependence = 1;
  const double affordable = 2 * plans.front().estimate.seconds() + kSecondsForIndependence;
  const auto independent = std::ranges::find_if(plans, [&](const Plan& plan) {
    return !plan.uses_layers && plan.estimate.seconds() <= affordable && context.fits(plan.estimate.bytes);
  });
  check_agreement(answer, carry_out(independent == plans.end() ? plans.front() : *independent, context),
                  context);
}

}  // namespace wc::plan
