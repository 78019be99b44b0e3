#include "request/respond.hpp"

#include "base/words.hpp"
#include "io/output/reply_writer.hpp"
#include "model/store_count.hpp"
#include "plan/planner.hpp"
#include "request/build_board.hpp"
#include "request/each_board.hpp"
#include "request/each_n.hpp"
#include "request/journal.hpp"
#include "request/scenarios.hpp"
#include "request/zero_hint.hpp"

namespace wc::request {
namespace {

constexpr int64_t kRoutesByDefault = 100;

void hint_at_cycle(const Question& question, Route cycle, const Context& context) {
  constexpr size_t kCellsShown = 12;
  const bool cut = cycle.size() > kCellsShown;
  if (cut) cycle.resize(kCellsShown);
  if (question.rules.own && question.rules.own->weight)
    return context.warn(
        "the weights of routes that go round cycles add up to no finite sum; lower --weight, or add "
        "--stop-at-end, --steps T or --max-steps T");
  context.warn(
      fmt::format("routes can repeat the cycle {}{} for ever; for a finite count add {}--steps T, "
                  "--max-steps T or --simple",
                  io::spell_route(cycle, question.board), cut ? " ..." : "",
                  question.rules.cheapest || question.rules.richest ? "" : "--shortest, "));
}

bool hint_at_closed_routes(const Question& question, const Context& context) {
  const bool wants_them = question.rules.simple && !question.rules.cycles && !question.heading &&
                          question.window.volume() > 2 && question.start.is_single() &&
                          question.end.is_single() && question.start.cells == question.end.cells &&
                          question.task != Task::arrivals && question.task != Task::departures &&
                          question.task != Task::series_along;
  if (wants_them)
    context.warn(
        "a route that repeats no cell cannot come back to its start; for closed routes, use --cycles in "
        "place of --from and --to");
  return wants_them;
}

// The quickest exact methods pass over the board more than once, and their numbers dwarf a board like this.
bool is_better_held(const Board& board, const Options& options) {
  constexpr double kBytesWorthHolding = 40e6;
  return arithmetic_of(options).is_exact() && board.stream->rows() &&
         BitGrid::bytes_for(board.box.rows(), board.box.cols()) <=
             std::min(kBytesWorthHolding, static_cast<double>(options.memory.value_or(kFar)) / 8);
}

// The default number of routes, with a note if there are more.
class FirstFew : public RouteSource {
 public:
  explicit FirstFew(std::shared_ptr<RouteSource> routes) : routes_(std::move(routes)) {}

  bool next(Route& route, Context& context) override {
    if (!routes_->next(route, context)) return false;
    if (++given_ <= kRoutesByDefault) return true;
    context.warn(
        fmt::format("only the first {} routes are shown; ask for more with --first N", kRoutesByDefault));
    return false;
  }
  [[nodiscard]] std::string letters() const override { return routes_->letters(); }

 private:
  std::shared_ptr<RouteSource> routes_;
  int64_t given_ = 0;
};

}  // namespace

Verb verb_of(Command command) {
  return command == kAtlas    ? Verb::atlas
         : command == kSeries ? Verb::series
         : command == kRoutes ? Verb::routes
                              : Verb::count;
}

Question question_on(Board& board, Verb verb, const Options& options, Context& context, bool may_stream) {
  if (board.stream && may_stream && !needs_whole_board(board, options) && !options.verify &&
      !is_better_held(board, options) && (verb == Verb::count || verb == Verb::atlas)) {
    Question question = make_question(verb, board, options, context);
    if (plan::can_stream(question, context, options.method)) return question;
  }
  load_stream(board, context);
  return make_question(verb, board, options, context);
}

Question question_of(Verb verb, const Request& request, Context& context, bool may_stream) {
  auto [board, options] = build_board(request, context);
  return question_on(board, verb, options, context, may_stream);
}

Answer answer_to(const Question& question, const Options& options, Context& context, Journal* journal) {
  std::optional<Journal> own;
  if (journal == nullptr && !options.journal.empty()) {
    if (question.task != Task::count && !is_series(question.task))
      bad_input("a journal is for counts and series");
    journal = &own.emplace(
        options.journal, question, [](Journal::Index /*other*/) { return std::nullopt; }, context);
  }
  std::optional<Answer> recalled = journal != nullptr ? journal->recall(question) : std::nullopt;
  const bool is_new = !recalled;
  Answer answer = recalled             ? std::move(*recalled)
                  : journal != nullptr ? journal->solve(question, options.method, context)
                                       : plan::solve(question, context, options.method);
  if (context.control().inform) {
    const bool calls_others = !answer.kernels.empty() && answer.kernels != std::vector{answer.method};
    context.inform(fmt::format(
        "method: {}{}", answer.method,
        calls_others ? ", on " + joined({answer.kernels.begin(), answer.kernels.end()}, " and ") : ""));
  }
  if (options.verify && question.task != Task::routes) plan::verify(question, answer, context);
  if (journal != nullptr && is_new) journal->record(question, answer);
  if (!answer.cycle.empty()) hint_at_cycle(question, answer.cycle, context);
  return answer;
}

void write_counts(const std::vector<Answer>& answers, const Question& sample, io::Format format,
                  io::Output& output, Context& context) {
  if (format != io::Format::list && format != io::Format::npy) {
    for (const Answer& answer : answers) io::ReplyWriter(output, {format}, sample, context).finish(answer);
    return;
  }
  io::ArrayWriter array(output, format, {std::ssize(answers)}, sample.arithmetic);
  Numbers counts = Numbers::zeros(sample.arithmetic, answers.size());
  for (size_t i = 0; i < answers.size(); ++i) store_count(counts, i, answers[i].count);
  array.append(counts, context);
  array.finish();
}

void respond(const Request& request, io::Output& output, Context& context) {
  if (request.board.reading.each) return respond_for_each_board(request, output, context);
  if (request.scenarios) return respond_to_scenarios(request, output, context);
  if (request.n_range) return respond_for_each_n(request, output, context);
  Question question = question_of(verb_of(request.command), request, context, true);
  const io::Format format = request.format.value_or(io::format_of_path(request.output));
  io::ReplyWriter writer(output, {format, request.letters, request.id}, question, context);
  if (is_atlas(question.task) && output.is_revocable() && !request.options.verify) {
    question.sink = [&](const Numbers& rows) { writer.append_atlas(rows); };
  }
  question.could_sink = request.output.empty() && !request.options.verify;
  Selection& selection = question.selection;
  const bool first_few =
      question.task == Task::routes && !selection.first && !selection.nth && !selection.sample;
  if (first_few) selection.first = kRoutesByDefault + 1;
  Answer answer = answer_to(question, request.options, context);
  if (!hint_at_closed_routes(question, context)) hint_at_zero(request, question, answer, context);
  if (first_few) answer.routes = std::make_shared<FirstFew>(answer.routes);
  writer.finish(answer);
}

}  // namespace wc::request
