#include "request/option_values.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "base/unicode.hpp"

namespace wc::request {
namespace {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

// The number that opens the text, which is left with what follows; NaN if there is none.
double take_real(std::string_view& text) {
  double value = NAN;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data());
  return value;
}

// The place of the text among the choices.
size_t choice_of(Argument argument, std::span<const std::string_view> choices, std::string_view expected) {
  std::string name(argument.text);
  std::ranges::replace(name, '_', '-');
  const auto found = std::ranges::find(choices, name);
  if (found == choices.end()) {
    bad_input("{}: {} is not {}{}", argument.flag, in_quotes(argument.text), expected,
              suggestion(name, choices));
  }
  return found - choices.begin();
}

// A list of rows, bare or after code like `grid =` or `np.array(`. A path with such a name can start with ./
bool is_pasted_list(std::string_view text) {
  const size_t list = text.find_first_of("[{");
  if (list == 0 && text[0] == '[') return true;
  if (list == std::string_view::npos || text.find('/') < list) return false;
  for (size_t at = list; at != std::string_view::npos; at = text.find_first_of("[{", at + 1)) {
    const size_t before = at == 0 ? std::string_view::npos : text.find_last_not_of(' ', at - 1);
    const size_t after = text.find_first_not_of(' ', at + 1);
    if (after != std::string_view::npos &&
        std::string_view("[{(\"'").find(text[after]) != std::string_view::npos &&
        (at == 0 ? text.ends_with('}') && text.find(',') != std::string_view::npos
                 : std::string_view("=:(]").find(text[before]) != std::string_view::npos))
      return true;
  }
  return false;
}

bool is_plain_cell(std::string_view word) {
  return word.find_first_not_of("0123456789-,:") == std::string_view::npos &&
         word.find(',') != std::string_view::npos && !word.starts_with(',') && !word.ends_with(',') &&
         !word.starts_with(':') && !word.ends_with(':');
}

}  // namespace

io::Source source_of(std::string_view argument, std::string_view what) {
  const size_t first = argument.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos)
    bad_input("{} is empty; give a file, -, or a list like [[0,0],[0,1]]", what);
  if (is_pasted_list(argument.substr(first)) || argument.find('\n') != std::string_view::npos) {
    return {std::string(what), std::string(argument)};
  }
  return {std::string(argument)};
}

int64_t integer_value(Argument argument) { return parse_int64(argument.text, argument.flag); }

int64_t score_value(Argument argument) {
  std::string_view rest = argument.text;
  const double score = take_real(rest);
  if (std::isfinite(score) && (rest.empty() ? score != std::floor(score) : rest.starts_with('/'))) {
    bad_input(
        "{}: {} is not an integer; multiply all the scores by one factor that makes them whole, which keeps "
        "the same alignments best",
        argument.flag, in_quotes(argument.text));
  }
  return integer_value(argument);
}

Cell cell_value(Request& request, Argument argument) {
  std::string_view text = argument.text;
  if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
    text = text.substr(1, text.size() - 2);
  }
  request.typed_cells.push_back({argument.flag, parse_tuple(text, ',', argument.flag)});
  return request.typed_cells.back().tuple.cell;
}

std::vector<std::string> cells_listed_in(std::string_view text) {
  std::vector<std::string> cells = tuples_in_brackets(text);
  if (!cells.empty()) return cells;
  for (const std::string_view word : expr::split_outside_brackets(text, " \t\r\n;")) {
    if (word.empty()) continue;
    if (!is_plain_cell(word)) return {};
    cells.emplace_back(word);
  }
  return cells;
}

void add_closed(Request& request, Argument argument) {
  const std::string_view text = argument.text;
  size_t middle = text.find(':');
  if (const auto commas = std::ranges::count(text, ',');
      middle == std::string_view::npos && (commas == 3 || commas == 5)) {
    for (int i = 0; i <= commas / 2; ++i) middle = text.find(',', middle + 1);
  }
  if (middle == std::string_view::npos) return request.board.close.push_back(cell_value(request, argument));
  request.board.walls.push_back({cell_value(request, {argument.flag, trim(text.substr(0, middle))}),
                                 cell_value(request, {argument.flag, trim(text.substr(middle + 1))})});
}

waycount::Wrap wrap_value(Argument argument) {
  constexpr std::array<std::string_view, 3> kWraps{"rows", "cols", "both"};
  return static_cast<waycount::Wrap>(choice_of(argument, kWraps, "rows, cols or both"));
}

void add_end(Request& request, Argument argument, std::vector<waycount::End>& ends,
             std::vector<std::string>& conditions) {
  constexpr std::array<std::string_view, 5> kSets{"any", "last-row", "last-col", "first-row", "first-col"};
  const std::string_view text = argument.text;
  constexpr std::string_view kInWords = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
  if (text.find_first_not_of("0123456789,.+-*^_eE ()[]") == std::string_view::npos) {
    ends.emplace_back(cell_value(request, argument));
  } else if (text.find_first_not_of(kInWords) == std::string_view::npos && text.size() > 1 &&
             text[1] != '-') {
    ends.emplace_back(static_cast<waycount::Cells>(choice_of(
        argument, kSets, "a cell like 3,4, a condition, any, first-row, first-col, last-row or last-col")));
  } else {
    conditions.emplace_back(text);
  }
}

Span range_value(Argument argument) {
  const size_t dots = argument.text.find("..");
  const auto integer = [&](std::string_view text) { return parse_int64(text, argument.flag); };
  const Span range{integer(argument.text.substr(0, dots)),
                   integer(argument.text.substr(dots == std::string_view::npos ? 0 : dots + 2))};
  if (range.empty())
    bad_input("{}: {} is empty; put the smaller number first, like 1..10", argument.flag,
              in_quotes(argument.text));
  return range;
}

waycount::Of atlas_value(Argument argument) {
  constexpr std::array<std::string_view, 3> kAtlases{"arrivals", "departures", "traffic"};
  return static_cast<waycount::Of>(choice_of(argument, kAtlases, "arrivals, departures or traffic"));
}

Tuple size_value(Argument argument) {
  std::string text = lower_case(argument.text);
  constexpr std::string_view kTimes = "×";
  for (size_t at = text.find(kTimes); at != std::string::npos; at = text.find(kTimes, at)) {
    text.replace(at, kTimes.size(), "x");
  }
  return parse_tuple(text, 'x', argument.flag, {0, kFar});
}

int64_t bytes_value(Argument argument) {
  const std::string lower = lower_case(argument.text);
  constexpr std::string_view kPrefixes = "kmgt";
  const size_t prefix = lower.find_first_of(kPrefixes);
  if (prefix == std::string::npos) return integer_value(argument);
  std::string_view unit = lower;
  const double bytes =
      std::ldexp(take_real(unit), 10 * (static_cast<int>(kPrefixes.find(lower[prefix])) + 1));
  if (unit.starts_with(' ')) unit.remove_prefix(1);
  const bool well_formed =
      unit.data() == &lower[prefix] && (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
  if (!well_formed || !(bytes >= 1 && bytes <= static_cast<double>(kFar))) {
    bad_input("{}: {} is not an amount like 500M or 4G", argument.flag, in_quotes(argument.text));
  }
  return static_cast<int64_t>(bytes);
}

double seconds_value(Argument argument) {
  std::string_view unit = argument.text;
  const double seconds = take_real(unit);
  if (!std::isfinite(seconds) || !(unit.empty() || unit == "s")) {
    bad_input("{}: {} is not a number of seconds, like 10 or 0.5", argument.flag, in_quotes(argument.text));
  }
  return seconds;
}

}  // namespace wc::request
