// --simple, --hamiltonian and --cycles: no cell twice, every open cell once, and back to the first cell.
#include "rules/rule.hpp"

namespace wc {

extern const Rule kSimpleRule{
    .lower =
        [](const Question& question, Constraints& constraints) {
          constraints.no_repeats = question.rules.simple;
          constraints.covers_board = question.rules.hamiltonian;
          constraints.counts_cycles = question.rules.cycles;
        },
    .describe =
        [](const Question& question, RuleWords& words) {
          const Rules& rules = question.rules;
          if (!rules.simple) return;
          words.phrases.emplace_back(rules.hamiltonian ? "every open cell once" : "no cell twice");
          if (rules.cycles) words.phrases.emplace_back("cycles of three cells or more");
          const std::string last = rules.hamiltonian    ? "every open cell in V"
                                   : !rules.via.empty() ? "the via cells in V"
                                                        : "";
          words.variables.push_back({"V", "the set of cells visited", "V-{here}", "V = {here}", last});
        }};

}  // namespace wc
