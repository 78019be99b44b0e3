// No symbol has a meaning of its own, so nothing can tell a row of symbols from a title. Symbols are
// therefore read strictly: every line is a row, but for a judge's size line. Any other text goes to the
// reader of costs.
#include "io/values_reader.hpp"

#include "base/unicode.hpp"
#include "io/binary/npy.hpp"
#include "io/board_reader.hpp"
#include "io/number.hpp"
#include "io/text/literal.hpp"
#include "io/text/number_rows.hpp"

namespace wc::io {
namespace {

using expr::Value;

struct NumberedLine {
  std::string_view text;
  int64_t number;
};

// Nothing unless the field is an integer or one character.
std::optional<Value> value_in(std::string_view field) {
  if (field.empty()) return {};
  std::string_view rest = field;
  const char32_t point = take_code_point(rest);
  if (trim(rest).empty()) return value_of_character(point);
  const Number number = read_number(field, Thousands::never);
  return number.kind == Number::integer ? std::optional(checked_value(number.value)) : std::nullopt;
}

// Appends a row's values. Returns the field that is none, if there is one.
std::optional<std::string_view> add_row(Row row, std::vector<Value>& values) {
  if (row.separator == kPacked) {
    for (std::string_view rest = row.text; !rest.empty();) {
      if (const char32_t point = take_code_point(rest); !is_invisible(point))
        values.push_back(value_of_character(point));
    }
    return {};
  }
  for (Fields fields(row.text, row.separator); const auto field = fields.next();) {
    const std::optional<Value> value = value_in(*field);
    if (!value) return field;
    values.push_back(*value);
  }
  return {};
}

class SymbolReader {
 public:
  SymbolReader(Input& input, const Purpose& purpose)
      : input_(input), purpose_(purpose), text_(input.peek(SIZE_MAX)) {}

  // Each gives nothing for a text that the reader of costs is to take.
  std::optional<IntegerTable> read_literal(size_t start) {
    if (text_.find_first_of("\"'", start) == std::string_view::npos) return {};
    make_room();
    Literal literal(input_, purpose_, start);
    while (const std::optional<Row> row = literal.next()) {
      if (const auto field = add_row(*row, table_.values))
        bad_input("{}: {} is neither an integer nor one symbol", literal.place(*field), in_quotes(*field));
      if (!end_row()) refuse_width(literal.place({}));
    }
    return std::move(table_);
  }

  std::optional<IntegerTable> read_lines() {
    split_lines();
    if (lines_.empty()) return {};
    const char separator = purpose_.format == InputFormat::text ? kPacked : separator_of(lines_.back().text);
    if (separator == kPacked ? !are_rows_packed() : !has_symbol(separator)) return {};
    make_room();
    skip_size_line(separator);
    for (const NumberedLine& line : lines_) {
      const std::string place = spell_place(input_.name(), line.number);
      if (const auto field =
              add_row({separator == kPacked ? trim(line.text) : row_of(line.text, separator), separator},
                      table_.values))
        bad_input(
            "{}: {} is neither an integer nor one symbol; a table of symbols can have no title or header",
            place, in_quotes(*field));
      if (!end_row()) refuse_width(place);
    }
    return std::move(table_);
  }

 private:
  void make_room() {
    lease_ = purpose_.context.reserve(3.0 * sizeof(Value) * static_cast<double>(text_.size()),
                                      "reading " + input_.name());
  }

  void split_lines() {
    int64_t number = 0;
    for (std::string_view rest = text_; !rest.empty(); pulse_()) {
      const Line line = first_line(rest);
      rest.remove_prefix(line.bytes);
      ++number;
      if (!trim(line.text).empty() && !is_fence(trim(line.text))) lines_.push_back({line.text, number});
    }
  }

  // Spreadsheets end a row with its separator.
  static std::string_view row_of(std::string_view line, char separator) {
    line = trim(line);
    while (line.size() > 2 && line.ends_with(separator)) line = trim(line.substr(0, line.size() - 1));
    return separator == '|' && line.starts_with('|') ? line.substr(1) : line;
  }

  static bool is_row(std::string_view line, char separator, std::vector<Value>& values) {
    values.clear();
    return !add_row({row_of(line, separator), separator}, values) && !values.empty();
  }

  // A bar is a symbol in many puzzles, so it parts fields only beside a space.
  static char separator_of(std::string_view line) {
    line = trim(line);
    std::vector<Value> values;
    const bool has_space = line.find_first_of(" \t") != std::string_view::npos;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
      if (line.find(separator) == std::string_view::npos || (separator == '|' && !has_space)) continue;
      const bool has_long_number = std::ranges::count_if(line, is_digit) > std::ssize(line) / 2;
      if (is_row(line, separator, values) || (has_long_number && separator != '|')) return separator;
    }
    return has_space ? ' ' : kPacked;
  }

