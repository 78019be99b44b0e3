#include "page_commands.hpp"

#include <array>

#include "io/output/wording.hpp"
#include "plan/flow.hpp"
#include "request/build_board.hpp"
#include "request/command_line.hpp"
#include "request/respond.hpp"
#include "request/show.hpp"

namespace wc::web {
namespace {

using request::Request;

std::string json_cells(const std::vector<Cell>& cells, const Board& board) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back("[" + board.name(cell) + "]");
  return "[" + joined(names, ",") + "]";
}

// A pasted board in any text format, as plain rows.
void respond_rows(const Request& request, io::Output& output, Context& context) {
  Board board = request::build_board(request, context).board;
  load_stream(board, context);
  if (!board.drawn) bad_input("the board is empty");
  output.expect(board.box.volume());
  request::write_json_reply(request, "\"rows\":" + request::json_strings(request::rows_of(board)), output);
}

void respond_order(const Request& request, io::Output& output, Context& context) {
  const Question atlas = request::question_of(Verb::atlas, request, context);
  const std::vector<Cell> order = plan::order_of_filling(atlas, context);
  request::write_json_reply(request, "\"order\":" + json_cells(order, atlas.board), output);
}

void respond_sum(const Request& request, io::Output& output, Context& context) {
  if (!request.showing.cell) bad_input("sum needs a cell");
  const explain::Subject subject = request::subject_of(request, context);
  const explain::Sum sum = explain::sum_of(subject, context);
  request::write_json_reply(
      request,
      fmt::format(R"("sum":{},"note":{},"feeders":{})", request::json_string(joined(sum.sides, " = ")),
                  request::json_string(sum.note), json_cells(sum.feeders, subject.board)),
      output);
}

constexpr auto kPageCommands = std::to_array<request::JsonCommand>({
    {"rows", request::kCount, respond_rows},
    {"order", request::kAtlas, respond_order},
    {"sum", request::kExplain, respond_sum},
});

}  // namespace

std::span<const request::JsonCommand> page_commands() { return kPageCommands; }

}  // namespace wc::web
