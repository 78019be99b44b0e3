// Sizes, cells and integers that are written with H, W or n, like "(2*n)xn" or "H-1,0".
#pragma once

#include "request/option_table.hpp"

namespace wc::request {

bool is_formula(const Option& option, std::string_view text);

/// The size comes first, since it gives H and W.
void work_out_size(Request& request);
/// Sets the options of the formulas that are left.
void work_out_formulas(Request& request, const expr::Scope& scope);

}  // namespace wc::request
