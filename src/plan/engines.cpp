#include "plan/engines.hpp"

#include <array>

#include "engines/budget/budget.hpp"
#include "engines/general/general.hpp"
#include "engines/general/listing.hpp"
#include "engines/recurrence/recurrence.hpp"
#include "engines/sampling/checkpoints.hpp"
#include "engines/shortest/shortest.hpp"
#include "engines/simple/simple.hpp"
#include "engines/solid/solid.hpp"
#include "engines/sparse/sparse.hpp"
#include "engines/steps/steps.hpp"
#include "engines/sweep/sweep.hpp"
#include "plan/restate.hpp"

namespace wc::plan {

std::span<const Engine* const> all_engines() {
  // One a line, so that adding an engine is adding a line.
  static constexpr std::array kEngines{
      &simple::kRankedFrontier,    //
      &simple::kHashedFrontier,    //
      &simple::kSearch,            //
      &simple::kSurvey,            //
      &general::kGeneral,          //
      &general::kMemo,             //
      &steps::kStencil,            //
      &recurrence::kRecurrence,    //
      &recurrence::kMatrixPower,   //
      &shortest::kShortestRoutes,  //
      &sparse::kSparse,            //
      &solid::kPlanes,             //
      &kDirect,                    //
      &kBreaksAsBudget,            //
      &kShear,                     //
      &kExclusion,                 //
      &general::kListing,          //
      &budget::kBudgetRows,        //
      &budget::kBestRows,          //
      &sampling::kCheckpoints,     //
      &sweep::kCells,              //
      &sweep::kRows,               //
      &sweep::kWavefront,          //
      &sweep::kTiles,              //
      &sweep::kResidues,           //
  };
  return kEngines;
}

}  // namespace wc::plan
