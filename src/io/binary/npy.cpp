// The header is a Python dictionary with the keys descr, fortran_order and shape, in any order.
#include "io/binary/npy.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/unicode.hpp"

namespace wc::io {
namespace {

constexpr size_t kLongestNpyHeader = 1 << 20;

class NpyHeader {
 public:
  NpyHeader(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  [[nodiscard]] bool is_column_major() const {
    const std::string_view value = after("fortran_order");
    if (!value.starts_with("True") && !value.starts_with("False")) refuse();
    return value.starts_with("True");
  }

  [[nodiscard]] std::vector<int64_t> shape() const {
    std::string_view rest = after("shape");
    if (!rest.starts_with('(')) refuse();
    std::vector<int64_t> sides;
    for (rest = trim_front(rest.substr(1)); !rest.starts_with(')');) {
      sides.push_back(take_count(rest));
      // Python 2 wrote long integers with an L.
      rest = trim_front(rest.substr(rest.starts_with('L') ? 1 : 0));
      rest = trim_front(rest.substr(rest.starts_with(',') ? 1 : 0));
    }
    return sides;
  }

  /// Sets the kind, the size and the order of an item. Returns how many make one string, else 1.
  int64_t describe(ArrayView& array) const {
    std::string_view rest = after("descr");
    const std::string_view type = rest.substr(0, std::min(rest.find(','), rest.find('}')));
    if (rest.starts_with('['))
      bad_input("{} holds records; save one field, as a plain array of numbers", name_);
    if (rest.size() < 4) refuse();
    const bool ordered = !is_letter(rest[1]);
    array.swapped = rest[1] == (std::endian::native == std::endian::little ? '>' : '<');
    array.kind = rest[ordered ? 2 : 1];
    if (array.kind == 'O')
      bad_input("{} holds Python objects, which only a pickle can load; save an array of numbers", name_);
    if (std::string_view("biufcSU").find(array.kind) == std::string_view::npos) {
      bad_input("{} holds the type {}; save an array of numbers", name_, in_quotes(type));
    }
    rest.remove_prefix(ordered ? 3 : 2);
    const int64_t size = take_count(rest);
    if (size > kLongestDrawnSide) refuse();
    const bool text = array.kind == 'S' || array.kind == 'U';
    array.item_bytes = text ? (array.kind == 'S' ? 1 : 4) : size;
    return text ? size : 1;
  }

 private:
  [[noreturn]] void refuse() const {
    bad_input("{} has a damaged .npy header, {}; save it again", name_, in_quotes(trim(text_)));
  }

  [[nodiscard]] std::string_view after(std::string_view key) const {
    const size_t at = text_.find(key);
    const size_t colon = text_.find(':', at);
    if (at == std::string_view::npos || colon == std::string_view::npos) refuse();
    return trim_front(text_.substr(colon + 1));
  }

  int64_t take_count(std::string_view& rest) const {
    int64_t value = -1;
    const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), value).ptr;
    if (value < 0) refuse();
    rest.remove_prefix(end - rest.data());
    return value;
  }

  std::string_view text_;
  const std::string& name_;
};

std::string take_header(Input& input) {
  const std::string_view start = input.peek(12);
  if (!looks_like_npy(start))
    bad_input("{} does not open as a .npy file does; drop --input-format", input.name());
  if (start.size() < 12) bad_input("{} is cut short within its header", input.name());
  if (start[6] < 1 || start[6] > 3)
    bad_input("{} is a .npy file of version {}; only 1 to 3 are known", input.name(), int{start[6]});
  const size_t first = start[6] == 1 ? 10 : 12;
  size_t length = 0;
  for (size_t i = first; i-- > 8;) length = length << 8 | static_cast<uint8_t>(start[i]);
  if (length > kLongestNpyHeader || input.peek(first + length).size() < first + length) {
    bad_input("{} promises a header of {} bytes, which is more than it holds or needs; save it again",
              input.name(), length);
  }
  std::string header(input.peek(0).substr(first, length));
  input.skip(first + length);
  return header;
}

// Reads a piece at a time, so that the input's own buffer stays small.
std::string_view take_bytes(Input& input, size_t count, ArrayView& array) {
  Lease lease = input.context().reserve(static_cast<double>(count), "reading " + input.name());
  array.own_bytes = std::make_shared<std::pair<Buffer<uint8_t>, Lease>>(count, std::move(lease));
  char* const bytes = reinterpret_cast<char*>(array.own_bytes->first.data());
  size_t taken = 0;
  while (taken < count && !input.peek(1).empty()) {
    const size_t piece = input.peek(1).copy(bytes + taken, count - taken);
    input.skip(piece);
    taken += piece;
  }
  return {bytes, taken};
}

}  // namespace

ArrayView read_npy(Input& input) {
  const std::string text = take_header(input);
  const NpyHeader header(text, input.name());
  ArrayView array;
  const int64_t letters = header.describe(array);
  std::vector<int64_t> shape = header.shape();
  const bool strings = shape.size() == 1 && (array.kind == 'S' || array.kind == 'U');
  if (strings || (shape.size() == 1 && shape[0] == 0)) shape.push_back(strings ? letters : 0);
  if (shape.size() != 2) {
    bad_input("{} holds an array with {} axes; reshape it to rows and columns", input.name(), shape.size());
  }
  if (!strings && letters != 1)
    bad_input("{} holds strings in its cells; save one symbol a cell, or one string a row", input.name());
  array.rows = shape[0];
  array.cols = shape[1];
  const double promised = static_cast<double>(array.rows) * static_cast<double>(array.cols) *
                          static_cast<double>(array.item_bytes);
  const std::optional<int64_t> left = input.bytes_left();
  const size_t bytes = promised > static_cast<double>(left.value_or(kFar)) ? SIZE_MAX
                       : promised == 0                                     ? 0
                                       : array.rows * array.cols * array.item_bytes;
  const bool is_whole = left == static_cast<int64_t>(bytes);
  const std::string_view data = bytes == SIZE_MAX ? ""
                                : is_whole        ? take_bytes(input, bytes, array)
                                                  : input.peek(bytes + 1);
  if (data.size() != bytes) {
    bad_input("{}: the header promises {} x {} values, {}", input.name(), array.rows, array.cols,
              data.size() < bytes ? "more than the file holds; it may be cut short"
                                  : "but more data follows; give one array to a file");
  }
  if (bytes == 0) array.rows = array.cols = 0;
  const bool column_major = header.is_column_major() && !strings;
  array.row_stride = array.item_bytes * (column_major ? 1 : array.cols);
  array.col_stride = array.item_bytes * (column_major ? array.rows : 1);
  array.data = data.data();
  input.context().inform(input.name() + ": read as a NumPy array");
  return array;
}

}  // namespace wc::io
