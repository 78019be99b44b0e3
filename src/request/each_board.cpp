#include "request/each_board.hpp"

#include "arith/digits.hpp"
#include "io/output/reply_writer.hpp"
#include "io/text/split_boards.hpp"
#include "request/each_n.hpp"
#include "request/respond.hpp"
#include "request/zero_hint.hpp"

namespace wc::request {
namespace {

struct EachAnswer {
  std::vector<Answer> answers;
  /// Only its arithmetic and the numbering of its cells mean anything.
  Question style;
  Lease lease;
};

EachAnswer count_each_board(const Request& typed, bool hints, Context& context) {
  if (!typed.options.by.empty()) bad_input("--by is not built for --each; ask for one board at a time");
  if (!typed.options.journal.empty()) bad_input("a journal holds one question, so it cannot go with --each");
  if (typed.scenarios) bad_input("give --each or --scenarios, not both");
  if (typed.board.ready_drawing)
    bad_input("--each reads a text of several boards, and an array is one; drop it");
  if (!typed.board.drawing)
    bad_input("--each needs a file that holds the boards; name one, or - for standard input");
  Request request = typed;
  Lease held;
  for (auto* source : {&request.board.closed, &request.board.costs, &request.board.values})
    hold_if_piped(*source, held, context);
  EachAnswer each;
  io::split_boards(*typed.board.drawing, typed.board.reading, context, [&](const io::Source& part) {
    request.board.drawing = part;
    try {
      const Question question = question_of(Verb::count, request, context);
      Answer answer = answer_to(question, request.options, context);
      // Judges mean most of their zeros, so one hint is enough.
      const std::string lead = fmt::format("board {}: ", each.answers.size() + 1);
      if (hints && hint_at_zero(request, question, answer, context, lead)) hints = false;
      context.resize(each.lease, each.lease.bytes() + 3 * sizeof(Answer) + heap_bytes_of(answer.count),
                     "the answers");
      // The modulus may depend on the board's size.
      const bool varies = question.arithmetic.is_modular() && !typed.options.mod;
      each.style.arithmetic = varies ? Arithmetic::modulo({UINT64_MAX}) : question.arithmetic;
      each.style.board.first_index = question.board.first_index;
      each.answers.push_back(std::move(answer));
    } catch (const Error& error) {
      throw Error(error.kind(), fmt::format("board {}: {}", each.answers.size() + 1, error.what()));
    }
  });
  return each;
}

}  // namespace

std::vector<Answer> answer_each_board(const Request& request, Context& context) {
  return count_each_board(request, false, context).answers;
}

void respond_for_each_board(const Request& request, io::Output& output, Context& context) {
  const EachAnswer each = count_each_board(request, true, context);
  write_counts(each.answers, each.style, request.format.value_or(io::format_of_path(request.output)), output,
               context);
}

void respond_for_each_board_in_one_line(const Request& request, io::Output& output, Context& context) {
  const EachAnswer each = count_each_board(request, false, context);
  output.write(request.id.empty() ? "{" : "{\"id\":" + request.id + ",");
  output.write("\"each\":[");
  for (const Answer& answer : each.answers) {
    io::Output reply;
    io::ReplyWriter(reply, {io::Format::json}, each.style, context).finish(answer);
    reply.text().pop_back();
    if (&answer != each.answers.data()) output.write(",");
    output.write(reply.text());
  }
  output.write("]}\n");
}

}  // namespace wc::request
