// The definition of every rule, by walking each route. It shares no code with the engines.
#pragma once

#include <optional>
#include <vector>

#include "support/twists.hpp"

namespace wc::test {

/// Any task but `routes`. Nothing if it takes over `effort` moves, as it does when the walks never end; or if
/// there is no mean, or no inverse.
/// It reads the user's own rules from `twists`. A route that meets a fault is dropped, and counted in
/// `faults`.
std::optional<Answer> brute_force(const Question& question, int64_t effort = 200'000,
                                  const Twists& twists = {}, int* faults = nullptr);

/// Every route, in the documented order. A move of multiplicity k repeats its routes k times.
std::optional<std::vector<Route>> brute_force_routes(const Question& question, int64_t effort = 200'000,
                                                     const Twists& twists = {}, int* faults = nullptr);

}  // namespace wc::test
