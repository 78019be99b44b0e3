#include "request/build_board.hpp"

#include <algorithm>

#include "model/region.hpp"
#include "model/shapes.hpp"

namespace wc::request {
namespace {

Cell zero_based(Cell typed, const Board& board) { return typed - board.shown({}); }

void check_one_board(const BoardSpec& spec) {
  const int given = int{spec.drawing.has_value()} + int{spec.ready_drawing.has_value()} +
                    int{spec.size.has_value()} + int{spec.spans.has_value()} + int{spec.unbounded};
  if (given > 1) bad_input("give one board: a file or list, --size, --spans or --unbounded");
  if (given == 0 && !spec.costs && !spec.ready_costs) {
    bad_input(
        "no board is given; name a file, - for standard input, a list like '[[0,0],[0,1]]', or --size 8x8");
  }
  const auto from_stdin = [](const std::optional<io::Source>& source) {
    return int{source && !source->text && source->name == "-"};
  };
  if (from_stdin(spec.drawing) + from_stdin(spec.spans) + from_stdin(spec.closed) + from_stdin(spec.costs) >
      1) {
    bad_input("only one input can come from standard input; put the others in files");
  }
}

// Nothing if the costs alone give the board.
std::optional<Board> bare_board(const Request& request, Context& context) {
  const BoardSpec& spec = request.board;
  if (spec.ready_drawing) return *spec.ready_drawing;
  if (spec.drawing) return io::read_board(*spec.drawing, spec.reading, context);
  if (spec.spans) return board_of_spans(io::read_spans(*spec.spans, spec.reading, context));
  if (spec.unbounded) return unbounded_board(parse_moves(request.options.moves).axes);
  if (!spec.size) return std::nullopt;
  const Cell sides = spec.size->cell;
  return spec.size->axes == 3 ? solid_board(sides.row, sides.col, sides.z)
                              : Board::open(sides.row, sides.col);
}

}  // namespace

Board build_board(const Request& request, Context& context) {
  const BoardSpec& spec = request.board;
  check_one_board(spec);
  std::optional<Board> bare = bare_board(request, context);
  std::shared_ptr<const Costs> costs = spec.ready_costs;
  if (spec.costs) {
    if (bare) load_stream(*bare, context);
    const Box shape = bare && !bare->unbounded ? bare->box : Box();
    costs = std::make_shared<const Costs>(io::read_costs(*spec.costs, spec.reading, context, shape));
  }
  Board board = bare ? std::move(*bare) : Board::open(costs->rows(), costs->cols());
  board.costs = std::move(costs);
  board.first_index = spec.reading.one_based ? 1 : 0;
  for (const auto& [flag, typed] : request.typed_cells) {
    if (typed.axes == board.axes) continue;
    bad_input("{} {} has {} axes, but the board has {}", flag, spell(typed.cell, typed.axes), typed.axes,
              board.axes);
  }
  if (spec.closed) {
    const bool is_known = !board.box.empty() && (!board.stream || board.stream->rows());
    const Box shown{board.shown(board.box.lo), board.shown(board.box.hi)};
    board.closed = io::read_cells(*spec.closed, board.axes, spec.reading, context,
                                  is_known ? std::optional(shown) : std::nullopt);
  }
  for (const Cell cell : spec.close) board.closed.push_back(zero_based(cell, board));
  if (!spec.where.empty()) board.region = parse_region(spec.where, board.axes, board.first_index);
  return board;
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

}  // namespace wc::request
