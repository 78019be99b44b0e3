#include "io/text/size_line.hpp"

#include <algorithm>
#include <charconv>

#include "base/unicode.hpp"

namespace wc::io {
namespace {

// H and W, and the few parameters that a problem adds.
constexpr size_t kMostSizeNumbers = 5;

// A list may open with its length, alone or after the sides of its board.
std::optional<int64_t> promised_length(const std::vector<int64_t>& numbers, const Below& below,
                                       const Purpose& purpose) {
  const auto count = static_cast<int64_t>(numbers.size());
  if (count != 1 && count != purpose.cols + 1) return std::nullopt;
  if (below.next != nullptr ? below.next->filled == count : numbers.back() != 0) return std::nullopt;
  return numbers.back();
}

// The line could be the first row, and as a size it fits what follows too.
bool prefers_size(const Sample& sample, const Survey& line, const Survey& next,
                  const std::vector<int64_t>& numbers) {
  const Purpose& purpose = sample.purpose;
  if (purpose.rows > 0) return purpose.rows == numbers[0];
  if (purpose.format != InputFormat::unknown) return purpose.format == InputFormat::judge;
  if (sample.is_delimited()) return false;
  if (numbers.size() == 1) return sample.is_board() && !is_digit(next.first[0]);
  if (numbers[0] == 1) {
    purpose.context.warn(fmt::format("{}: {} is read as a row; if it is the size, add --input-format judge",
                                     sample.place(line), in_quotes(line.text)));
    return false;
  }
  bad_input(
      "{}: {} may be the size or the first row; say which with --input-format judge or --input-format table",
      sample.place(line), in_quotes(line.text));
}

bool is_size(const Sample& sample, const Survey& line, const Below& below,
             const std::vector<int64_t>& numbers, int64_t width) {
  const Survey& next = *below.next;
  const bool fits_width = numbers[numbers.size() == 1 ? 0 : 1] == width;
  const bool agrees = fits_width && below.rows.value_or(numbers[0]) == numbers[0];
  const bool as_wide = line.fields == next.fields && (sample.is_board() || line.filled == next.filled);
  const bool gives_height = numbers.size() == 1 && below.rows.value_or(numbers[0]) == numbers[0];
  if (gives_height && (sample.is_board() ? next.is_drawn() : numbers[0] > 1 && next.filled > 1)) return true;
  if (as_wide && line.all_values()) return agrees && prefers_size(sample, line, next, numbers);
  if (agrees) return true;
  const bool is_n_k = width > 1 && numbers[0] == width && below.rows == width;
  if (is_n_k && !as_wide && (!sample.is_board() || !line.all_values() || next.is_drawn())) return true;
  if (!sample.is_board()) return fits_width && numbers.size() <= 2;
  // What is left is a size that will be refused, or a faulty row. The likelier gives the better message.
  return !line.all_values() && (!as_wide || (numbers.size() <= 2 && numbers[0] > 1 && next.all_values()));
}

}  // namespace

std::vector<int64_t> size_numbers(std::string_view text) {
  std::vector<int64_t> numbers;
  while (!text.empty()) {
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool padded = text[0] == '0' && end > text.data() + 1;
    if (!is_digit(text[0]) || error != std::errc{} || padded || numbers.size() == kMostSizeNumbers) return {};
    numbers.push_back(value);
    text = trim_front(text.substr(end - text.data()));
    if (text.starts_with('x') || text.starts_with("×")) take_code_point(text);
    text = trim_front(text.substr(std::min(text.find_first_not_of(",;"), text.size())));
  }
  return numbers;
}

bool holds_only_numbers(std::string_view text) {
  return text.find_first_not_of("0123456789- \t,;") == std::string_view::npos &&
         std::ranges::any_of(text, is_digit);
}

bool is_judges_line(std::string_view line, std::string_view first_row, const Purpose& purpose) {
  line = trim(line);
  first_row = trim(first_row);
  if (purpose.kind == Purpose::list || !holds_only_numbers(line)) return false;
  if (std::ranges::none_of(first_row, is_digit)) return true;
  // Among rows of numbers, only a line of another shape can be told from one row too many.
  if (line.find_first_of(",;\t") != std::string_view::npos) return false;
  const bool is_packed = first_row.find_first_of(" ,;\t|") == std::string_view::npos;
  if (is_packed && purpose.kind != Purpose::board) return false;
  const char separator = is_packed ? kPacked : choose_separator({&first_row, 1}, purpose);
  const Survey numbers = survey(line, is_packed ? kPacked : ' ', purpose);
  return !numbers.all_values() || numbers.fields != survey(first_row, separator, purpose).fields;
}

std::optional<Promise> read_size_line(const Sample& sample, const Survey& line, const Below& below) {
  const std::vector<int64_t> numbers = size_numbers(line.text);
  const bool forced = sample.is_board() && sample.purpose.format == InputFormat::judge;
  if (numbers.empty() && forced) {
    bad_input("{}: {} is not a size like '3 4'; add one, or drop --input-format judge", sample.place(line),
              in_quotes(line.text));
  }
  if (numbers.empty()) return std::nullopt;
  const auto promise = [&](std::optional<int64_t> rows) {
    return rows ? std::optional(Promise{*rows, sample.number(line)}) : std::nullopt;
  };
  if (sample.purpose.kind == Purpose::list) return promise(promised_length(numbers, below, sample.purpose));
  if (below.next == nullptr) {
    const bool size =
        forced || (sample.is_board() && !line.all_values() && numbers.size() == 2 && numbers[0] > 1);
    return size ? promise(numbers[0]) : std::nullopt;
  }

  const Survey& next = *below.next;
  const int64_t width = sample.is_board() && next.open_cells == 0 ? next.fields : next.extent - next.margin;
  if (!forced && !is_size(sample, line, below, numbers, width)) return std::nullopt;
  if (numbers.size() == 1 || numbers[1] == width) return promise(numbers[0]);
  if (numbers[0] == width && (below.rows.value_or(width) == width || below.rows == numbers[1]))
    return Promise{width, sample.number(line), numbers[1]};
  bad_input("{}: the size is given as {} x {}, but line {} has {} cells; correct one of them",
            sample.place(line), numbers[0], numbers[1], sample.number(next), width);
}

}  // namespace wc::io
