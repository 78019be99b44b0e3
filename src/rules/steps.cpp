// --steps and --max-steps: how many moves a route has.
#include "rules/rule.hpp"

namespace wc {

extern const Rule kStepsRule{
    .lower =
        [](const Question& question, Constraints& constraints) {
          const Rules& rules = question.rules;
          if (!rules.steps) return;
          const bool fewer = rules.at_most || question.task == Task::series_by_steps;
          constraints.lengths = Span{fewer ? 0 : *rules.steps, *rules.steps};
        },
    .describe =
        [](const Question& question, RuleWords& words) {
          const Rules& rules = question.rules;
          if (!rules.steps) return;
          const bool each = question.task == Task::series_by_steps;
          if (!each)
            words.phrases.push_back((rules.at_most ? "at most " : "exactly ") +
                                    spell_amount(*rules.steps, "move"));
          words.variables.push_back(
              {"t", "the number of moves", "t-1", "t = 0",
               each ? "t = n" : fmt::format("t {} {}", rules.at_most ? "<=" : "=", *rules.steps)});
        }};

}  // namespace wc
