// Tells a person how a question is answered. Every figure comes from the planner or from an engine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/question.hpp"

namespace wc::explain {

struct Subject {
  Verb verb = Verb::count;
  /// As the planner gets it, so its board may be a stream. Then nothing is computed.
  Question question;
  /// What it was made from, for the questions next to it.
  Board board;
  Options options;
  /// The cell whose sum is wanted.
  std::optional<Cell> cell;
  /// The command that asks the question, ready for a shell.
  std::string command;
};

struct Explanation {
  std::string text;
  /// Empty if no engine fits in memory.
  std::string_view method;
  /// With a cell: its sum on one line, and the cells in it.
  std::string sum;
  std::vector<Cell> feeders;
  /// When there are infinitely many routes: a cycle, and options that each make the question finite.
  Route cycle;
  std::vector<std::string> finite;
};

Explanation explanation_of(const Subject& subject, Context& context);

/// The atlas that goes with the subject: its own, or else the arrivals. Throws if there is none.
Question atlas_of(const Subject& subject);

}  // namespace wc::explain
