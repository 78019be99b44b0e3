#include "io/text/text_board.hpp"

#include <algorithm>
#include <utility>

#include "io/text/literal.hpp"
#include "io/text/table.hpp"
#include "base/unicode.hpp"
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

class TextBoard : public RowStream {
 public:
  TextBoard(Input input, const ReadOptions& options, InputFormat format)
      : input_(std::move(input)), context_(input_.context()), legend_(options, format, context_) {
    const Purpose purpose{context_, Purpose::board, format, &legend_};
    const bool may_be_list = format == InputFormat::unknown || format == InputFormat::list;
    if (const auto start = may_be_list ? find_literal(input_.head().text, purpose) : std::nullopt) {
      tell("a nested list");
      rows_ = std::make_unique<Literal>(input_, purpose, *start);
      return;
    }
    if (format == InputFormat::list)
      bad_input("{} holds no nested list like [[0,1],[0,0]]; drop --input-format", input_.name());
    Layout layout = format == InputFormat::map ? read_map_header(input_) : find_layout(input_, purpose);
    tell(format == InputFormat::map ? "a Moving AI map" : describe(layout.separator));
    if (format == InputFormat::map) height_ = layout.promise->rows;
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
        return i;
      }
      pulse(1 + cols() / 64);
      if (!pack_clean(*row, band.row(first + i))) pack_by_field(*row, band.row(first + i), marks, pulse);
    }
    // A reader that knows the height may never ask for more, so the end is checked now.
    if (passed_ == height_) rows_->next();
    return count;
  }

 private:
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
    if (!rows_->columns().blanks_are_open || rows_->columns().index || std::exchange(marked_, whole) == whole)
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
      if (symbol == Symbol::unknown) bad_input("{}: {}", rows_->place(text), why_not_a_cell(text));
      if (is_mark(symbol)) note_mark(symbol, {passed_, col}, marks, marks_lease_, context_);
      words[col / 64] |= uint64_t{legend_.is_open(symbol)} << col % 64;
    });
  }

  Input input_;
  Context& context_;
  Legend legend_;
  std::unique_ptr<Rows> rows_;
  std::optional<int64_t> height_;
  int64_t passed_ = 0;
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
