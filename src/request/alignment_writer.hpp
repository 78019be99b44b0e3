// Spells alignments, and writes them in every format but .npy.
#pragma once

#include "engines/align/problem.hpp"
#include "io/output/reply_writer.hpp"

namespace wc::request {

/// The alignment that a route across the problem's grid stands for.
align::Alignment spell_alignment(const align::Problem& problem, const Route& route);

void write_alignments(const align::Problem& problem, const Answer& answer, const io::Style& style,
                      io::Output& output, Context& context);

}  // namespace wc::request
