// What the planner weighs, and what it picks.
#include "explain/sections.hpp"
#include "plan/brief.hpp"
#include "plan/shortlist.hpp"
#include "system/bounds.hpp"

namespace wc::explain {
namespace {

// An engine that cannot know its states beforehand gives a bound, which may be too loose to tell anything.
std::string memory_of(const Estimate& estimate) {
  if (estimate.bytes < 1e15) return "up to " + spell_bytes(estimate.bytes);
  return estimate.least_bytes > 0 ? "at least " + spell_bytes(estimate.least_bytes) : "grows as it goes";
}

std::string time_of(const Estimate& estimate) {
  return estimate.seconds() < 1e17 ? spell_seconds(estimate.seconds()) : "ages";
}

std::string why_less_is_kept(const Question& question) {
  const Rules& rules = question.rules;
  if (rules.simple)
    return "One count can forget a cell once nothing left to do touches it, and keeps only how the routes "
           "cross the frontier.";
  if (question.heading) {
    int64_t rows = 0;
    for (const Move& move : question.moves) rows = std::max(rows, std::abs(move.step.row));
    const bool by_rows =
        std::ranges::all_of(question.moves, [](const Move& move) { return move.step.row >= 0; });
    if (!by_rows)
      return "A cell is read only by cells a move ahead, so one count needs only a band behind the front.";
    return fmt::format("No {} goes down {}, so one count needs only {} at a time{}.",
                       question.moves.has_rays() ? "jump or step of a ray" : "move",
                       rows == 0 ? "a row" : "more than " + spell_amount(rows, "row"),
                       spell_amount(rows + 1, "row"),
                       question.moves.has_rays() ? ", with the rays' running totals" : "");
  }
  if (rules.steps)
    return "Layer t is read only by layer t+1, so two layers are enough, however many moves there are.";
  if (rules.shortest)
    return "One count needs numbers only for the cells on a shortest route, and only until the cells after "
           "them are done.";
  return "One count can forget a state's number once the states that it feeds have added it.";
}

void tell_size(Page& page, const System& system) {
  const std::string states = spell_states(system);
  const bool sized = !system.board.stream || system.board.stream->rows();
  page.say(fmt::format(
      "The system has {}, with {} for each.",
      sized ? io::spell_size(system.reach, system.board.axes) + " cells in reach" : "the board's cells",
      states.empty() ? system.no_repeats ? "the sets of cells visited" : "one state" : states));
}

void tell_plans(Page& page, const std::vector<Plan>& plans, const Plan* chosen) {
  std::vector<std::vector<std::string>> rows{{"method", "estimated time", "threads", "memory"}};
  for (const Plan& plan : plans) {
    rows.push_back({std::string(plan.method->name), time_of(plan.estimate),
                    std::to_string(plan.estimate.threads), memory_of(plan.estimate),
                    chosen != nullptr && plan.method == chosen->method ? "<- chosen" : ""});
  }
  page.table(rows, 5);
}

}  // namespace

void tell_method(Page& page, const Subject& subject, Explanation& explanation, Context& context) {
  const Question& question = subject.question;
  page.section("Method");
  if (question.window.empty()) return page.say("None is needed: there is no cell that a route could use.");
  tell_size(page, plan::system_of(question, context));
  const std::vector<Plan> plans = plan::candidates(question, context);
  std::optional<Plan> chosen;
  try {
    chosen = plan::choose(question, context, subject.options.method);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    page.say(fmt::format("It would be refused: {}.", error.what()));
  }
  if (chosen) {
    explanation.method = chosen->method->name;
    const std::string_view why = !subject.options.method.empty() ? "as --method asks"
                                 : plans.size() == 1             ? "the only one that applies"
                                                     : "estimated to be the quickest that fits in memory";
    page.say(fmt::format("{}, {}. {}", explanation.method, why, chosen->method->idea));
    page.say(fmt::format("It answers {}.", chosen->method->scope));
  }
  tell_plans(page, plans, chosen ? &*chosen : nullptr);
  if (question.board.stream) page.say("The board is counted while it is read, and never held whole.");
}

void tell_memory(Page& page, const Subject& subject, Context& context) {
  page.section("Memory");
  const Question& asked = subject.question;
  const bool sized = !asked.window.empty() && (!asked.board.stream || asked.board.stream->rows());
  page.say(
      fmt::format("An atlas keeps a number for {}. {}",
                  sized ? fmt::format("each of the {} cells", io::spell_size(asked.window, asked.board.axes))
                        : "every cell",
                  why_less_is_kept(asked)));
  std::vector<std::vector<std::string>> rows;
  for (const Verb verb : {Verb::atlas, Verb::count}) {
    plan::briefly(context, [&](Context& brief) {
      const Question question = make_question(verb, subject.board, subject.options, brief);
      if (question.window.empty()) return;
      const std::vector<Plan> plans = plan::candidates(question, context);
      if (plans.empty()) return;
      rows.push_back({verb == Verb::atlas ? "every cell (atlas)" : "one cell (count)",
                      memory_of(plans[0].estimate), fmt::format("by {}", plans[0].method->name)});
    });
  }
  page.table(rows, 3);
}

}  // namespace wc::explain
