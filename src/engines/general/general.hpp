// The engine that carries every rule but `simple`, on any board, and against which the others are tested.
#pragma once

#include "engines/engine.hpp"
#include "engines/general/network.hpp"

namespace wc::general {

extern const Engine kGeneral;
/// The same states, counted by another traversal, so that `--verify` always has a second method.
extern const Engine kMemo;

/// The question's routes and nothing else, reversed for departures. It fills in `answer`'s best length or
/// cost.
StateSpace routes_of(const Question& question, Answer& answer, Context& context);

/// What the states of a question will cost, whatever its task.
Estimate estimate_states(const Question& question);

}  // namespace wc::general
