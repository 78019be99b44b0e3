#include "model/digest.hpp"

#include <boost/crc.hpp>
#include <iterator>

namespace wc {
namespace {

// The CRC-64 of XZ, over a text with a line "name value" for each thing that is set.
class Digest {
 public:
  explicit Digest(Context& context) : pulse_(context) {}

  template <class Value>
  void add(std::string_view name, const Value& value) {
    line_.clear();
    fmt::format_to(std::back_inserter(line_), "{} {}\n", name, value);
    crc_.process_bytes(line_.data(), line_.size());
    pulse_();
  }
  void add(std::string_view name, bool value) {
    if (value) add(name, 1);
  }
  void add(std::string_view name, const std::string& text) {
    if (!text.empty()) add(name, std::string_view(fmt::format("{}:{}", text.size(), text)));
  }
  void add(std::string_view name, const Integer& value) { add(name, value.get_str()); }
  void add(std::string_view name, Cell cell) {
    add(name, fmt::format("{},{},{}", cell.row, cell.col, cell.z));
  }
  void add(std::string_view name, Span span) { add(name, Cell{span.lo, span.hi}); }
  void add(std::string_view name, const Wall& wall) { add(name, wall.a), add(name, wall.b); }
  void add(std::string_view name, const waycount::End& end) {
    const Cell* const cell = std::get_if<Cell>(&end);
    cell != nullptr ? add(name, *cell) : add(name, static_cast<int>(std::get<waycount::Cells>(end)));
  }
  void add(std::string_view name, const BitGrid& grid) {
    for (int64_t row = 0; row < grid.rows(); ++row) {
      for (const uint64_t word : std::span(grid.row(row), (grid.cols() + 63) / 64)) add(name, word);
    }
  }
  template <class Value>
  void add(std::string_view name, const std::optional<Value>& value) {
    if (value) add(name, *value);
  }
  template <class Value>
  void add(std::string_view name, const std::vector<Value>& values) {
    for (const Value& value : values) add(name, value);
  }

  [[nodiscard]] uint64_t value() const { return crc_.checksum(); }

 private:
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, UINT64_MAX, UINT64_MAX, true, true> crc_;
  std::string line_;
  Pulse pulse_;
};

void add_board(Digest& digest, const Board& board) {
  digest.add("axes", board.axes);
  board.unbounded ? digest.add("unbounded", true) : digest.add("last-cell", board.box.hi);
  digest.add("one-based", board.first_index != 0);
  if (board.drawn) digest.add("drawn", *board.drawn);
  digest.add("S", board.marks.starts);
  digest.add("E", board.marks.ends);
  digest.add("closed", board.closed);
  digest.add("wall", board.walls.listed);
  if (const auto& maze = board.walls.maze) digest.add("right", maze->right), digest.add("down", maze->down);
  digest.add("wraps-rows", board.wraps_rows);
  digest.add("wraps-cols", board.wraps_cols);
  if (board.spans) digest.add("span", *board.spans);
  digest.add("where", board.where);
  digest.add("n", board.n);
  for (int64_t i = 0; board.costs && i < board.costs->size(); ++i) digest.add("cost", board.costs->at(i));
  if (board.values)
    for_each_cell(board.values->box(), [&](Cell cell) { digest.add("value", board.values->at(cell)); });
}

}  // namespace

uint64_t digest_of(Verb verb, const Board& board, const Options& options, Context& context) {
  Digest digest(context);
  digest.add("series", verb == Verb::series);
  add_board(digest, board);
  digest.add("moves", options.moves);
  digest.add("from", options.start);
  digest.add("from", options.start_where);
  digest.add("to", options.end);
  digest.add("to", options.end_where);
  digest.add("stop-at-end", options.stop_at_end);
  digest.add("steps", options.steps);
  digest.add("max-steps", options.max_steps);
  digest.add("simple", options.simple);
  digest.add("hamiltonian", options.hamiltonian);
  digest.add("cycles", options.cycles);
  digest.add("budget", options.budget);
  digest.add("total", options.total);
  digest.add("total-mod", options.total_mod);
  digest.add("breaks", options.breaks);
  digest.add("max-turns", options.max_turns);
  digest.add("via", options.via);
  digest.add("shortest", options.shortest);
  digest.add("cheapest", options.cheapest);
  digest.add("richest", options.richest);
  digest.add("along", options.along);
  digest.add("terms", options.terms);
  digest.add("mod", options.mod);
  digest.add("approx", options.approx);
  digest.add("let", options.let);
  digest.add("allow", options.allow);
  digest.add("avoid", options.avoid);
  digest.add("accept", options.accept);
  digest.add("move-cost", options.move_cost);
  digest.add("weight", options.weight);
  digest.add("by", options.by);
  digest.add("sum", options.sum);
  digest.add("mean", options.mean);
  return digest.value();
}

}  // namespace wc
