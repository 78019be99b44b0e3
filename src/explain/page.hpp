// The text of an explanation: titled sections, a blank line apart.
#pragma once

#include <string>
#include <vector>

#include "io/output/wording.hpp"

namespace wc::explain {

class Page {
 public:
  static constexpr size_t kFormulaWidth = 76;

  void section(std::string_view title) { text_ += fmt::format("{}{}\n", text_.empty() ? "" : "\n", title); }
  /// A paragraph, wrapped.
  void say(std::string_view prose) {
    for (const std::string& line : io::wrapped(prose, kWidth)) text_ += "  " + line + "\n";
  }
  /// A formula or a command, set in and left whole.
  void show(std::string_view line) {
    text_ += fmt::format("    {}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
  /// On one line if it fits.
  void equation(const std::vector<std::string>& sides);
  /// The first `flush_left` columns are aligned left, and the others right.
  void table(const std::vector<std::vector<std::string>>& rows, size_t flush_left = 0);

  std::string& text() { return text_; }

 private:
  static constexpr size_t kWidth = 78;
  std::string text_;
};

/// In full up to 12 digits, or for a residue; else like 1.234e56.
std::string spell_briefly(const Count& count, const Arithmetic& arithmetic);
/// The same, with " mod 7" after a residue.
std::string spell_total(const Count& count, const Arithmetic& arithmetic);
/// ", modulo 7", ", approximately", or nothing.
std::string spell_arithmetic(const Arithmetic& arithmetic);

}  // namespace wc::explain
