#include "io/list_rows.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "io/binary/npy.hpp"
#include "io/text/number_rows.hpp"
#include "io/text/survey.hpp"

namespace wc::io {
namespace {

using Names = std::vector<std::string>;

bool is_among(std::string_view name, std::string_view synonyms) {
  for (Fields words(synonyms, ' '); const auto word = words.next();) {
    if (same_word(name, *word)) return true;
  }
  return false;
}

// The columns with a name like r1, row_2 or from_row, for one of these words.
std::vector<int64_t> columns_named(const Names& names, std::string_view words) {
  std::vector<int64_t> found;
  for (int64_t i = 0; i < std::ssize(names); ++i) {
    std::string parts = names[i];
    std::ranges::replace_if(
        parts, [](char byte) { return !is_letter(byte); }, ' ');
    bool matches = false;
    for (Fields all(parts, ' '); const auto part = all.next();) matches = matches || is_among(*part, words);
    if (matches) found.push_back(i);
  }
  return found;
}

// Which of the file's columns are wanted, in the order of the form. None if no header tells.
std::vector<int64_t> pick_columns(const Layout& layout, const ListForm& form, const std::string& name) {
  for (const Names& names : layout.headers) {
    const std::vector<int64_t> rows = columns_named(names, "r row");
    const std::vector<int64_t> cols = columns_named(names, "c col column");
    if (form.takes_pairs && form.columns.size() == 2 && rows.size() == 2 && cols.size() == 2)
      return {rows[0], cols[0], rows[1], cols[1]};
    const auto column_among = [&](std::string_view synonyms) {
      return std::ranges::find_if(names, [&](const std::string& text) { return is_among(text, synonyms); }) -
             names.begin();
    };
    std::vector<int64_t> picked;
    for (const std::string_view synonyms : form.columns) {
      if (column_among(synonyms) < names.size()) picked.push_back(column_among(synonyms));
    }
    if (picked.size() == form.columns.size() && (picked.size() == 3 || column_among("z") == names.size()))
      return picked;
    const bool is_wide = names.size() > form.columns.size();
    if (is_wide ? !columns_named(names, "x").empty() && !columns_named(names, "y").empty()
                : std::max(column_among("x"), column_among("y")) < names.size())
      bad_input("{}: of x and y, either may be the row; name the columns {} instead", name, form.meaning);
  }
  return {};
}

// Under names that tell nothing, four columns may be an id, a cell and a weight as well as a wall.
bool has_foreign_header(const Layout& layout) {
  if (layout.separator == ' ' || layout.headers.empty()) return false;
  Counting labels;
  for (const std::string& name : layout.headers.back()) labels.add(name);
  return !labels.holds();
}

bool is_total(Row row) {
  if (std::ranges::none_of(row.text, is_letter)) return false;
  for (Fields fields(row.text, row.separator); const auto field = fields.next();) {
    std::string_view label = field->substr(0, field->find_first_of(":("));
    if (same_word(label.substr(0, 6), "grand ")) label.remove_prefix(6);
    if (is_among(trim(label), "total totals subtotal sum sums mean average")) return true;
  }
  return false;
}

// The fields after the margin and the index, without the blanks that end a row.
void split_unnamed(Row row, const Columns& columns, size_t most, std::vector<std::string_view>& kept) {
  int64_t col = -columns.margin - (columns.index ? 1 : 0);
  size_t filled = 0;
  for (Fields fields(row.text, row.separator); const auto field = fields.next(); ++col) {
    if (col < 0 && (field->empty() || (columns.index && col == -1))) continue;
    if (kept.size() <= most) kept.push_back(*field);
    if (!field->empty()) filled = kept.size();
  }
  kept.resize(filled);
}

void read_text_list(Input& input, const Purpose& purpose, const ListForm& form, const TakeListRow& take) {
  const NumberRows text(input, purpose);
  Rows& rows = *text.rows;
  const std::vector<int64_t> picked = pick_columns(text.layout, form, input.name());
  const size_t width = form.columns.size();
  const bool takes_pairs =
      form.takes_pairs && !(text.layout.columns.width == 2 * width && has_foreign_header(text.layout));
  const std::function<std::string()> place = [&] { return rows.place({}); };
  std::vector<std::string_view> fields;
  std::vector<int64_t> numbers;
  bool is_empty = true;
  for (Pulse pulse(purpose.context); const std::optional<Row> row = rows.next(); pulse()) {
    if (is_total(*row)) {
      purpose.context.warn(
          fmt::format("{}: {} is skipped as a row of totals", place(), in_quotes(row->text)));
      continue;
    }
    fields.assign(picked.size(), {});
    if (picked.empty()) {
      split_unnamed(*row, rows.columns(), 2 * width, fields);
    } else {
      rows.for_each_value(*row, pulse, [&](int64_t col, std::string_view field) {
        if (const auto found = std::ranges::find(picked, col); found != picked.end())
          fields[found - picked.begin()] = field;
      });
    }
    if (picked.empty() && fields.size() != width && !(takes_pairs && fields.size() == 2 * width)) {
      bad_input("{}: {} is not {} numbers; each row must hold {}{}", place(), in_quotes(row->text), width,
                form.meaning,
                !form.takes_pairs ? ""
                : takes_pairs     ? ", or those of two cells for a wall"
                                  : "; for walls, name the columns r1, c1, r2 and c2");
    }
    numbers.clear();
    for (const std::string_view field : fields) numbers.push_back(text.integer_in(field, row->separator));
    take(numbers, place);
    is_empty = false;
  }
  // An export that failed leaves such a file too.
  if (is_empty && !text.is_literal && !text.layout.promise)
    purpose.context.warn(input.name() + " lists nothing");
}

}  // namespace

void read_list_rows(const Source& source, const ListForm& form, const ReadOptions& options, Context& context,
                    const TakeListRow& take) {
  const auto width = std::ssize(form.columns);
  Input input(source, context);
  if (!looks_like_npy(input.peek(8))) {
    input.decode_text();
    return read_text_list(input, {context, Purpose::list, named_format_of_tables(options), nullptr, 0, width},
                          form, take);
  }
  const IntegerTable table = table_from_array(read_npy(input), input.name(), context);
  if (table.rows > 0 && table.cols != width && !(form.takes_pairs && table.cols == 2 * width))
    bad_input("{} has {} columns; each row must hold {}", input.name(), table.cols, form.meaning);
  for (int64_t row = 0; row < table.rows; ++row)
    take(std::span(table.values).subspan(row * table.cols, table.cols),
         [&] { return fmt::format("{}, item [{}]", input.name(), row); });
}

}  // namespace wc::io
