#include "io/text/text_board.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/unicode.hpp"
#include "io/number.hpp"
#include "io/text/literal.hpp"
#include "io/text/table.hpp"
#include "io/unknown_symbols.hpp"
#include "model/integers.hpp"

namespace wc::io {
namespace {

// `type octile`, `height H`, `width W`, `map`.
Layout read_map_header(Input& input) {
  Layout layout;
  for (;;) {
    const std::optional<std::string_view> line = input.next_line();
    if (!line)
      bad_input("{}: the header has no line 'map', so this is not a whole Moving AI map", input.name());
    Fields words(*line, ' ');
    const std::string_view key = words.next().value_or("");
    if (same_word(key, "map")) break;
    const auto side = [&] {
      return parse_int64(words.next().value_or(""), input.place(), {1, kLongestDrawnSide});
    };
    if (same_word(key, "height")) {
      layout.promise = {side(), input.line()};
    } else if (same_word(key, "width")) {
      layout.columns.width = side();
    } else if (!key.empty() && !same_word(key, "type") && !is_fence(key)) {
      bad_input("{}: {} is not part of a map's header, which has type, height, width and map", input.place(),
                in_quotes(key));
    }
  }
  if (!layout.promise || layout.columns.width == 0)
    bad_input("{}: the header lacks the height or the width", input.place());
  const int64_t cells = layout.promise->rows * layout.columns.width;
  if (input.peek(layout.columns.width).size() < layout.columns.width ||
      input.bytes_left().value_or(cells) < cells) {
    bad_input("{}: the header promises {} x {} cells, more than the file holds; it may be cut short",
              input.name(), layout.promise->rows, layout.columns.width);
  }
  return layout;
}

std::string_view describe(char separator) {
  switch (separator) {
    case kPacked: return "text, one symbol a cell";
    case ' ': return "text, with spaces between cells";
    case ',': return "a table, with commas between cells";
    case ';': return "a table, with semicolons between cells";
    case '\t': return "a table, with tabs between cells";
    default: return "a table, with bars between cells";
  }
}

std::optional<size_t> start_of_list(Input& input, const Purpose& purpose) {
  const bool may_be_list = purpose.format == InputFormat::unknown || purpose.format == InputFormat::list;
  return may_be_list ? find_literal(input.head().text, purpose) : std::nullopt;
}

// A trial reading of as much as is cheap to hold. A number that comes only later is refused as unknown.
CellsHeld cells_held(Input& input, const ReadOptions& options, InputFormat format) {
  if (format == InputFormat::map || !may_name_numbers(options)) return {};
  constexpr double kMostBytesTried = 16 << 20;
  Context& context = input.context();
  const auto most = static_cast<size_t>(std::min(kMostBytesTried, context.memory_cap() / 16));
  const Lease lease = context.reserve(static_cast<double>(std::min(input.peek(most).size(), most)),
                                      "reading " + input.name());
  Source copy{input.name(), std::string(input.peek(most).substr(0, most))};
  Context silent(context.share(1, [](double /*done*/) {}));
  Input trial(copy, silent);
  const Legend legend = Legend::tentative(options);
  const Purpose purpose{silent, Purpose::board, format, &legend};
  const std::set<int64_t> named = numbers_named(options);
  CellsHeld held;
  bool has_lone_signs = false;
  try {
    std::unique_ptr<Rows> rows;
    if (const auto start = start_of_list(trial, purpose)) {
      rows = std::make_unique<Literal>(trial, purpose, *start);
    } else {
      rows = std::make_unique<Table>(trial, purpose, find_layout(trial, purpose));
    }
    Pulse pulse(context);
    while (const std::optional<Row> row = rows->next()) {
      held.are_fields = row->separator != kPacked;
      rows->for_each_value(*row, pulse, [&](int64_t /*col*/, std::string_view text) {
        has_lone_signs =
            has_lone_signs || (!text.empty() && text.find_first_not_of("+-,") == std::string_view::npos);
        const Number number = text.size() > 1 ? read_number(text, Thousands::never) : Number{};
        if (number.kind == Number::integer && named.contains(number.value)) held.numbers.insert(number.value);
      });
    }
  } catch (const Error& error) {
    // The real reading reports the faults of the text.
    if (error.kind() != Error::Kind::input) throw;
  }
  held.are_fields = held.are_fields && !has_lone_signs;
  return held;
}

class TextBoard : public RowStream {
 public:
  TextBoard(Input input, const ReadOptions& options, InputFormat format)
      : input_(std::move(input)),
        context_(input_.context()),
        legend_(options, format, cells_held(input_, options, format), context_),
        is_framed_(format == InputFormat::framed) {
    const Purpose purpose{context_, Purpose::board, format, &legend_, 0, 0, options.each};
    if (const auto start = start_of_list(input_, purpose)) {
      tell("a nested list");
      rows_ = std::make_unique<Literal>(input_, purpose, *start);
      return;
    }
    if (format == InputFormat::list)
      bad_input("{} holds no nested list like [[0,1],[0,0]]; drop --input-format", input_.name());
    Layout layout = format == InputFormat::map ? read_map_header(input_) : find_layout(input_, purpose);
    tell(format == InputFormat::map ? "a Moving AI map"
         : is_framed_               ? "a table in a frame"
                                    : describe(layout.separator));
    if (format == InputFormat::map && options.start_symbol.empty() && options.end_symbol.empty())
      height_ = layout.promise->rows;
    const bool empty = layout.columns.width == 0;
    rows_ = std::make_unique<Table>(input_, purpose, std::move(layout));
    if (empty) refuse_empty();
    if (cols() > kLongestDrawnSide)
      bad_input("{}: a row has over {} cells", input_.name(), kLongestDrawnSide);
  }

