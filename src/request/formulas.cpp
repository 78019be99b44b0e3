#include "request/formulas.hpp"

#include "base/words.hpp"

namespace wc::request {
namespace {

bool is_size(const Option& option) { return option.flag == "--size"; }

std::vector<std::string> coordinates_in(const Option& option, std::string_view typed) {
  std::string text(typed);
  constexpr std::string_view kTimes = "×";
  for (size_t at = 0; is_size(option) && (at = text.find(kTimes, at)) != std::string::npos;)
    text.replace(at, kTimes.size(), "x");
  const bool is_cell = option.value.find(',') != std::string_view::npos;
  std::vector<std::string_view> parts = expr::split_outside_brackets(text, is_size(option) ? "xX"
                                                                           : is_cell       ? ","
                                                                                           : "");
  if (is_cell && parts.size() == 1 && text.starts_with('(') && text.ends_with(')'))
    parts = expr::split_outside_brackets(parts[0].substr(1, text.size() - 2), ",");
  return {parts.begin(), parts.end()};
}

// A wall has two cells.
std::vector<std::string_view> tuples_in(const Option& option, std::string_view text) {
  return expr::split_outside_brackets(text, option.flag == "--close" ? ":" : "");
}

void work_out(const Option& option, std::string_view text, const expr::Scope& scope, Request& request) {
  std::vector<std::string> tuples;
  for (const std::string_view tuple : tuples_in(option, text)) {
    std::vector<std::string> parts = coordinates_in(option, tuple);
    for (std::string& part : parts) part = parse_constant(option.flag, part, scope).get_str();
    tuples.push_back(joined(parts, is_size(option) ? "x" : ","));
  }
  option.set(request, {option.flag, joined(tuples, ":")});
}

}  // namespace

bool is_formula(const Option& option, std::string_view text) {
  if (text.find_first_of("HWn(") == std::string_view::npos) return false;
  for (const std::string_view tuple : tuples_in(option, text)) {
    for (const std::string& part : coordinates_in(option, tuple)) {
      if (expr::mentions(part, "HWn") || part.find('(') != std::string::npos) return true;
    }
  }
  return false;
}

void work_out_size(Request& request) {
  const auto size =
      std::ranges::find_if(request.formulas, [](const auto& formula) { return is_size(*formula.first); });
  if (size == request.formulas.end()) return;
  work_out(*size->first, size->second, {.n = request.n}, request);
  request.formulas.erase(size);
}

void work_out_formulas(Request& request, const expr::Scope& scope) {
  for (const auto& [option, text] : std::exchange(request.formulas, {}))
    work_out(*option, text, scope, request);
}

}  // namespace wc::request
