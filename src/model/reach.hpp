// The part of the window that routes can use.
#pragma once

#include "model/question.hpp"

namespace wc {

/// A box that holds every route that counts, judged by the ends, the signs of the moves and the step
/// limit. It lies inside the window, and may be empty. It takes O(moves + ends).
Box reach_of(const Question& question);

}  // namespace wc
