#include "plan/engines.hpp"

#include <array>

#include "engines/general/general.hpp"
#include "engines/sparse/sparse.hpp"

namespace wc::plan {

std::span<const Engine* const> all_engines() {
  // One a line, so that adding an engine is adding a line.
  static constexpr std::array kEngines{
      &general::kGeneral,  //
      &general::kMemo,     //
      &sparse::kSparse,    //
  };
  return kEngines;
}

}  // namespace wc::plan
