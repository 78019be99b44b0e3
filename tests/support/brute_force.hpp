// The definition of every rule, by walking each route. It shares no code with the engines.
#pragma once

#include <optional>
#include <vector>

#include "model/question.hpp"

namespace wc::test {

/// Any task but `routes`. Nothing if it takes over `effort` moves, as it does when the walks never end.
std::optional<Answer> brute_force(const Question& question, int64_t effort = 200'000);

/// Every route, in the documented order. A move of multiplicity k repeats its routes k times.
std::optional<std::vector<Route>> brute_force_routes(const Question& question, int64_t effort = 200'000);

}  // namespace wc::test
