// If no move gains more than g along some direction, a route that gains t g in t moves makes only moves that
// gain g. Those cannot cycle, and all their routes have t moves. So the rule on length can be dropped.
#include <cmath>

#include "model/heading.hpp"
#include "plan/rewrites.hpp"

namespace wc::plan {
namespace {

// The modulus of a trial count, which shows that there is a route unless it comes out 0.
constexpr uint64_t kTrialPrime = 998'244'353;

struct Direct {
  Question question;
  /// Set if the rule was --shortest, and these are the shortest routes only if there are any.
  std::optional<int64_t> hoped_length{};
};

struct Gains {
  Int128 least = 0;
  Int128 most = 0;
};

Gains gains_along(const Moves& moves, Cell normal) {
  Gains gains{dot(normal, moves[0].step), dot(normal, moves[0].step)};
  for (const Move& move : moves)
    gains = {std::min(gains.least, dot(normal, move.step)), std::max(gains.most, dot(normal, move.step))};
  return gains;
}

// These face every side of the hull of every preset.
template <class Visit>
void for_each_normal(int axes, Visit visit) {
  for_each_cell(axes == 3 ? Box{{-1, -1, -1}, {1, 1, 1}} : Box{{-2, -2, 0}, {2, 2, 0}}, visit);
}

Question without_length_rule(Question question) {
  question.rules.steps.reset();
  question.rules.at_most = question.rules.shortest = question.rules.simple = false;
  return question;
}

// Whether every route passes the rule on length: the limit is out of reach, or all routes to a cell are as
// long.
bool rule_is_idle(const Question& question) {
  const Box& box = question.board.box;
  const Task task = question.task;
  const Box ends = task == Task::arrivals       ? box
                   : task == Task::series_along ? question.box_of_terms()
                                                : question.end.bounds(box);
  const Box starts = task == Task::departures ? box : question.start.bounds(box);
  const bool has_one_origin =
      task == Task::departures
          ? question.end.is_single()
          : (task == Task::arrivals || task == Task::series_along) && question.start.is_single();
  bool idle = false;
  for_each_normal(question.board.axes, [&](Cell normal) {
    const auto [least, most] = gains_along(question.moves, normal);
    if (least <= 0) return;
    if (question.rules.shortest) {
      idle = idle || (has_one_origin && least == most && !question.moves.has_rays());
    } else {
      idle = idle ||
             (highest_along(ends, normal) + highest_along(starts, -normal)) / least <= *question.rules.steps;
    }
  });
  return idle;
}

std::optional<Direct> between_two_cells(const Question& question) {
  const Cell gap = question.end.cells[0] - question.start.cells[0];
  // The direction that asks for the most moves, and of those the one that leaves the fewest kinds.
  Int128 length = 0;
  std::vector<Move> kept;
  std::vector<Move> fastest;
  for_each_normal(question.board.axes, [&](Cell normal) {
    const Int128 gain = gains_along(question.moves, normal).most;
    const Int128 way = dot(normal, gap);
    if (gain <= 0 || way <= 0 || way < length * gain) return;
    const Int128 moves = (way + gain - 1) / gain;
    fastest.clear();
    for (const Move& move : question.moves) {
      if (way % gain == 0 && dot(normal, move.step) == gain) fastest.push_back(move);
    }
    if (moves > length || kept.empty() || (!fastest.empty() && fastest.size() < kept.size())) kept = fastest;
    length = moves;
  });
  if (kept.empty() || (question.rules.steps && *question.rules.steps != length) || length > 4 * kFar)
    return {};
  Direct direct{without_length_rule(question)};
  direct.question.moves.list = std::move(kept);
  direct.question.heading = heading_of(direct.question.moves);
  if (question.rules.shortest) direct.hoped_length = static_cast<int64_t>(length);
  return direct;
}

std::optional<Direct> direct_form(const Question& question) {
  const Rules& rules = question.rules;
  if (rules.steps.has_value() == rules.shortest || rules.hamiltonian || rules.own ||
      question.moves.has_twins || question.moves.has_guards() || question.task == Task::routes ||
      question.task == Task::series_by_steps) {
    return {};
  }
  if (question.heading && (rules.shortest || rules.at_most) && rule_is_idle(question))
    return Direct{without_length_rule(question)};
  const bool between_ends = question.task == Task::count || question.task == Task::traffic;
  if (!between_ends || !question.start.is_single() || !question.end.is_single() || question.moves.has_rays())
    return {};
  return between_two_cells(question);
}

// The quicker of two counts that are 0 if there is no route.
std::optional<Plan> trial_for(Question question, const Wishes& wishes, Context& context) {
  question.task = Task::count;
  question.sink = nullptr;
  std::optional<Plan> best;
  for (const Arithmetic arithmetic :
       {Arithmetic::modulo(Modulus::of(kTrialPrime)), {Arithmetic::Kind::approx}}) {
    question.arithmetic = arithmetic;
    std::optional<Plan> plan = best_plan(question, wishes, context);
    if (plan && (!best || plan->estimate.seconds() < best->estimate.seconds())) best = std::move(plan);
  }
  return best;
}

bool is_positive(const Count& count) {
  return count.is_approx() ? count.approx().mantissa > 0 : count.integer() > 0;
}

// The reply then names the method that searched.
Answer search_instead(const Question& question, Wishes wishes, Context& context) {
  wishes.avoided.push_back(kDirect.name);
  const std::optional<Plan> plan = best_plan(question, std::move(wishes), context);
  if (!plan)
    bad_input("walls block every route with no move to spare, and no other method answers this question");
  return carry_out(*plan, context);
}

}  // namespace

constexpr Method kDirect{"direct",
                         "--steps, --max-steps and --shortest, when the ends leave a route no move to spare, "
                         "or when no route can break the rule",
                         "Routes with no move to spare take only the moves that gain the most towards the "
                         "end. Those cannot cycle, so the rule on length is dropped and a method for forward "
                         "moves counts them. If walls block them all, --shortest searches instead."};

void offer_direct(const Question& question, Shortlist& shortlist) {
  const std::optional<Direct> direct = shortlist.wants(kDirect) ? direct_form(question) : std::nullopt;
  if (!direct) return;
  const Wishes wishes = shortlist.wishes().inherited();
  const std::optional<Plan> forward = best_plan(direct->question, wishes, shortlist.context());
  if (!forward) return;
  const std::optional<int64_t> hoped = direct->hoped_length;
  const std::optional<Plan> trial =
      hoped ? trial_for(direct->question, wishes, shortlist.context()) : std::nullopt;
  if (hoped && !trial) return;
  Estimate estimate = forward->estimate;
  estimate.work += kWorkToRestate;
  if (trial) {
    estimate.work += trial->estimate.work;
    estimate.bytes = std::max(estimate.bytes, trial->estimate.bytes);
  }
  const auto run = [=](Context& context) {
    if (trial && !is_positive(trial->run(context).count)) return search_instead(question, wishes, context);
    Answer answer = carry_out(*forward, context);
    answer.method = kDirect.name;
    if (hoped && question.task == Task::count) answer.length = Length{*hoped, 0};
    return answer;
  };
  shortlist.add(
      {.method = &kDirect, .estimate = std::move(estimate), .run = run, .uses_layers = forward->uses_layers});
}

}  // namespace wc::plan
