// A question as a front spells it, before any file is read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/board_reader.hpp"
#include "io/output/format.hpp"
#include "model/integers.hpp"
#include "model/question.hpp"
#include "waycount/align.hpp"
#include "waycount/board.hpp"

namespace wc::request {

/// Bits, so that an option can list the commands that take it.
enum Command : unsigned {
  kCount = 1U << 0,
  kAtlas = 1U << 1,
  kSeries = 1U << 2,
  kRoutes = 1U << 3,
  kAlign = 1U << 4,
  kExplain = 1U << 5,
  kDraw = 1U << 6,
  kBatch = 1U << 7,
  kPlay = 1U << 8,
  kGuess = 1U << 9,
};

/// Where the board comes from. A front that holds a part in memory sets the `ready_` field instead.
struct BoardSpec {
  std::optional<io::Source> drawing;
  std::optional<Board> ready_drawing;
  std::optional<Tuple> size;
  std::optional<io::Source> spans;
  bool unbounded = false;

  std::vector<Cell> close;
  std::vector<Wall> walls;
  std::optional<waycount::Wrap> wrap;
  std::optional<io::Source> closed;
  std::string where;
  std::optional<io::Source> values;
  std::shared_ptr<const CellValues> ready_values;
  std::optional<io::Source> costs;
  std::shared_ptr<const Costs> ready_costs;
  io::ReadOptions reading;
};

/// A cell as it was typed, kept to check its axes against the board's.
struct TypedCell {
  std::string_view flag;
  Tuple tuple;
};

struct AlignSpec {
  /// The strings, or with `files` their paths. One FASTA file may hold both.
  std::optional<std::string> a;
  std::optional<std::string> b;
  bool files = false;
  bool may_read_stdin = false;
  waycount::Scoring scoring;
};

struct Option;

/// What only `explain` and `draw` take.
struct Showing {
  /// The command that is explained, if it was named.
  std::optional<Command> question;
  std::optional<Cell> cell;
  /// The options of `explain` as they were given, to spell commands from.
  std::vector<std::pair<const Option*, std::string>> typed;
};

struct Request {
  Command command = kCount;
  BoardSpec board;
  /// Its cells, like those of `board.close` and `board.walls`, are as the user numbers them.
  Options options;
  std::vector<TypedCell> typed_cells;
  /// Sizes, cells and integers that name H, W or n. They are set once those are known.
  std::vector<std::pair<const Option*, std::string>> formulas;
  /// For `series`: the range of `--n`, and the term in hand.
  std::optional<Span> n_range;
  std::optional<int64_t> n;
  /// For `count`: a Moving AI file of pairs of ends.
  std::optional<io::Source> scenarios;
  /// For `guess`.
  std::optional<io::Source> sequence;
  /// Whether `--of arrivals` was typed, and is not just the default.
  bool names_arrivals = false;
  AlignSpec align;
  Showing showing;

  std::optional<io::Format> format;
  bool letters = false;
  /// JSON text for the reply's `id`, or empty.
  std::string id;

  // Only the command line has these.
  std::string output;
  /// For `batch`.
  io::Source requests{"-"};
  /// For `play`.
  std::optional<int64_t> port;
  bool progress = false;
  bool quiet = false;
  bool verbose = false;
};

/// A path, "-", or data: a list, perhaps after code like `grid =`, or a text that holds a line end.
io::Source source_of(std::string_view argument, std::string_view what);

}  // namespace wc::request
