// The picture of a distribution: a bar for each value of `--by`.
#pragma once

#include "draw/draw.hpp"

namespace wc::draw {

/// The answer's numbers are approximate. `label` says what the values are of.
std::string bar_chart(const Answer& answer, const std::string& caption, const std::string& label, Kind kind);

}  // namespace wc::draw
