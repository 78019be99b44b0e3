#include "request/build_board.hpp"

#include <algorithm>

#include "io/values_reader.hpp"
#include "model/move_parser.hpp"
#include "model/shapes.hpp"
#include "request/formulas.hpp"

namespace wc::request {
namespace {

Cell zero_based(Cell typed, const Board& board) { return typed - board.shown({}); }

void check_one_board(const BoardSpec& spec) {
  const int given = int{spec.drawing.has_value()} + int{spec.ready_drawing.has_value()} +
                    int{spec.size.has_value()} + int{spec.spans.has_value()} + int{spec.unbounded};
  if (given > 1) bad_input("give one board: a file or list, --size, --spans or --unbounded");
  if (given == 0 && !spec.costs && !spec.ready_costs && !spec.values && !spec.ready_values) {
    bad_input(
        "no board is given; name a file, - for standard input, a list like '[[0,0],[0,1]]', or --size 8x8");
  }
  const auto from_stdin = [](const std::optional<io::Source>& source) {
    return int{source && !source->text && source->name == "-"};
  };
  if (from_stdin(spec.drawing) + from_stdin(spec.spans) + from_stdin(spec.closed) + from_stdin(spec.costs) +
          from_stdin(spec.values) >
      1) {
    bad_input("only one input can come from standard input; put the others in files");
  }
}

// Nothing if the costs or the values alone give the board.
std::optional<Board> bare_board(const Request& request, Context& context) {
  const BoardSpec& spec = request.board;
  if (spec.ready_drawing) return *spec.ready_drawing;
  if (spec.drawing) return io::read_board(*spec.drawing, spec.reading, context);
  if (spec.spans) return board_of_spans(io::read_spans(*spec.spans, spec.reading, context));
  if (spec.unbounded) return unbounded_board(axes_of_moves(request.options.moves));
  if (!spec.size) return std::nullopt;
  const Cell sides = spec.size->cell;
  return spec.size->axes == 3 ? solid_board(sides.row, sides.col, sides.z)
                              : Board::open(sides.row, sides.col);
}

Board board_with_tables(const Request& request, Context& context) {
  const BoardSpec& spec = request.board;
  check_one_board(spec);
  std::optional<Board> bare = bare_board(request, context);
  if (bare && (spec.costs || spec.values || spec.ready_values || !request.formulas.empty()))
    load_stream(*bare, context);
  Box shape = bare && !bare->unbounded ? bare->box : Box();
  std::shared_ptr<const CellValues> values = spec.ready_values;
  if (spec.values)
    values = std::make_shared<const CellValues>(io::read_values(*spec.values, spec.reading, context, shape));
  if (values && !bare) shape = values->box();
  std::shared_ptr<const Costs> costs = spec.ready_costs;
  if (spec.costs)
    costs = std::make_shared<const Costs>(io::read_costs(*spec.costs, spec.reading, context, shape));
  Board board = bare     ? std::move(*bare)
                : values ? Board::open(shape.rows(), shape.cols())
                         : Board::open(costs->rows(), costs->cols());
  board.costs = std::move(costs);
  board.values = std::move(values);
  board.first_index = spec.reading.one_based ? 1 : 0;
  board.n = request.n;
  return board;
}

void close_cells(Board& board, const Request& request, Context& context) {
  const BoardSpec& spec = request.board;
  for (const auto& [flag, typed] : request.typed_cells) {
    if (typed.axes == board.axes) continue;
    bad_input("{} {} has {} axes, but the board has {}", flag, spell(typed.cell, typed.axes), typed.axes,
              board.axes);
  }
  if (spec.closed) {
    const bool is_known = !board.box.empty() && (!board.stream || board.stream->rows());
    const Box shown{board.shown(board.box.lo), board.shown(board.box.hi)};
    io::ClosedList list = io::read_closed(*spec.closed, board.axes, spec.reading, context,
                                          is_known ? std::optional(shown) : std::nullopt);
    board.closed = std::move(list.cells);
    board.walls.listed = std::move(list.walls);
  }
  for (const Cell cell : spec.close) board.closed.push_back(zero_based(cell, board));
  for (const Wall& wall : spec.walls)
    board.walls.listed.push_back({zero_based(wall.a, board), zero_based(wall.b, board)});
}

Options zero_based_options(const Request& request, const Board& board) {
  Options options = request.options;
  for (auto* ends : {&options.start, &options.end}) {
    for (waycount::End& end : *ends) {
      if (Cell* cell = std::get_if<Cell>(&end)) *cell = zero_based(*cell, board);
    }
  }
  for (Cell& cell : options.via) cell = zero_based(cell, board);
  return options;
}

}  // namespace

BoardAndOptions build_board(const Request& typed, Context& context) {
  if (typed.options.cycles && typed.names_arrivals)
    bad_input("a cycle has no ends, so the only atlas is --of traffic");
  if (typed.options.cycles && typed.scenarios)
    bad_input("a cycle has no ends, so --cycles takes no --scenarios");
  if (!typed.options.journal.empty() && typed.scenarios)
    bad_input("a journal holds one question, so it cannot go with --scenarios");
  std::optional<Request> worked_out;
  if (!typed.formulas.empty()) work_out_size(worked_out.emplace(typed));
  const Request& request = worked_out ? *worked_out : typed;
  Board board = board_with_tables(request, context);
  if (worked_out) work_out_formulas(*worked_out, board.scope());
  close_cells(board, request, context);
  board.wraps_rows = request.board.wrap && *request.board.wrap != waycount::Wrap::cols;
  board.wraps_cols = request.board.wrap && *request.board.wrap != waycount::Wrap::rows;
  if (!request.board.where.empty()) board.where = request.board.where;
  Options options = zero_based_options(request, board);
  return {std::move(board), std::move(options)};
}

}  // namespace wc::request
