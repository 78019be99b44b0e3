// Methods that restate a question as easier ones. Each holds the plans for those.
#pragma once

#include "plan/shortlist.hpp"

namespace wc::plan {

extern const Method kResidues;
extern const Method kDirect;
extern const Method kExclusion;
extern const Method kOneLength;

void offer_residues(const SharedSystem& system, Shortlist& shortlist);
void offer_direct(const Question& question, Shortlist& shortlist);
void offer_exclusion(const Question& question, Shortlist& shortlist);
void offer_one_length(const Question& question, Shortlist& shortlist);

/// Copying, lowering and planning a question.
inline constexpr Work kWorkToRestate = 600 * kAllocation;

}  // namespace wc::plan
