#include "plan/engines.hpp"

#include <array>

#include "engines/general/general.hpp"

namespace wc::plan {

std::span<const Engine* const> all_engines() {
  // One a line, so that adding an engine is adding a line.
  static constexpr std::array kEngines{
      &general::kGeneral,  //
      &general::kMemo,     //
  };
  return kEngines;
}

}  // namespace wc::plan
