#include "request/show.hpp"

#include "draw/draw.hpp"
#include "io/output/wording.hpp"
#include "request/build_board.hpp"
#include "request/command_line.hpp"
#include "request/json_request.hpp"
#include "request/respond.hpp"

namespace wc::request {
namespace {

// The command that is explained: the one that was named, or else the one whose options are given.
Command explained_command(const Request& request) {
  const Command named = request.showing.question.value_or(kExplain);
  for (const Command command : {kCount, kAtlas, kSeries, kRoutes}) {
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
  explain::Subject subject;
  subject.verb = verb_of(command);
  subject.board = build_board(request, context);
  subject.options = zero_based_options(request, subject.board);
  if (request.showing.cell) subject.cell = *request.showing.cell - subject.board.shown({});
  subject.question = question_on(subject.board, subject.verb, subject.options, context, !subject.cell);
  subject.command = command_line_for(command, request, subject.board);
  return subject;
}

void respond_explain(const Request& request, io::Output& output, Context& context) {
  const io::Format format = request.format.value_or(io::format_of_path(request.output));
  if (format != io::Format::text && format != io::Format::json) {
    bad_input("an explanation is text; use --format text or json");
  }
  const explain::Explanation explanation = explain::explanation_of(subject_of(request, context), context);
  if (format == io::Format::text) return output.write(explanation.text);
  std::string members = "\"explanation\":" + json_string(explanation.text);
  if (!explanation.method.empty()) members += ",\"method\":" + json_string(explanation.method);
  if (!explanation.finite.empty()) members += ",\"finite\":" + json_strings(explanation.finite);
  write_json_reply(request, members, output);
}

void respond_draw(const Request& request, io::Output& output, Context& context) {
  const draw::Kind kind = request.showing.picture ? *request.showing.picture : draw::kind_of_path(request.output);
  if (output.screen() != io::Screen::none) bad_input("a picture cannot go to a terminal; add -o FILE.svg or .png");
  Board board = build_board(request, context);
  load_stream(board, context);
  const std::string file = draw::picture(board, zero_based_options(request, board), kind, context);
  if (request.format != io::Format::json) return output.write(file);
  write_json_reply(request, "\"svg\":" + json_string(file), output);
}

void write_json_reply(const Request& request, std::string_view members, io::Output& output) {
  output.write(fmt::format("{{{}{}}}\n", request.id.empty() ? "" : "\"id\":" + request.id + ",", members));
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts, quoted.begin(), json_string);
  return "[" + io::joined(quoted, ",") + "]";
}

}  // namespace wc::request
