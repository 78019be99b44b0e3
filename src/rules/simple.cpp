// --simple and --hamiltonian: no cell twice, and every open cell once.
#include "rules/rule.hpp"

namespace wc {

extern const Rule kSimpleRule{
    .lower =
        [](const Question& question, Constraints& constraints) {
          constraints.no_repeats = question.rules.simple;
          constraints.covers_board = question.rules.hamiltonian;
        },
    .describe =
        [](const Question& question, RuleWords& words) {
          const Rules& rules = question.rules;
          if (!rules.simple) return;
          words.phrases.emplace_back(rules.hamiltonian ? "every open cell once" : "no cell twice");
          const std::string last = rules.hamiltonian    ? "every open cell in V"
                                   : !rules.via.empty() ? "the via cells in V"
                                                        : "";
          words.variables.push_back({"V", "the set of cells visited", "V-{here}", "V = {here}", last});
        }};

}  // namespace wc
