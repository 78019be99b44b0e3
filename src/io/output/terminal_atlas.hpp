// An atlas for a person: the same numbers as the text format, in columns and in colour.
#pragma once

#include "io/output/output.hpp"
#include "model/question.hpp"

namespace wc::io {

/// Whether the question is an atlas of a readable size, and the output a terminal.
bool suits_terminal(const Question& question, const Output& output);

void write_terminal_atlas(Output& output, const Question& question, const Numbers& atlas, Context& context);

}  // namespace wc::io
