// --stop-at-end: a route ends on the first end that it stands on.
#include "rules/rule.hpp"

namespace wc {

extern const Rule kStopRule{
    .lower =
        [](const Question& question, Constraints& constraints) {
          // Forward moves never come back to the only end, so it matters only to the cells beyond it.
          const bool looks_beyond = question.task == Task::arrivals || question.task == Task::series_along;
          constraints.ends_absorb =
              question.rules.stop_at_end && (!question.heading || !question.end.is_single() || looks_beyond);
        },
    .describe =
        [](const Question& question, RuleWords& words) {
          if (!question.rules.stop_at_end) return;
          words.phrases.emplace_back("stop at the first end");
          words.notes.emplace_back("No move leaves an end, so those terms are left out.");
        }};

}  // namespace wc
