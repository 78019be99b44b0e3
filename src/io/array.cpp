// Rows of contiguous bytes go through the kernel for text. Other items go 64 at a time: compared with 0
// and 1, or failing that widened to integers.
#include "io/array.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/unicode.hpp"
#include "io/maze/picture_maze.hpp"
#include "io/unknown_symbols.hpp"

namespace wc::io {
namespace {

// Stands for an item that is no integer within range.
constexpr int64_t kNoInteger = std::numeric_limits<int64_t>::min();
// A tile of this many rows and columns stays in the level 1 cache, whichever way the array runs.
constexpr int64_t kTileSide = 64;

struct Half {
  std::uint16_t bits;
};

template <class T>
T load(const char* at, bool swapped) {
  std::array<char, sizeof(T)> bytes{};
  std::memcpy(bytes.data(), at, sizeof(T));
  if (swapped) std::reverse(bytes.begin(), bytes.end());
  T item;
  std::memcpy(&item, bytes.data(), sizeof(T));
  return item;
}

template <class T>
int64_t exact_integer(T item) {
  if constexpr (std::is_same_v<T, Half>) {
    const int exponent = item.bits >> 10 & 31;
    const double size =
        std::ldexp((item.bits & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    return exponent == 31 ? kNoInteger : exact_integer(item.bits >> 15 != 0 ? -size : size);
  } else if constexpr (std::is_floating_point_v<T>) {
    if (!(std::abs(item) <= static_cast<T>(kFar))) return kNoInteger;
    const auto whole = static_cast<int64_t>(item);
    return static_cast<T>(whole) == item ? whole : kNoInteger;
  } else if constexpr (sizeof(T) < 8) {
    return item;
  } else {
    return Int128{item} >= -kFar && Int128{item} <= kFar ? static_cast<int64_t>(item) : kNoInteger;
  }
}

template <class T>
void load_run(const ArrayView& array, const char* at, int64_t count, int64_t* values) {
  for (int64_t i = 0; i < count; ++i) {
    const char* item = at + i * array.col_stride;
    values[i] = exact_integer(array.swapped ? load<T>(item, true) : load<T>(item, false));
  }
  if (array.kind == 'b')
    std::transform(values, values + count, values, [](int64_t value) { return value != 0 ? 1 : 0; });
  for (int64_t i = 0; array.kind == 'c' && i < count; ++i) {
    if (exact_integer(load<T>(at + i * array.col_stride + sizeof(T), array.swapped)) != 0)
      values[i] = kNoInteger;
  }
}

// Bit i tells whether item i is 1; nothing unless every item is 0 or 1. Items are compared as unsigned words.
template <class Word>
std::optional<uint64_t> ones_in_run(const char* at, int64_t stride, int64_t count, Word one) {
  uint64_t ones = 0;
  Word strays = 0;
  for (int64_t i = count; i-- > 0;) {
    const auto item = load<Word>(at + i * stride, false);
    ones = 2 * ones + (item == one ? 1 : 0);
    strays |= std::min<Word>(item, item ^ one);
  }
  return strays == 0 ? std::optional(ones) : std::nullopt;
}

std::optional<uint64_t> ones_in_run(const ArrayView& array, const char* at, int64_t count) {
  const bool real = array.kind == 'f';
  if (array.swapped || array.kind == 'c') return {};
  switch (array.item_bytes) {
    case 1: return ones_in_run<uint8_t>(at, array.col_stride, count, 1);
    case 4:
      return ones_in_run<uint32_t>(at, array.col_stride, count, real ? std::bit_cast<uint32_t>(1.0F) : 1);
    case 8:
      return ones_in_run<uint64_t>(at, array.col_stride, count, real ? std::bit_cast<uint64_t>(1.0) : 1);
    default: return {};
  }
}

using LoadRun = void (*)(const ArrayView&, const char*, int64_t, int64_t*);

LoadRun loader_for(const ArrayView& array, const std::string& name) {
  const bool real = array.kind == 'f' || array.kind == 'c';
  const bool sign = array.kind == 'i';
  const int64_t bytes = array.kind != 'c'           ? array.item_bytes
                        : array.item_bytes % 2 == 0 ? array.item_bytes / 2
                                                    : 0;
  if (std::string_view("biufcSU").find(array.kind) != std::string_view::npos) {
    if (bytes == 1 && !real) return sign ? load_run<std::int8_t> : load_run<uint8_t>;
    if (bytes == 2) return real ? load_run<Half> : sign ? load_run<std::int16_t> : load_run<std::uint16_t>;
    if (bytes == 4) return real ? load_run<float> : sign ? load_run<std::int32_t> : load_run<uint32_t>;
    if (bytes == 8) return real ? load_run<double> : sign ? load_run<int64_t> : load_run<uint64_t>;
    if (bytes == sizeof(long double) && real) return load_run<long double>;
  }
  bad_input("{} holds items of kind {} and {} bytes, which cannot be read; convert them to int64", name,
            in_quotes({&array.kind, 1}), array.item_bytes);
}

const char* item_at(const ArrayView& array, int64_t row, int64_t col) {
  return static_cast<const char*>(array.data) + row * array.row_stride + col * array.col_stride;
}

[[noreturn]] void refuse_item(const std::string& name, int64_t row, int64_t col, std::string_view cause) {
  bad_input("{}, item [{}, {}]: {}", name, row, col, cause);
}

constexpr std::string_view kWhyNoInteger =
    "this is not a whole number within 10^18 of 0; round it, or fill in what is missing";

CellsHeld cells_held(const ArrayView& array, LoadRun load, const ReadOptions& options, Context& context) {
  if (array.kind == 'S' || array.kind == 'U') return {};
  CellsHeld held{.are_fields = true};
  const std::set<int64_t> named = numbers_named(options);
  Pulse pulse(context);
  for_each_cell(named.empty() ? Box{} : Box::of_size(array.rows, array.cols), [&](Cell cell) {
    int64_t value = 0;
    load(array, item_at(array, cell.row, cell.col), 1, &value);
    if ((value < 0 || value > 9) && named.contains(value)) held.numbers.insert(value);
    pulse();
  });
  return held;
}

class ArrayPacker {
 public:
  ArrayPacker(const ArrayView& array, const std::string& name, const ReadOptions& options, Context& context)
      : array_(array),
        name_(name),
        context_(context),
        load_(loader_for(array, name)),
        legend_(options, InputFormat::unknown, cells_held(array, load_, options, context), context),
        text_(array.kind == 'S' || array.kind == 'U') {
    if (array.kind == 'S') classes_ = legend_.plain_symbols();
    for (unsigned value = 0; !text_ && value <= (array.kind == 'b' ? 1 : 9); ++value) {
      if (const Symbol symbol = legend_.of_number(value); symbol != Symbol::unknown && !is_mark(symbol))
        classes_.add(value, legend_.is_open(symbol));
    }
  }

  Board pack() {
    const Lease lease = context_.reserve(BitGrid::bytes_for(array_.rows, array_.cols), "reading the board");
    BitGrid grid(array_.rows, array_.cols);
    const bool bytes = array_.item_bytes == 1 && array_.col_stride == 1;
    const int64_t band =
        bytes || text_ || std::abs(array_.row_stride) >= std::abs(array_.col_stride) ? 1 : kTileSide;
    Pulse pulse(context_);
    for (int64_t top = 0; top < array_.rows; top += band) {
      pulse(1 + array_.cols / 64);
      if (bytes &&
          pack_symbols(context_.simd(), item_at(array_, top, 0), array_.cols, 0, classes_, grid.row(top)))
        continue;
      for (int64_t first = 0; first < array_.cols; first += kTileSide) {
        for (int64_t row = top; row < std::min(top + band, array_.rows); ++row)
          grid.row(row)[first / 64] = word_at(row, first);
        pulse(band * kTileSide);
      }
    }
    legend_.check_marks(!marks_.starts.empty(), !marks_.ends.empty(), name_);
    // Tiles meet the marks out of order.
    std::ranges::sort(marks_.starts);
    std::ranges::sort(marks_.ends);
    Board board = Board::from_drawing(std::move(grid), std::move(marks_));
    board.may_be_inverted = !text_;
    return board;
  }

 private:
  uint64_t word_at(int64_t row, int64_t first) {
    const int64_t count = std::min(kTileSide, array_.cols - first);
    if (const auto ones =
            digits_are_plain_ ? ones_in_run(array_, item_at(array_, row, first), count) : std::nullopt) {
      const auto if_open = [&](int value, uint64_t cells) {
        return legend_.is_open(legend_.of_number(value)) ? cells : 0;
      };
      return if_open(1, *ones) | if_open(0, ~*ones & ~uint64_t{0} >> (kTileSide - count));
    }
    load_(array_, item_at(array_, row, first), count, values_.data());
    uint64_t word = 0;
    for (int64_t i = 0; i < count; ++i) {
      const Symbol symbol = symbol_of(values_[i]);
      if (symbol == Symbol::unknown) refuse(row, first + i, values_[i]);
      if (is_mark(symbol)) note_mark(symbol, {row, first + i}, marks_, marks_lease_, context_);
      word |= uint64_t{legend_.is_open(symbol)} << i;
    }
    return word;
  }

  [[noreturn]] void refuse(int64_t row, int64_t col, int64_t value) const {
    if (value == kNoInteger) refuse_item(name_, row, col, kWhyNoInteger);
    if (text_ && value == 0) refuse_item(name_, row, col, "the row ends early; make all rows equally long");
    UnknownSymbols unknown(fmt::format("{}, item [{}, {}]", name_, row, col), spelt(value), 0);
    Pulse pulse(context_);
    for (int64_t i = 0; i < array_.rows * array_.cols && unknown.wants_more(); ++i, pulse()) {
      load_(array_, item_at(array_, i / array_.cols, i % array_.cols), 1, &value);
      if (i != row * array_.cols + col && value != kNoInteger && value != 0)
        unknown.add(spelt(value), symbol_of(value));
    }
    unknown.refuse();
  }

  [[nodiscard]] Symbol symbol_of(int64_t value) const {
    return text_ ? legend_.of(value) : legend_.of_number(value);
  }

  [[nodiscard]] std::string spelt(int64_t value) const {
    std::string text = text_ ? "" : std::to_string(value);
    if (text_) append_utf8(text, value);
    return text;
  }

  const ArrayView& array_;
  const std::string& name_;
  Context& context_;
  LoadRun load_;
  Legend legend_;
  bool text_;
  bool digits_are_plain_ = !text_ && !is_mark(legend_.of('0')) && !is_mark(legend_.of('1'));
  ByteClasses classes_;
  std::array<int64_t, kTileSide> values_{};
  Marks marks_;
  Lease marks_lease_;
};

}  // namespace

Board board_from_array(const ArrayView& array, const std::string& name, const ReadOptions& options,
                       Context& context) {
  if (array.rows == 0 || array.cols == 0) return Board::from_drawing({});
  if (std::max(array.rows, array.cols) > kLongestDrawnSide)
    bad_input("{} has a side of over {} cells", name, kLongestDrawnSide);
  Board board = ArrayPacker(array, name, options, context).pack();
  if (!same_word(options.input_format, "maze")) return board;
  return maze_of_blocks(board, name, context).to_board(name, options.one_based, context);
}

IntegerTable table_from_array(const ArrayView& array, const std::string& name, Context& context) {
  if (array.rows == 0 || array.cols == 0) return {};
  if (array.kind == 'S' || array.kind == 'U') bad_input("{} holds text; give an array of numbers", name);
  const LoadRun load_row = loader_for(array, name);
  const Lease lease =
      context.reserve(sizeof(int64_t) * Box::of_size(array.rows, array.cols).volume(), "reading " + name);
  IntegerTable table{array.rows, array.cols, std::vector<int64_t>(array.rows * array.cols)};
  Pulse pulse(context);
  for (int64_t row = 0; row < array.rows; ++row, pulse(array.cols)) {
    int64_t* values = table.values.data() + row * array.cols;
    load_row(array, item_at(array, row, 0), array.cols, values);
    const int64_t col = std::find(values, values + array.cols, kNoInteger) - values;
    if (col < array.cols) refuse_item(name, row, col, kWhyNoInteger);
  }
  return table;
}

CellValues values_from_array(const ArrayView& array, const std::string& name, Context& context) {
  if (array.kind != 'S' && array.kind != 'U')
    return CellValues(std::make_shared<const Costs>(costs_from_array(array, name, context)));
  ArrayView code_points = array;
  code_points.kind = 'u';
  IntegerTable table = table_from_array(code_points, name, context);
  for (int64_t i = 0; i < std::ssize(table.values); ++i) {
    constexpr int64_t kLastCodePoint = 0x10ffff;
    if (table.values[i] == 0)
      refuse_item(name, i / table.cols, i % table.cols, "the row ends early; make all rows equally long");
    if (table.values[i] > kLastCodePoint)
      refuse_item(name, i / table.cols, i % table.cols, "this is no character");
    table.values[i] = value_of_character(static_cast<char32_t>(table.values[i]));
  }
  return CellValues(std::move(table));
}

Costs costs_from_array(const ArrayView& array, const std::string& name, Context& context) {
  if (array.kind != 'u' || array.item_bytes != 1 || array.col_stride != 1 || array.rows * array.cols == 0)
    return Costs(table_from_array(array, name, context));
  if (array.own_bytes) return {array.rows, array.cols, std::move(array.own_bytes->first)};
  const Lease lease = context.reserve(Box::of_size(array.rows, array.cols).volume(), "reading " + name);
  Buffer<uint8_t> bytes(array.rows * array.cols);
  Pulse pulse(context);
  for (int64_t row = 0; row < array.rows; ++row, pulse(1 + array.cols / 64))
    std::memcpy(&bytes[row * array.cols], item_at(array, row, 0), array.cols);
  return {array.rows, array.cols, std::move(bytes)};
}

}  // namespace wc::io
