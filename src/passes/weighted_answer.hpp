// Weights and statistics, as passes over a network of states.
#pragma once

#include "model/answer.hpp"
#include "passes/network.hpp"

namespace wc::network {

/// The system has measures, and the network holds only routes that count.
void add_weighted_answer(const System& system, const StateSpace& space, Answer& answer, Context& context);

/// `--sample`, in proportion to weight.
std::shared_ptr<RouteSource> weighted_samples(StateSpace space, const System& system, Context& context);

}  // namespace wc::network

namespace wc {

/// For the number at `slot` of the answer. Without a mean it is `none` in an atlas, and else it throws.
Count mean_of(const Count& sum, const Count& count, const Setting& setting, int64_t slot);

/// Puts a count for each slot into the answer.
void store_counts(std::vector<Count> counts, const Setting& setting, Answer& answer);

}  // namespace wc
