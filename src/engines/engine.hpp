// What the planner needs to know of an algorithm.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "model/answer.hpp"
#include "model/question.hpp"

namespace wc {

struct Estimate {
  /// On one core of about 3 GHz. It ranks engines, and `explain` shows it.
  double seconds = 0;
  /// The peak, the answer included and the board not. Never too low.
  double bytes = 0;
  /// Set when `bytes` is a loose bound: the least that the engine needs. The planner then lets it try,
  /// and the engine charges the context as it grows. Otherwise the planner charges `bytes` for it.
  std::optional<double> least_bytes{};
  /// Added to the message when the engine does not fit, like "a board 19 wide would fit".
  std::string advice{};
  /// How many threads share the `seconds`, where that tells rival engines apart.
  int threads = 1;
};

struct Engine {
  /// For `--method` and the reply.
  std::string_view name;
  /// Completes "it answers ...".
  std::string_view scope;
  /// One or two sentences for `explain`.
  std::string_view idea;
  /// Nothing if the engine does not apply. It runs for every question, so it declines in a few
  /// nanoseconds where it can, and never allocates by the size of the board.
  std::optional<Estimate> (*assess)(const Question&, const Context&);
  /// Called only after `assess` has accepted. The window is not empty.
  Answer (*run)(const Question&, Context&);
  /// Whether it is offered questions whose board is still a stream.
  bool streams = false;
};

}  // namespace wc