  [[nodiscard]] int64_t cols() const final { return rows_->columns().width; }
  [[nodiscard]] std::optional<int64_t> rows() const override { return height_; }
  [[nodiscard]] double share_read() const override { return input_.share_read(); }

  int64_t read(BitGrid& band, int64_t first, int64_t count, Marks& marks) override {
    input_.check_unchanged();
    Pulse pulse(context_);
    for (int64_t i = 0; i < count; ++i, ++passed_) {
      const std::optional<Row> row = rows_->next();
      if (!row) {
        doubt_blank_edges();
        legend_.check_marks(has_start_, has_end_, input_.name());
        return i;
      }
      pulse(1 + cols() / 64);
      if (passed_ == 0) look_at_first(*row);
      if (!pack_clean(*row, band.row(first + i))) pack_by_field(*row, band.row(first + i), marks, pulse);
      if (closed_ < 2) closed_ += count_closed(band.row(first + i), cols());
    }
    // A reader that knows the height may never ask for more, so the end is checked now.
    if (passed_ == height_) rows_->next();
    return count;
  }

  [[nodiscard]] bool is_in_digits() const override { return is_in_digits_; }

 private:
  void look_at_first(Row row) {
    is_in_digits_ = std::ranges::any_of(row.text, is_digit) || same_word(row.text.substr(0, 4), "true");
    if (row.separator != kPacked || !legend_.knows(',') || cols() < 3 ||
        std::ranges::count(row.text, ',') != cols() / 2)
      return;
    for (size_t at = 1; at < row.text.size(); at += 2) {
      if (row.text[at] != ',') return;
    }
    context_.warn(
        input_.name() +
        ": each comma is read as a cell, because a flag names it; give symbols with no comma between them");
  }

  void tell(std::string_view form) const {
    if (context_.control().inform) context_.inform(fmt::format("{}: read as {}", input_.name(), form));
  }

  [[noreturn]] void refuse_empty() {
    const int64_t skipped = input_.line();
    if (const std::optional<Row> row = rows_->next()) {
      bad_input("{}: {} is not a row of cells; name its symbols with --open and --wall", rows_->place({}),
                in_quotes(row->text));
    }
    if (skipped == 0) bad_input("{} is empty; for the empty board, write []", input_.name());
    bad_input(
        "{} is empty but for words; draw a board with . and #, or name other symbols with --open and --wall",
        input_.name());
  }

  // Spreadsheets both add and drop blank rows and columns at the edges.
  void doubt_blank_edges() {
    const Box whole = Box::of_size(passed_, cols());
    if (is_framed_ || !rows_->columns().blanks_are_open || rows_->columns().index ||
        std::exchange(marked_, whole) == whole)
      return;
    context_.warn(
        fmt::format("{}: blank rows or columns at the edge are read as open, so the board is {} x {}; --open "
                    "' ' confirms that",
                    input_.name(), passed_, cols()));
  }

