// Writes the answer under `--by`: a count for each value, and in a series, for each term.
#pragma once

#include "io/output/format.hpp"
#include "io/output/output.hpp"
#include "model/answer.hpp"

namespace wc::io {

/// The first line of a CSV file.
std::string_view distribution_header(bool is_series);
/// As text or CSV, "k count" on each line. In a series each begins with its term, counted from `first_term`.
void write_distribution_lines(Output& output, Format format, const Answer& answer,
                              std::optional<int64_t> first_term, Context& context);
/// As a list or JSON: pairs of a value and its count, and in a series of this many terms, a list of those.
void write_nested_distribution(Output& output, Format format, const Answer& answer,
                               std::optional<int64_t> terms, Context& context);

}  // namespace wc::io
