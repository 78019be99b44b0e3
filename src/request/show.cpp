#include "request/show.hpp"

#include "io/output/wording.hpp"
#include "request/build_board.hpp"
#include "request/command_line.hpp"
#include "request/each_n.hpp"
#include "request/json_request.hpp"
#include "request/respond.hpp"
#include "request/respond_align.hpp"

namespace wc::request {
namespace {

// The command that is explained: the one that was named, or else the one whose options are given.
Command explained_command(const Request& request) {
  const Command named = request.showing.question.value_or(request.align.a ? kAlign : kExplain);
  for (const Command command : {kCount, kAtlas, kSeries, kRoutes, kAlign}) {
    if (named != kExplain && named != command) continue;
    if (!stray_option(request, command)) return command;
  }
  bad_input("{} does not go with the other options{}; see waycount explain --help",
            *stray_option(request, named == kExplain ? kCount : named),
            named == kExplain ? "" : fmt::format(" of {}", name_of(named)));
}

}  // namespace

explain::Subject subject_of(const Request& request, Context& context) {
  const Command command = explained_command(request);
  if (command == kAlign || request.align.a || request.align.b)
    bad_input("the strings a and b are only for the question align");
  explain::Subject subject;
  subject.verb = request.n_range ? Verb::count : verb_of(command);
  subject.n_range = request.n_range;
  BoardAndOptions built =
      request.n_range ? build_board(last_term_of(request), context) : build_board(request, context);
  subject.board = std::move(built.board);
  subject.options = std::move(built.options);
  subject.question =
      question_on(subject.board, subject.verb, subject.options, context, !request.showing.cell);
  if (request.showing.cell) {
    const Board& board = subject.board;
    subject.cell = *request.showing.cell - board.shown({});
    if (!board.box.contains(*subject.cell)) {
      bad_input("--cell {} is outside the board, which has {} cells", board.name(*subject.cell),
                io::spell_size(board.box, board.axes));
    }
  }
  subject.command = command_line_for(command, request, subject.board);
  return subject;
}

bool take_explain_operand(Request& request, std::string_view key, const std::string& text) {
  if (key != "question") return take_align_operand(request, key, text);
  request.showing.question = explainable_command(text);
  if (!request.showing.question)
    bad_input("question: {} is not count, atlas, series, routes or align", in_quotes(text));
  return true;
}

explain::Explanation explanation_of(const Request& request, Context& context) {
  if (explained_command(request) != kAlign)
    return explain::explanation_of(subject_of(request, context), context);
  if (request.board.drawing || request.board.ready_drawing) {
    bad_input("align takes two strings and no board, like: explain align kitten sitting");
  }
  return explain::explanation_of(problem_of(request, context), request.options.method, request.showing.cell,
                                 context);
}

std::string picture_of(const Request& request, draw::Kind kind, Context& context) {
  auto [board, options] = build_board(request, context);
  load_stream(board, context);
  return draw::picture(board, options, kind, context);
}

void respond_explain(const Request& request, io::Output& output, Context& context) {
  const explain::Explanation explanation = explanation_of(request, context);
  if (request.format.value_or(io::format_of_path(request.output)) != io::Format::json) {
    return output.write(explanation.text);
  }
  std::string members = "\"explanation\":" + json_string(explanation.text);
  if (!explanation.method.empty()) members += ",\"method\":" + json_string(explanation.method);
  if (!explanation.finite.empty()) members += ",\"finite\":" + json_strings(explanation.finite);
  write_json_reply(request, members, output);
}

void respond_draw(const Request& request, io::Output& output, Context& context) {
  if (output.screen() != io::Screen::none)
    bad_input("a picture cannot go to a terminal; add -o FILE.svg or .png");
  const std::string file = picture_of(request, draw::kind_of_path(request.output), context);
  if (request.format != io::Format::json) return output.write(file);
  write_json_reply(request, "\"svg\":" + json_string(file), output);
}

void write_json_reply(const Request& request, std::string_view members, io::Output& output) {
  output.write(fmt::format("{{{}{}}}\n", request.id.empty() ? "" : "\"id\":" + request.id + ",", members));
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts, quoted.begin(), json_string);
  return "[" + joined(quoted, ",") + "]";
}

}  // namespace wc::request