  bool pack_clean(Row row, uint64_t* words) const {
    const Columns& columns = rows_->columns();
    if (columns.margin > 0 || columns.index || columns.blanks_are_open) return false;
    if (row.text.size() != (row.separator == kPacked ? cols() : 2 * cols() - 1)) return false;
    if (row.separator != kPacked &&
        (legend_.knows(row.separator) || legend_.knows('"') || legend_.knows('\'')))
      return false;
    return pack_symbols(context_.simd(), row.text.data(), cols(), row.separator, legend_.plain_symbols(),
                        words);
  }

  // A board spells its cells in few ways, and reading a number or a wide symbol anew is slow.
  Symbol symbol_of(std::string_view text) {
    if (text.size() == 1) return legend_.of(static_cast<unsigned char>(text[0]));
    if (text.empty()) return legend_.of(' ');
    if (text == last_open_) return Symbol::open;
    if (text == last_closed_) return Symbol::closed;
    const Symbol symbol = legend_.of_field(text);
    if (symbol == Symbol::open) last_open_ = text;
    if (symbol == Symbol::closed) last_closed_ = text;
    return symbol;
  }

  void pack_by_field(Row row, uint64_t* words, Marks& marks, Pulse& pulse) {
    std::fill_n(words, BitGrid::stride_for(cols()), 0);
    const bool sheet = rows_->columns().blanks_are_open;
    rows_->for_each_value(row, pulse, [&](int64_t col, std::string_view text) {
      Symbol symbol = symbol_of(text);
      if (sheet && symbol == Symbol::open) {
        bad_input("{}: {} marks an open cell, where blanks did so far; if both are open, add --open ' '",
                  rows_->place(text), in_quotes(text));
      }
      if (sheet && text.empty()) symbol = Symbol::open;
      if (sheet && !text.empty()) {
        marked_.lo = {std::min(marked_.lo.row, passed_), std::min(marked_.lo.col, col)};
        marked_.hi = {passed_, std::max(marked_.hi.col, col)};
      }
      if (symbol == Symbol::unknown) refuse_symbols(row, col, text, closed_ + count_closed(words, col));
      if (is_mark(symbol)) {
        note_mark(symbol, {passed_, col}, marks, marks_lease_, context_);
        (symbol == Symbol::start ? has_start_ : has_end_) = true;
      }
      words[col / 64] |= uint64_t{legend_.is_open(symbol)} << col % 64;
    });
  }

  static int64_t count_closed(const uint64_t* words, int64_t cols) {
    int64_t closed = cols;
    for (int64_t i = 0; 64 * i < cols; ++i) closed -= std::popcount(words[i]);
    return closed;
  }

  [[noreturn]] void refuse_symbols(Row first, int64_t first_col, std::string_view first_text,
                                   int64_t closed) {
    UnknownSymbols unknown(rows_->place(first_text), first_text, is_in_digits_ ? closed : 0);
    Pulse pulse(context_);
    // An endless pipe must get its message too.
    constexpr int64_t kMostCellsTallied = 1 << 22;
    try {
      int64_t cells = 0;
      for (std::optional<Row> row = first; row && cells < kMostCellsTallied && unknown.wants_more();
           row = rows_->next()) {
        rows_->for_each_value(*row, pulse, [&](int64_t /*col*/, std::string_view text) {
          if (cells++ > first_col) unknown.add(text, symbol_of(text));
        });
      }
    } catch (const Error& error) {
      // The first fault is the one to report.
      if (error.kind() != Error::Kind::input) throw;
    }
    unknown.refuse();
  }

  Input input_;
  Context& context_;
  Legend legend_;
  bool is_framed_;
  std::unique_ptr<Rows> rows_;
  std::optional<int64_t> height_;
  int64_t passed_ = 0;
  /// Counted only as far as 2.
  int64_t closed_ = 0;
  bool is_in_digits_ = false;
  bool has_start_ = false;
  bool has_end_ = false;
  /// The least box around the marks of a sheet.
  Box marked_{{kFar, kFar}, {-1, -1}};
  std::string last_open_;
  std::string last_closed_;
  Lease marks_lease_;
};

}  // namespace

std::shared_ptr<RowStream> open_text_board(Input input, const ReadOptions& options, InputFormat format) {
  return std::make_shared<TextBoard>(std::move(input), options, format);
}

bool looks_like_map(std::string_view head) {
  head = trim_front(head);
  if (is_fence(head)) head = trim_front(head.substr(first_line(head).bytes));
  if (!same_word(head.substr(0, 4), "type")) return false;
  const std::string_view second = trim_front(head.substr(first_line(head).bytes));
  return same_word(second.substr(0, 6), "height") || same_word(second.substr(0, 5), "width");
}

}  // namespace wc::io
