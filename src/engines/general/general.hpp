// The engine that carries every rule but `simple`, on any board, and against which the others are tested.
#pragma once

#include "engines/engine.hpp"
#include "engines/general/network.hpp"

namespace wc::general {

extern const Engine kGeneral;
/// The same states, counted by another traversal, so that `--verify` always has a second method.
extern const Engine kMemo;

/// Answers any task from explored states, whose edges and seeds are in the order of routes.
Answer answer_from(const Question& question, StateSpace space, Context& context);

/// No state takes less memory, with its edges and its count.
inline constexpr double kLeastBytesPerState = 64;

/// What the states of a question will cost, whatever its task.
Estimate estimate_states(const Question& question);

}  // namespace wc::general
