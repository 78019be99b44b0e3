#include "io/scenarios/scenario_reader.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/unicode.hpp"
#include "io/input.hpp"

namespace wc::io {
namespace {

constexpr std::array<std::string_view, 7> kNumberFields{"width",  "height", "start x", "start y",
                                                        "goal x", "goal y", "length"};
// Files round to two decimals or more, or to six digits, and some add up a shortened sqrt(2).
constexpr double kCoarsestRounding = 0.01;
constexpr double kRelativeRounding = 1e-5;

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for (line = trim(line); !line.empty(); line = trim_front(line.substr(fields.back().size()))) {
    fields.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return fields;
}

template <class Number>
Number number_in(std::span<const std::string_view> fields, size_t field, const Input& input) {
  const std::string_view text = fields[field];
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() ||
      !std::isfinite(static_cast<double>(value))) {
    bad_input("{}: the {} is {}, but it must be {}", input.place(), kNumberFields[field], in_quotes(text),
              std::is_integral_v<Number> ? "an integer" : "a number");
  }
  return value;
}

Cell cell_in(std::span<const std::string_view> fields, size_t x_field, const Box& map, const Input& input) {
  const auto x = number_in<int64_t>(fields, x_field, input);
  const Cell cell{number_in<int64_t>(fields, x_field + 1, input), x};
  if (!map.contains(cell)) {
    bad_input(
        "{}: the {} x = {}, y = {} is outside the map, which is {} wide and {} high; use the map that the "
        "scenarios were made for",
        input.place(), x_field == 2 ? "start" : "goal", cell.col, cell.row, map.cols(), map.rows());
  }
  return cell;
}

double rounding_of(std::string_view text, double length) {
  const auto decimals = static_cast<double>(text.size() - std::min(text.find('.'), text.size() - 1) - 1);
  return std::min(kCoarsestRounding, std::pow(10, -decimals)) + kRelativeRounding * std::abs(length);
}

}  // namespace

Scenarios read_scenarios(const Source& source, const Box& map, Context& context) {
  Input input(source, context);
  input.decode_text();
  Scenarios scenarios{input.name(), {}};
  Lease lease;
  bool began = false;
  bool warned = false;
  while (const auto line = input.next_line()) {
    const std::vector<std::string_view> all = fields_of(*line);
    if (all.empty()) continue;
    if (!std::exchange(began, true) && same_word(all[0], "version")) {
      if (all.size() == 2 && (all[1] == "1" || all[1] == "1.0")) continue;
      bad_input("{}: {} is not a known version; scenario files start with \"version 1\"", input.place(),
                in_quotes(trim(*line)));
    }
    if (all.size() < 2 + kNumberFields.size()) {
      bad_input(
          "{}: a scenario has 9 fields (bucket, map, width, height, start x, start y, goal x, goal y, "
          "length), but this line has {}",
          input.place(), all.size());
    }
    // Counted from the end, because the map's name may hold spaces.
    const auto fields = std::span(all).last(kNumberFields.size());
    const auto width = number_in<int64_t>(fields, 0, input);
    const auto height = number_in<int64_t>(fields, 1, input);
    const auto length = number_in<double>(fields, 6, input);
    context.resize(lease, 3.0 * sizeof(Scenario) * static_cast<double>(scenarios.list.size()),
                   "the scenarios");
    scenarios.list.push_back({input.line(), cell_in(fields, 2, map, input), cell_in(fields, 4, map, input),
                              length, rounding_of(fields[6], length)});
    if ((width != map.cols() || height != map.rows()) && !std::exchange(warned, true)) {
      context.warn(fmt::format("{}: the scenario is for a map {} wide and {} high, but this one is {} by {}",
                               input.place(), width, height, map.cols(), map.rows()));
    }
  }
  if (!began) bad_input("{} is empty; a scenario file starts with \"version 1\"", input.name());
  return scenarios;
}

}  // namespace wc::io
