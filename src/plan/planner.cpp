#include "plan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "arith/rings.hpp"
#include "engines/sweep/sweep.hpp"
#include "plan/engines.hpp"

namespace wc::plan {
namespace {

bool may_fit(const Estimate& estimate, double board_bytes, const Context& context) {
  return context.fits(estimate.least_bytes.value_or(estimate.bytes) + board_bytes);
}

const Engine& engine_named(std::string_view method) {
  const auto engines = all_engines();
  const auto found = std::ranges::find(engines, method, &Engine::name);
  if (found != engines.end()) return **found;
  std::vector<std::string_view> names;
  std::string listed;
  for (const Engine* engine : engines) {
    names.push_back(engine->name);
    listed += fmt::format("{}{}", listed.empty() ? "" : ", ", engine->name);
  }
  bad_input("--method: no engine is called {}{}; the engines are {}", in_quotes(method),
            suggestion(method, names), listed);
}

std::optional<Plan> plan_with(const Engine& engine, const Question& question, const Context& context) {
  if (question.board.stream && !engine.streams) return {};
  std::optional<Estimate> estimate = engine.assess(question, context);
  return estimate ? std::optional(Plan{&engine, std::move(*estimate)}) : std::nullopt;
}

// A small board is swept in little more time than it takes to ask every engine.
std::optional<Plan> plan_at_a_glance(const Question& question, const Context& context) {
  constexpr double kMostCells = 100;
  constexpr Span kCellsForVectors{1000, 1 << 16};
  constexpr double kMostVectorSeconds = 20e-6;
  const auto within = [&](const Engine& engine, double seconds) {
    std::optional<Plan> plan = plan_with(engine, question, context);
    const bool serves =
        plan && plan->estimate.seconds <= seconds && may_fit(plan->estimate, question.board.bytes(), context);
    return serves ? std::move(plan) : std::nullopt;
  };
  const double cells = question.window.volume();
  if (question.board.stream || cells > kCellsForVectors.hi) return {};
  if (cells < kCellsForVectors.lo)
    return cells <= kMostCells ? within(sweep::kCells, INFINITY) : std::nullopt;
  const bool stays_in_row =
      std::ranges::any_of(question.moves, [](const Move& move) { return move.step.row == 0; });
  return within(stays_in_row ? sweep::kWavefront : sweep::kRows, kMostVectorSeconds);
}

[[noreturn]] void refuse_for_memory(const Question& question, const Plan& plan, const Context& context) {
  const Estimate& estimate = plan.estimate;
  over_limit("this question needs {} {} of memory (method {}), over the cap of {}; {}{}raise --memory",
             estimate.least_bytes ? "at least" : "about",
             spell_bytes(estimate.least_bytes.value_or(estimate.bytes) + question.board.bytes()),
             plan.engine->name, spell_bytes(context.memory_cap()), estimate.advice,
             estimate.advice.empty() ? "" : ", or ");
}

class NoRoutes : public RouteSource {
  bool next(Route& /*route*/, Context& /*context*/) override { return false; }
};

Answer answer_without_cells(const Question& question) {
  if (question.selection.nth || question.selection.sample.value_or(0) > 0) {
    bad_input("there are no routes to pick from");
  }
  return {.method = "general",
          .count = convert(0, question.arithmetic),
          .numbers = Numbers::zeros(question.arithmetic, static_cast<size_t>(question.numbers())),
          .routes = std::make_shared<NoRoutes>()};
}

}  // namespace

std::vector<Plan> candidates(const Question& question, const Context& context) {
  std::vector<Plan> plans;
  plans.reserve(8);
  for (const Engine* engine : all_engines()) {
    if (auto plan = plan_with(*engine, question, context)) plans.push_back(std::move(*plan));
  }
  const double board_bytes = question.board.bytes();
  const auto rank = [&](const Plan& plan) {
    const Estimate& estimate = plan.estimate;
    if (!may_fit(estimate, board_bytes, context))
      return std::pair(1, estimate.least_bytes.value_or(estimate.bytes));
    return std::pair(0, estimate.seconds / estimate.threads);
  };
  for (auto rest = plans.begin(); rest != plans.end(); ++rest) {
    const auto best = std::ranges::min_element(rest, plans.end(), {}, rank);
    if (best != rest) std::rotate(rest, best, best + 1);
  }
  return plans;
}

Plan choose(const Question& question, const Context& context, std::string_view method) {
  std::optional<Plan> plan;
  if (!method.empty()) {
    const Engine& engine = engine_named(method);
    plan = plan_with(engine, question, context);
    if (!plan) bad_input("--method {} does not apply to this question; it answers {}", method, engine.scope);
  } else if (std::optional<Plan> quick = plan_at_a_glance(question, context)) {
    return std::move(*quick);
  } else if (std::vector<Plan> plans = candidates(question, context); !plans.empty()) {
    plan = std::move(plans.front());
  } else {
    bad_input("this combination of command, board and rules is not built; try without one of the rules");
  }
  if (!may_fit(plan->estimate, question.board.bytes(), context)) refuse_for_memory(question, *plan, context);
  return std::move(*plan);
}

bool can_stream(const Question& question, const Context& context, std::string_view method) {
  return method.empty() ? !candidates(question, context).empty()
                        : plan_with(engine_named(method), question, context).has_value();
}

Answer solve(const Question& question, Context& context, std::string_view method) {
  if (question.window.empty()) return answer_without_cells(question);
  const Plan plan = choose(question, context, method);
  const double known_bytes = plan.estimate.least_bytes ? 0 : plan.estimate.bytes;
  const Lease lease = context.reserve(question.board.bytes() + known_bytes, "this question");
  Answer answer = plan.engine->run(question, context);
  answer.method = plan.engine->name;
  return answer;
}

}  // namespace wc::plan
