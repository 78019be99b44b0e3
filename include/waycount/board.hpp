// Where routes may go.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "waycount/values.hpp"

namespace waycount {

/// Which coordinates are taken modulo the board's side.
enum class Wrap { rows, cols, both };

/// How to read a board. The names are those of the command line.
struct Reading {
  /// Symbols, in UTF-8, or a number like "-1".
  std::string open{};
  std::string wall{};
  std::string start_symbol{};
  std::string end_symbol{};
  bool invert = false;
  /// Like "maze". If it is empty, the content tells the format.
  std::string input_format{};
  std::optional<std::int64_t> cell_size{};
};

/// A constant value: cheap to copy, and safe to share between threads. Bad input throws Error.
class Board {
 public:
  /// An open box, never stored cell by cell. Sides run from 0 to 10^18.
  static Board open(std::int64_t rows, std::int64_t cols);
  static Board open(std::int64_t rows, std::int64_t cols, std::int64_t layers);
  /// The whole lattice, with 2 or 3 axes.
  static Board unbounded(int axes = 2);
  /// Row i has the columns from `spans[i].first` to `spans[i].second`, both included.
  static Board from_spans(std::span<const std::pair<std::int64_t, std::int64_t>> spans);

  // These three keep one bit a cell.
  /// rows * cols values, row by row: 0 for open and 1 for closed.
  static Board from_cells(std::int64_t rows, std::int64_t cols, std::span<const std::uint8_t> cells);
  /// Any format that the command reads, told from the content.
  static Board from_text(std::string_view text);
  static Board from_file(const std::filesystem::path& path);
  /// The same two, for a board that needs options.
  static Board parse(std::string_view bytes, const Reading& reading);
  static Board read(const std::filesystem::path& path, const Reading& reading);
  /// The boards of a text that holds several, as `--each` reads them.
  static std::vector<Board> parse_each(std::string_view text, const Reading& reading = {});

  /// This board with these cells closed too.
  [[nodiscard]] Board with_closed(const std::vector<Cell>& cells) const;
  /// This board with a wall between the two cells of each pair too.
  [[nodiscard]] Board with_walls(const std::vector<std::pair<Cell, Cell>>& walls) const;
  /// This board wrapped like a cylinder or a torus, in place of any earlier wrap.
  [[nodiscard]] Board wrapped(Wrap wrap) const;
  /// This board cut to a condition like "c <= r and v != 1", in place of any earlier one.
  [[nodiscard]] Board where(std::string_view condition) const;
  /// This board with a cost for each cell, row by row.
  [[nodiscard]] Board with_costs(std::vector<std::int64_t> costs) const;
  /// This board with a value for each cell, row by row, which expressions call `v`.
  [[nodiscard]] Board with_values(std::vector<std::int64_t> values) const;
  /// The same from a text of integers or symbols, in any form that the command reads.
  [[nodiscard]] Board with_values_from_text(std::string_view text) const;

  /// The sides of the bounding box.
  [[nodiscard]] std::int64_t rows() const;
  [[nodiscard]] std::int64_t cols() const;

 private:
  struct Parts;
  friend struct Access;
  explicit Board(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}
  std::shared_ptr<const Parts> parts_;
};

}  // namespace waycount
