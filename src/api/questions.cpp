#include "api/access.hpp"
#include "io/output/reply_writer.hpp"
#include "request/respond.hpp"

namespace waycount {
namespace {

struct Call {
  Call(wc::Verb verb, const Board& board, const Options& options)
      : context(wc::control_of(options)),
        question(wc::make_question(verb, Access::inside(board), options)),
        answer(wc::request::answer_to(question, options, context)) {}

  wc::Context context;
  wc::Question question;
  wc::Answer answer;
};

}  // namespace

Count count(const Board& board, const Options& options) {
  return Call(wc::Verb::count, board, options).answer.count;
}

Result solve(const Board& board, const Options& options) {
  wc::Answer answer = Call(wc::Verb::count, board, options).answer;
  const auto& length = answer.length;
  return {.count = std::move(answer.count),
          .method = std::string(answer.method),
          .steps = length ? std::optional(length->steps()) : std::nullopt,
          .length = length ? std::optional(length->value()) : std::nullopt,
          .cost = answer.cost,
          .cycle = std::move(answer.cycle)};
}

Atlas atlas(const Board& board, const Options& options) {
  Call call(wc::Verb::atlas, board, options);
  return Access::wrap(call.question.window, call.question.board.axes, std::move(call.answer.numbers));
}

std::vector<Count> series(const Board& board, const Options& options) {
  Call call(wc::Verb::series, board, options);
  const wc::Numbers& numbers = call.answer.numbers;
  // Each term is copied, and even a residue then takes a block of the heap.
  constexpr double kBytesForATerm = sizeof(Count) + 32;
  const wc::Lease held = call.context.reserve(
      2 * wc::io::bytes_of(numbers) + kBytesForATerm * static_cast<double>(numbers.size()), "the series");
  std::vector<Count> terms(numbers.size());
  for (size_t n = 0; n < terms.size(); ++n) terms[n] = numbers.at(n);
  return terms;
}

void routes(const Board& board, const Options& options, const std::function<bool(const Route&)>& visit) {
  Call call(wc::Verb::routes, board, options);
  for (Route route; call.answer.routes->next(route, call.context) && visit(route);) call.context.poll();
}

}  // namespace waycount
