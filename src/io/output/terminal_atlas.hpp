// An atlas for a person: the same numbers as the text format, in columns and in colour.
#pragma once

#include "io/output/output.hpp"
#include "model/question.hpp"

namespace wc::io {

/// Aligning spells every number twice, and nobody reads more than this on a screen.
inline constexpr double kMostCellsAligned = 1 << 18;

/// For an atlas with two axes.
void write_terminal_atlas(Output& output, const Question& question, const Numbers& atlas, Context& context);

}  // namespace wc::io
