// Parses the values of options.
#pragma once

#include "request/option_table.hpp"

namespace wc::request {

int64_t integer_value(Argument argument);
int64_t score_value(Argument argument);
/// Notes the cell's axes in the request.
Cell cell_value(Request& request, Argument argument);
/// The cells, and walls, of a text like "1,5 3,0" or "[(1, 5), (3, 0)]". None if it is not such a list.
std::vector<std::string> cells_listed_in(std::string_view text);
/// A cell, or a wall like 0,0:0,1 or 0,0,0,1.
void add_closed(Request& request, Argument argument);
waycount::Wrap wrap_value(Argument argument);
/// A cell or a set of cells goes to `ends`, and an expression to `conditions`.
void add_end(Request& request, Argument argument, std::vector<waycount::End>& ends,
             std::vector<std::string>& conditions);
/// Like 1..10.
Span range_value(Argument argument);
waycount::Of atlas_value(Argument argument);
Tuple size_value(Argument argument);
/// Like 4G or 1.5GiB, in powers of 1024.
int64_t bytes_value(Argument argument);
double seconds_value(Argument argument);

}  // namespace wc::request
