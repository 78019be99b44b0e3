// A fingerprint of a question, as the user put it. Journals store it, so it must never change for a question
// that can be asked today: a new field may add to it only when it is set.
#pragma once

#include "model/question.hpp"

namespace wc {

/// It leaves out what cannot change the answer, like the method and the caps. The board is no stream.
uint64_t digest_of(Verb verb, const Board& board, const Options& options, Context& context);

}  // namespace wc
