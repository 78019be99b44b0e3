// Bounds the shortest routes of an unbounded board by finding any route at all.
#pragma once

#include <optional>

#include "model/question.hpp"

namespace wc {

/// A number of moves that no shortest route passes. Nothing if a brief search cannot tell.
std::optional<int64_t> scout_shortest(const Question& question);

}  // namespace wc
