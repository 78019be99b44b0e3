// A rule is stated once, in one file of this folder: what it demands of a route, and how to say that.
#pragma once

#include <string>

#include "base/words.hpp"
#include "model/question.hpp"
#include "rules/constraints.hpp"

namespace wc {

/// A letter that a rule adds to the state of the recurrence that `explain` prints.
struct StateVariable {
  std::string letter;
  std::string meaning;
  /// Its value one move earlier, and for the route of no moves.
  std::string before;
  std::string first;
  /// What it must be for the route to count; empty if anything will do.
  std::string last{};
  /// Whether `before` is a free letter that the term is summed over.
  bool is_summed = false;
  /// Whether it depends on where the move points, and so stays as it is for the move 0,0.
  bool follows_direction = false;
};

struct RuleWords {
  /// Like "at most 3 turns".
  std::vector<std::string> phrases;
  std::vector<StateVariable> variables;
  /// Sentences that follow the recurrence.
  std::vector<std::string> notes;
  /// What must hold at the end, besides the tests on the variables.
  std::string final_test;
};

/// Both functions are called for every question, and do nothing if it does not have the rule.
struct Rule {
  void (*lower)(const Question&, Constraints&);
  void (*describe)(const Question&, RuleWords&);
};

/// All but the user's own, which need a Context: see own/own.hpp.
Constraints lower_rules(const Question& question);
RuleWords describe_rules(const Question& question);

// A limit that no route can pass would still multiply the states, so rules drop it. These two tell.

/// Whether every route that counts stands on each cell at most once.
bool never_returns(const Question& question);
/// No route that counts has more moves. It may be infinite.
double most_moves_of(const Question& question);

}  // namespace wc
