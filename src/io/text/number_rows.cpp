#include "io/text/number_rows.hpp"

#include "io/number.hpp"
#include "io/text/literal.hpp"
#include "io/text/table.hpp"
#include "model/integers.hpp"

namespace wc::io {

NumberRows::NumberRows(Input& input, const Purpose& purpose) : kind(purpose.kind) {
  if (const std::optional<size_t> start = find_literal(input.head().text, purpose)) {
    is_literal = true;
    rows = std::make_unique<Literal>(input, purpose, *start);
    layout.columns = rows->columns();
  } else {
    layout = find_layout(input, purpose);
    rows = std::make_unique<Table>(input, purpose, layout);
  }
}

int64_t NumberRows::integer_in(std::string_view field, char separator) const {
  const Thousands thousands = separator == ','   ? Thousands::comma
                              : separator == ';' ? Thousands::maybe_either
                                                 : Thousands::maybe_comma;
  const Number number = read_number(field, thousands);
  if (kind == Purpose::list && separator == ' ' && field.find(',') != std::string_view::npos) {
    bad_input("{}: {} shares its line with more; give one to a line", rows->place(field), in_quotes(field));
  }
  if (number.kind == Number::integer) return number.value;
  if (number.kind != Number::formula)
    bad_input("{}: {}", rows->place(field), why_not_an_integer(field, number.kind));
  try {
    return parse_int64(field, "");
  } catch (const Error& error) {
    // Finding the place in a nested list takes a pass over it.
    bad_input("{}{}", rows->place(field), error.what());
  }
}

IntegerTable read_number_table(Input& input, const Purpose& purpose) {
  const NumberRows text(input, purpose);
  IntegerTable table{0, text.layout.columns.width, {}};
  Lease lease;
  Pulse pulse(purpose.context);
  for (; const std::optional<Row> row = text.rows->next(); ++table.rows) {
    const size_t first = table.values.size();
    if (first + table.cols > table.values.capacity()) {
      purpose.context.resize(lease, 3.0 * sizeof(int64_t) * static_cast<double>(first + table.cols),
                             "reading " + input.name());
      table.values.reserve(2 * first + table.cols);
    }
    table.values.resize(first + table.cols);
    text.rows->for_each_value(*row, pulse, [&](int64_t col, std::string_view field) {
      table.values[first + col] = text.integer_in(field, row->separator);
    });
  }
  if (table.rows == 0 && !text.is_literal)
    bad_input("{} is empty of numbers; give a row of numbers for each row of the board", input.name());
  return table.values.empty() ? IntegerTable{} : std::move(table);
}

}  // namespace wc::io
