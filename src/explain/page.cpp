#include "explain/page.hpp"

#include <cmath>

namespace wc::explain {

void Page::equation(const std::vector<std::string>& sides) {
  if (const std::string line = joined(sides, " = "); line.size() <= kFormulaWidth) return show(line);
  for (size_t i = 0; i < sides.size(); ++i) show((i == 0 ? "" : "  = ") + sides[i]);
}

void Page::table(const std::vector<std::vector<std::string>>& rows, size_t flush_left) {
  const auto letters_in = [](const std::string& text) -> size_t {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
  };
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], letters_in(row[i]));
  }
  for (const auto& row : rows) {
    std::vector<std::string> padded;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - letters_in(row[i]), ' ');
      padded.push_back(i < flush_left ? row[i] + padding : padding + row[i]);
    }
    show(joined(padded, "  "));
  }
}

std::string spell_briefly(const Count& count, const Arithmetic& arithmetic) {
  constexpr size_t kMostDigits = 12;
  if (count.is_infinite() || count.is_none() || arithmetic.is_modular()) return count.to_string();
  if (!count.is_approx() && count.to_string().size() <= kMostDigits) return count.to_string();
  const std::string wide = Count(count.approx()).to_string();
  const size_t mark = wide.find('e');
  const int64_t exponent = std::stoll(wide.substr(mark + 1));
  if (exponent > -5 && exponent < 6)
    return fmt::format("{:.6g}", std::ldexp(count.approx().mantissa, count.approx().exponent));
  return fmt::format("{}e{}", wide.substr(0, wide.find('.') + 4), exponent);
}

std::string spell_total(const Count& count, const Arithmetic& arithmetic) {
  const bool residue = arithmetic.is_modular() && !count.is_infinite();
  return spell_briefly(count, arithmetic) + (residue ? " mod " + arithmetic.modulus.integer().get_str() : "");
}

std::string spell_arithmetic(const Arithmetic& arithmetic) {
  if (arithmetic.is_modular()) return ", modulo " + arithmetic.modulus.integer().get_str();
  return arithmetic.is_approx() ? ", approximately" : "";
}

}  // namespace wc::explain
