// Parses the values of options.
#pragma once

#include "request/option_table.hpp"

namespace wc::request {

int64_t integer_value(Argument argument);
int64_t score_value(Argument argument);
/// Notes the cell's axes in the request.
Cell cell_value(Request& request, Argument argument);
/// A cell or a set of cells goes to `ends`, and an expression to `conditions`.
void add_end(Request& request, Argument argument, std::vector<waycount::End>& ends, std::vector<std::string>& conditions);
/// Like 1..10.
Span range_value(Argument argument);
waycount::Of atlas_value(Argument argument);
Tuple size_value(Argument argument);
/// Like 4G or 1.5GiB, in powers of 1024.
int64_t bytes_value(Argument argument);
double seconds_value(Argument argument);

}  // namespace wc::request
