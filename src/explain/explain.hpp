// Tells a person how a question is answered. Every figure comes from the planner or from an engine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/align/problem.hpp"
#include "model/question.hpp"

namespace wc::explain {

struct Subject {
  Verb verb = Verb::count;
  /// As the planner gets it, so its board may be a stream. Then nothing is computed.
  Question question;
  /// What it was made from, for the questions next to it.
  Board board;
  Options options;
  /// Under `series --n`. The question is then the count for the last n.
  std::optional<Span> n_range;
  /// The cell whose sum is wanted. It is inside the box.
  std::optional<Cell> cell;
  /// The command that asks the question, ready for a shell.
  std::string command;
};

struct Explanation {
  std::string text;
  /// Empty if no engine fits in memory.
  std::string_view method;
  /// When there may be infinitely many routes: options that each make the question finite.
  std::vector<std::string> finite;
};

Explanation explanation_of(const Subject& subject, Context& context);
/// For two strings. A cell is a pair of lengths.
Explanation explanation_of(const align::Problem& problem, std::string_view method, std::optional<Cell> cell,
                           Context& context);

/// The sum that gives the subject's cell.
struct Sum {
  /// The sides of an equation: the cell, its terms, their values, and the total.
  std::vector<std::string> sides;
  /// What the terms stand for, or why there are none. It may be empty.
  std::string note;
  std::vector<Cell> feeders;
};

Sum sum_of(const Subject& subject, Context& context);

}  // namespace wc::explain
