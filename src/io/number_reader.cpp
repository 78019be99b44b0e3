// Costs, closed cells and spans are all rows of integers, from a table, a nested list or a .npy file.
#include <algorithm>
#include <functional>
#include <numeric>

#include "io/binary/npy.hpp"
#include "io/board_reader.hpp"
#include "io/number.hpp"
#include "io/text/literal.hpp"
#include "io/text/table.hpp"
#include "base/unicode.hpp"
#include "model/integers.hpp"

namespace wc::io {
namespace {

/// The names that a header may give one column of a list, parted by spaces.
using Synonyms = std::string_view;

struct ListForm {
  std::vector<Synonyms> columns;
  /// What a row holds, for messages.
  std::string_view meaning;
  /// Says what is wrong with a row, or nothing.
  std::function<std::string(const int64_t*)> fault;
};

bool is_among(std::string_view name, Synonyms synonyms) {
  for (Fields words(synonyms, ' '); const auto word = words.next();) {
    if (same_word(name, *word)) return true;
  }
  return false;
}

// Which of the file's columns are wanted, in the order of the form.
std::vector<int64_t> pick_columns(const Layout& layout, const ListForm& form, const std::string& name) {
  for (const std::vector<std::string>& names : layout.headers) {
    std::vector<int64_t> picked;
    for (const Synonyms synonyms : form.columns) {
      const auto found = std::find_if(names.begin(), names.end(),
                                      [&](const std::string& text) { return is_among(text, synonyms); });
      if (found != names.end()) picked.push_back(found - names.begin());
    }
    const auto has = [&](Synonyms synonyms) {
      return std::any_of(names.begin(), names.end(),
                         [&](const std::string& text) { return is_among(text, synonyms); });
    };
    if (picked.size() == form.columns.size() && (picked.size() == 3 || !has("z"))) return picked;
    if (has("x") && has("y")) {
      bad_input("{}: of x and y, either may be the row; name the columns {} instead", name, form.meaning);
    }
  }
  std::vector<int64_t> picked(form.columns.size());
  std::iota(picked.begin(), picked.end(), 0);
  return picked.size() == layout.columns.width ? picked : std::vector<int64_t>();
}

int64_t integer_in(std::string_view field, char separator, const Rows& rows, Purpose::Kind kind) {
  const Thousands thousands = separator == ','   ? Thousands::comma
                              : separator == ';' ? Thousands::maybe_either
                                                 : Thousands::maybe_comma;
  const Number number = read_number(field, thousands);
  if (kind == Purpose::list && separator == ' ' && field.find(',') != std::string_view::npos) {
    bad_input("{}: {} shares its line with more; give one to a line", rows.place(field), in_quotes(field));
  }
  if (number.kind == Number::integer) return number.value;
  if (number.kind != Number::formula)
    bad_input("{}: {}", rows.place(field), why_not_an_integer(field, number.kind));
  try {
    return parse_int64(field, "");
  } catch (const Error& error) {
    // Finding the place in a nested list takes a pass over it.
    bad_input("{}{}", rows.place(field), error.what());
  }
}

IntegerTable read_text_numbers(Input& input, const Purpose& purpose, const ListForm* form) {
  std::unique_ptr<Rows> rows;
  Layout layout;
  const std::optional<size_t> start = find_literal(input.head().text, purpose);
  if (start) {
    rows = std::make_unique<Literal>(input, purpose, *start);
    layout.columns = rows->columns();
  } else {
    layout = find_layout(input, purpose);
    rows = std::make_unique<Table>(input, purpose, layout);
  }
  const std::vector<int64_t> picked =
      form != nullptr ? pick_columns(layout, *form, input.name()) : std::vector<int64_t>();
  IntegerTable table{
      0, form != nullptr ? static_cast<int64_t>(form->columns.size()) : layout.columns.width, {}};
  Lease lease;
  Pulse pulse(purpose.context);
  for (; const std::optional<Row> row = rows->next(); ++table.rows) {
    if (form != nullptr && picked.empty()) {
      bad_input("{}: {} is not {} numbers; each row must hold {}", rows->place({}), in_quotes(row->text),
                table.cols, form->meaning);
    }
    const size_t first = table.values.size();
    if (first + table.cols > table.values.capacity()) {
      purpose.context.resize(lease, 3.0 * sizeof(int64_t) * static_cast<double>(first + table.cols),
                             "reading " + input.name());
      table.values.reserve(2 * first + table.cols);
    }
    table.values.resize(first + table.cols);
    rows->for_each_value(*row, pulse, [&](int64_t col, std::string_view field) {
      if (form != nullptr) col = std::find(picked.begin(), picked.end(), col) - picked.begin();
      if (col < table.cols)
        table.values[first + col] = integer_in(field, row->separator, *rows, purpose.kind);
    });
    if (form == nullptr) continue;
    if (const std::string fault = form->fault(&table.values[first]); !fault.empty())
      bad_input("{}: {}", rows->place({}), fault);
  }
  if (table.rows == 0 && !start) {
    if (form == nullptr)
      bad_input("{} is empty of numbers; give a row of numbers for each row of the board", input.name());
    // An export that failed leaves such a file too.
    if (!layout.promise) purpose.context.warn(input.name() + " lists nothing");
  }
  return table.values.empty() ? IntegerTable{} : std::move(table);
}

IntegerTable read_numbers(const Source& source, const Purpose& purpose, const ListForm& form) {
  Input input(source, purpose.context);
  if (!looks_like_npy(input.peek(8))) return input.decode_text(), read_text_numbers(input, purpose, &form);
  IntegerTable table = table_from_array(read_npy(input), input.name(), purpose.context);
  if (table.rows > 0 && table.cols != form.columns.size()) {
    bad_input("{} has {} columns; each row must hold {}", input.name(), table.cols, form.meaning);
  }
  for (int64_t row = 0; row < table.rows; ++row) {
    if (const std::string fault = form.fault(&table.values[row * table.cols]); !fault.empty()) {
      bad_input("{}, item [{}]: {}", input.name(), row, fault);
    }
  }
  return table;
}

IntegerTable read_list(const Source& source, const ListForm& form, const ReadOptions& options,
                       Context& context) {
  const auto cols = static_cast<int64_t>(form.columns.size());
  IntegerTable table =
      read_numbers(source, {context, Purpose::list, named_format(options), nullptr, 0, cols}, form);
  if (options.one_based) {
    for (int64_t& value : table.values) --value;
  }
  return table;
}

}  // namespace

Costs read_costs(const Source& source, const ReadOptions& options, Context& context, const Box& board) {
  Input input(source, context);
  if (looks_like_npy(input.peek(8))) return costs_from_array(read_npy(input), input.name(), context);
  const Purpose purpose{context, Purpose::costs, named_format(options), nullptr, board.rows(), board.cols()};
  input.decode_text();
  return Costs(read_number_table(input, purpose));
}

IntegerTable read_number_table(Input& input, const Purpose& purpose) { return read_text_numbers(input, purpose, nullptr); }

std::vector<Cell> read_cells(const Source& source, int axes, const ReadOptions& options, Context& context,
                             const std::optional<Box>& box) {
  const auto fault = [&](const int64_t* parts) {
    const Cell cell{parts[0], parts[1], axes == 3 ? parts[2] : 0};
    if (!box || box->contains(cell)) return std::string();
    return fmt::format("the closed cell {} is outside the board, whose cells run from {} to {}",
                       spell(cell, axes), spell(box->lo, axes), spell(box->hi, axes));
  };
  ListForm form{{"row rows r i", "col cols column columns c j", "z"},
                axes == 3 ? "row, col and z" : "row and col",
                fault};
  form.columns.resize(axes);
  const IntegerTable table = read_list(source, form, options, context);
  const Lease lease =
      context.reserve(2.0 * sizeof(Cell) * static_cast<double>(table.rows), "the closed cells");
  std::vector<Cell> cells(table.rows);
  for (size_t i = 0; i < table.values.size(); ++i)
    coordinate(cells[i / axes], static_cast<int>(i % axes)) = table.values[i];
  return cells;
}

std::vector<Span> read_spans(const Source& source, const ReadOptions& options, Context& context) {
  const int64_t least = options.one_based ? 1 : 0;
  const auto fault = [least](const int64_t* span) {
    if (least <= span[0] && span[0] <= span[1] && span[1] - least < kFar) return std::string();
    return fmt::format("{} to {} is not a span of columns; give lo and hi with {} <= lo <= hi < 10^18",
                       span[0], span[1], least);
  };
  const ListForm form{
      {"lo low left first from start min l", "hi high right last to end max r"}, "lo and hi", fault};
  const IntegerTable table = read_list(source, form, options, context);
  if (table.rows == 0) bad_input("{} is empty of spans; give a line 'lo hi' for each row", source.name);
  const Lease lease = context.reserve(2.0 * sizeof(Span) * static_cast<double>(table.rows), "the spans");
  std::vector<Span> spans;
  spans.reserve(table.rows);
  for (int64_t row = 0; row < table.rows; ++row)
    spans.push_back({table.values[2 * row], table.values[2 * row + 1]});
  return spans;
}

}  // namespace wc::io
