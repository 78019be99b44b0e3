// What each symbol of a drawn board stands for, after `--open`, `--wall` and `--invert`.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "io/pack_kernel.hpp"
#include "io/read_options.hpp"
#include "model/bit_grid.hpp"

namespace wc::io {

/// As drawn, before `--invert`.
enum class Symbol : uint8_t { unknown, open, closed, start, end };

inline bool is_mark(Symbol symbol) { return symbol == Symbol::start || symbol == Symbol::end; }

class Legend {
 public:
  /// `format` picks the symbols that need no flag: the Moving AI ones for `map`, else the common ones.
  Legend(const ReadOptions& options, InputFormat format, const Context& context);

  [[nodiscard]] Symbol of(char32_t point) const { return point < 128 ? ascii_[point] : of_wide(point); }
  [[nodiscard]] bool knows(char32_t point) const { return of(point) != Symbol::unknown; }
  /// The numbers 0 to 9 mean what their digits do.
  [[nodiscard]] Symbol of_number(int64_t value) const {
    return value >= 0 && value <= 9 ? ascii_['0' + value] : Symbol::unknown;
  }
  /// One symbol, a number, or a truth value. A blank field counts as a space.
  [[nodiscard]] Symbol of_field(std::string_view text) const;

  [[nodiscard]] bool is_open(Symbol symbol) const {
    return symbol != (invert_ ? Symbol::open : Symbol::closed);
  }
  /// The ASCII symbols that are not marks.
  [[nodiscard]] const ByteClasses& plain_symbols() const { return plain_; }

 private:
  [[nodiscard]] Symbol of_wide(char32_t point) const;
  void assign(std::string_view symbols, Symbol meaning);

  std::array<Symbol, 128> ascii_{};
  /// Sorted.
  std::vector<std::pair<char32_t, Symbol>> named_;
  ByteClasses plain_;
  bool invert_;
};

/// Why `of_field` does not know the text, and the way out.
std::string why_not_a_cell(std::string_view text);

/// Notes the cell of a mark, and charges the lease for it.
void note_mark(Symbol symbol, Cell cell, Marks& marks, Lease& lease, Context& context);

}  // namespace wc::io
