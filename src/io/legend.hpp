// What each symbol of a drawn board stands for, after `--open`, `--wall`, `--start-symbol`, `--end-symbol`
// and
// `--invert`.
#pragma once

#include <array>
#include <map>
#include <set>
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

/// A flag like `--wall 100` may name a number or its digits. What the board's cells hold settles which.
struct CellsHeld {
  /// Those of `numbers_named` that are cells.
  std::set<int64_t> numbers{};
  /// Whether each cell is a field of a table or an item of an array, and none is a lone sign or comma.
  bool are_fields = false;
};

/// The numbers that the flags may name, leaving out single digits.
std::set<int64_t> numbers_named(const ReadOptions& options);
/// Whether the flags cannot be understood without a CellsHeld.
bool may_name_numbers(const ReadOptions& options);

class Legend {
 public:
  /// `format` picks the symbols that need no flag: the Moving AI ones for `map`, else the common ones.
  Legend(const ReadOptions& options, InputFormat format, const CellsHeld& held, const Context& context);
  /// Knows a flag both as a number and as its digits: good for finding the cells, but not for their meaning.
  static Legend tentative(const ReadOptions& options);

  [[nodiscard]] Symbol of(char32_t point) const { return point < 128 ? ascii_[point] : of_wide(point); }
  [[nodiscard]] bool knows(char32_t point) const { return of(point) != Symbol::unknown; }
  /// Whether a flag names it.
  [[nodiscard]] bool is_named(char32_t point) const { return named_.contains(point); }
  /// The numbers 0 to 9 mean what their digits do.
  [[nodiscard]] Symbol of_number(int64_t value) const {
    return value >= 0 && value <= 9 ? ascii_['0' + value] : of_long_number(value);
  }
  /// One symbol, a number, or a truth value. A blank field counts as a space.
  [[nodiscard]] Symbol of_field(std::string_view text) const;

  [[nodiscard]] bool is_open(Symbol symbol) const {
    return symbol != (invert_ ? Symbol::open : Symbol::closed);
  }
  /// The ASCII symbols that are not marks.
  [[nodiscard]] const ByteClasses& plain_symbols() const { return plain_; }

  /// Refuses a board that lacks a mark whose symbol was given, because the corner would take its place.
  void check_marks(bool has_start, bool has_end, const std::string& name) const;

 private:
  Legend(const ReadOptions& options, InputFormat format);
  [[nodiscard]] Symbol of_wide(char32_t point) const;
  [[nodiscard]] Symbol of_long_number(int64_t value) const;
  void assign(std::string_view symbols, Symbol meaning);
  void name_characters(std::string_view symbols, Symbol meaning);
  void name_number(int64_t number, Symbol meaning);

  std::array<Symbol, 128> ascii_{};
  std::map<char32_t, Symbol> named_;
  std::map<int64_t, Symbol> numbers_;
  ByteClasses plain_;
  std::string start_symbol_;
  std::string end_symbol_;
  bool invert_;
};

/// Notes the cell of a mark, and charges the lease for it.
void note_mark(Symbol symbol, Cell cell, Marks& marks, Lease& lease, Context& context);

}  // namespace wc::io
