#include "api/access.hpp"
#include "io/output/reply_writer.hpp"
#include "request/each_n.hpp"
#include "request/respond.hpp"

namespace waycount {
namespace {

struct Call {
  Call(wc::Verb verb, const Board& board, const Options& options)
      : context(wc::control_of(options)),
        question(wc::make_question(verb, Access::inside(board), options, context)),
        answer(wc::request::answer_to(question, options, context)) {}

  wc::Context context;
  wc::Question question;
  wc::Answer answer;
};

const Options& without_by(const Options& options) {
  if (!options.by.empty())
    wc::bad_input("`by` gives a count for each value; call distribution or distributions");
  return options;
}

std::vector<Distribution> distributions_of(wc::Verb verb, const Board& board, const Options& options) {
  if (options.by.empty()) wc::bad_input("a distribution needs an expression in `by`, like \"sum(turn)\"");
  const Call call(verb, board, options);
  std::vector<Distribution> terms(std::max<int64_t>(call.question.terms, 1));
  for (size_t i = 0; const wc::Bin bin : call.answer.bins)
    terms[bin.term][bin.value] = call.answer.numbers.at(i++);
  return terms;
}

}  // namespace

Count count(const Board& board, const Options& options) {
  return Call(wc::Verb::count, board, without_by(options)).answer.count;
}

Distribution distribution(const Board& board, const Options& options) {
  return std::move(distributions_of(wc::Verb::count, board, options)[0]);
}

std::vector<Distribution> distributions(const Board& board, const Options& options) {
  return distributions_of(wc::Verb::series, board, options);
}

Result solve(const Board& board, const Options& options) {
  wc::Answer answer = Call(wc::Verb::count, board, without_by(options)).answer;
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
  return Access::wrap(call.question, std::move(call.answer.numbers));
}

std::vector<Count> series(const Board& board, const Options& options) {
  Call call(wc::Verb::series, board, without_by(options));
  const wc::Numbers& numbers = call.answer.numbers;
  // Each term is copied, and even a residue then takes a block of the heap.
  constexpr double kBytesForATerm = sizeof(Count) + 32;
  const wc::Lease held = call.context.reserve(
      2 * wc::io::bytes_of(numbers) + kBytesForATerm * static_cast<double>(numbers.size()), "the series");
  std::vector<Count> terms(numbers.size());
  for (size_t n = 0; n < terms.size(); ++n) terms[n] = numbers.at(n);
  return terms;
}

std::vector<Count> series(std::int64_t first, std::int64_t last,
                          const std::function<Board(std::int64_t n)>& board_for, const Options& options) {
  wc::Context context(wc::control_of(options));
  std::vector<Count> terms;
  const auto question_for = [&](int64_t n, wc::Context& own) {
    wc::Board board = Access::inside(board_for(n));
    board.n = n;
    return wc::make_question(wc::Verb::count, std::move(board), options, own);
  };
  wc::request::count_each_n({first, last}, question_for, without_by(options), context,
                            [&](int64_t /*n*/, const wc::Question& /*question*/, wc::Answer answer) {
                              terms.push_back(std::move(answer.count));
                            });
  return terms;
}

void routes(const Board& board, const Options& options, const std::function<bool(const Route&)>& visit) {
  Call call(wc::Verb::routes, board, options);
  for (Route route; call.answer.routes->next(route, call.context) && visit(route);) call.context.poll();
}

}  // namespace waycount
