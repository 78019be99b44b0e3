// Random mixes of rules on boards too large for brute force, where the general engine is the reference.
#pragma once

#include "support/questions.hpp"

namespace wc::test {

/// What all the questions of a test have. Other rules are added at random.
struct Mix {
  int64_t side = 6;
  /// Moves that cannot cycle.
  bool forward = false;
  /// If not 0, a number of moves up to this, exactly or at most.
  int64_t steps = 0;
  /// A budget or a total, and no free cell.
  bool spends = false;
  /// Whether there may be any test of the sum of the costs.
  bool counter = true;
  /// Shortest or cheapest. Without this, a few questions still have an objective.
  bool best = false;
  /// If set, under --mod.
  bool modular = false;
  /// A limit on turns.
  bool turns = false;
};

Question random_mixed_question(Random& random, const Mix& mix, std::optional<Verb> verb = {});

/// Whether the method applies, and will not take longer than all the other draws together.
bool is_quick(std::string_view method, const Question& question);

/// Nothing if the question is refused, like the richest route round a cycle.
std::optional<Answer> general_answer(const Question& question);

/// Compares the method with the general engine, as `engine_gives` does. It fails unless the method answers,
/// with some number other than 0, at least one in `rarest` of the questions.
void compare_with_general(std::string_view method, const Mix& mix, int questions, int rarest = 8);

}  // namespace wc::test
