// A random question over the whole interface, both as values and as a user would spell it.
#pragma once

#include <string>

#include "support/twists.hpp"

namespace wc::test {

struct Case {
  Verb verb = Verb::count;
  Board board;
  Options options;
  std::optional<Twists> twists;
  /// The members of a JSON request, without its braces.
  std::string request;
};

Case draw_case(Random& random);

}  // namespace wc::test
