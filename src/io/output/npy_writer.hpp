// NumPy's .npy, version 1: uint32 or uint64 for residues, uint64 for exact counts, float64 for
// approximations. Object arrays are pickles, which careful programs refuse, so none is written.
#pragma once

#include <vector>

#include "io/output/output.hpp"
#include "model/answer.hpp"

namespace wc::io {

void write_npy_header(Output& output, const std::vector<int64_t>& shape, const Arithmetic& arithmetic);
/// Throws if a count has no place in the array's type.
void check_fits_npy(const Numbers& numbers, const Arithmetic& arithmetic);
void write_npy_values(Output& output, const Numbers& numbers, Context& context);

}  // namespace wc::io