  // Lines of digits are rows of cells, unless they can only be one column of numbers.
  [[nodiscard]] bool are_rows_packed() const {
    if (purpose_.format != InputFormat::unknown) return purpose_.format != InputFormat::table;
    const auto is_integer = [](const NumberedLine& line) {
      return read_number(trim(line.text), Thousands::never).kind == Number::integer;
    };
    const std::span<const NumberedLine> body = std::span(lines_).subspan(lines_.size() > 1 ? 1 : 0);
    if (!std::ranges::all_of(body, is_integer)) return true;
    const auto is_unlike_last = [&](const NumberedLine& line) {
      return trim(line.text).size() != trim(lines_.back().text).size();
    };
    if (purpose_.cols > 0) return purpose_.cols > 1;
    if (std::ranges::none_of(body, is_unlike_last) &&
        std::ranges::none_of(
            body, [](const NumberedLine& line) { return line.text.find('-') != std::string_view::npos; }))
      return true;
    bad_input(
        "{}: each line may be one number or a row of cells; say which with --input-format table or "
        "--input-format text",
        input_.name());
  }

  // A first line of letters over nothing but numbers names the columns, and so does a line that is no row.
  [[nodiscard]] bool has_symbol(char separator) {
    std::vector<Value> values;
    bool after_numbers_only = true;
    for (const NumberedLine& line : lines_) {
      pulse_(std::ssize(line.text));
      if (line.text.find_first_not_of("0123456789 \t,;") == std::string_view::npos &&
          std::ranges::none_of(line.text, [&](char c) { return (c == ',' || c == ';') && c != separator; }))
        continue;
      if (!is_row(line.text, separator, values)) {
        after_numbers_only = false;
        continue;
      }
      const auto is_name = [](Value value) {
        return !expr::is_number(value) && is_letter(static_cast<char32_t>(value - expr::kNoSymbol));
      };
      const bool is_header = &line == lines_.data() && lines_.size() > 1 &&
                             std::ranges::all_of(values, is_name) && purpose_.rows != std::ssize(lines_);
      // Under a header, a first column of letters names the rows.
      const bool is_labelled = !after_numbers_only && is_name(values[0]);
      if (!is_header && !std::all_of(values.begin() + (is_labelled ? 1 : 0), values.end(), expr::is_number))
        return true;
    }
    return false;
  }

  // "R C" or "N", with perhaps more numbers, above just so many rows.
  void skip_size_line(char separator) {
    std::vector<Value> numbers;
    std::vector<Value> row;
    if (lines_.size() < 2 || !is_row(lines_[0].text, ' ', numbers) ||
        !std::ranges::all_of(numbers, expr::is_number))
      return;
    add_row({separator == kPacked ? trim(lines_[1].text) : row_of(lines_[1].text, separator), separator},
            row);
    const auto rows = std::ssize(lines_) - 1;
    const auto cols = std::ssize(row);
    const bool fits = (numbers[0] == rows && (rows == cols || (numbers.size() > 1 && numbers[1] == cols))) ||
                      (numbers.size() > 1 && numbers[0] == cols && numbers[1] == rows);
    const bool could_be_a_row = separator == kPacked
                                    ? std::ssize(trim(lines_[0].text)) == cols && numbers.size() == 1
                                    : std::ssize(numbers) == cols;
    if (!fits || (could_be_a_row && purpose_.format != InputFormat::judge && purpose_.rows != rows)) {
      if (fits && purpose_.rows == 0) {
        bad_input("{}: this may be a row, or the size of the table; remove it, or give --size",
                  spell_place(input_.name(), lines_[0].number));
      }
      return;
    }
    purpose_.context.inform(
        fmt::format("{}: read as the size of the table", spell_place(input_.name(), lines_[0].number)));
    lines_.erase(lines_.begin());
  }

  bool end_row() {
    if (table_.rows++ == 0) table_.cols = std::ssize(table_.values);
    pulse_(table_.cols);
    return std::ssize(table_.values) == table_.rows * table_.cols;
  }

  [[noreturn]] void refuse_width(const std::string& place) const {
    bad_input(
        "{}: this row has {} cells, but the first has {}; rows of symbols must be equally long, with no "
        "title",
        place, std::ssize(table_.values) - (table_.rows - 1) * table_.cols, table_.cols);
  }

  Input& input_;
  const Purpose& purpose_;
  Pulse pulse_{purpose_.context};
  std::string_view text_;
  std::vector<NumberedLine> lines_;
  IntegerTable table_;
  Lease lease_;
};

}  // namespace

CellValues read_values(const Source& source, const ReadOptions& options, Context& context, const Box& board) {
  Input input(source, context);
  if (looks_like_npy(input.peek(8))) return values_from_array(read_npy(input), input.name(), context);
  input.decode_text();
  const Purpose purpose{context, Purpose::costs, named_format_of_tables(options),
                        nullptr, board.rows(),   board.cols()};
  const std::optional<size_t> start = find_literal(input.head().text, purpose);
  SymbolReader reader(input, purpose);
  std::optional<IntegerTable> table = start ? reader.read_literal(*start) : reader.read_lines();
  if (!table) {
    table = read_number_table(input, purpose);
    std::ranges::for_each(table->values, checked_value);
  }
  context.inform(fmt::format("{}: read as {} x {} values", input.name(), table->rows, table->cols));
  return CellValues(std::move(*table));
}

}  // namespace wc::io
