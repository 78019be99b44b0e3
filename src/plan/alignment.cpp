#include "plan/alignment.hpp"

#include "engines/align/methods.hpp"
#include "plan/planner.hpp"

namespace wc::plan {
namespace {

Answer run_named(const align::Problem& problem, std::string_view method, Context& context) {
  const auto named = [&](std::string_view name, Answer answer) {
    answer.method = name;
    return answer;
  };
  if (method == "trace") {
    return named("trace", problem.lists ? align::list_by_trace(problem, context)
                                        : align::count_by_trace(problem, context));
  }
  if (method != "table" && method != "letters") {
    bad_input("--method: align has no method {}; its methods are trace, table and letters",
              in_quotes(method));
  }
  if (problem.lists) bad_input("--method {} only counts; alignments are listed by the method trace", method);
  if (method == "table") return named("table", align::count_by_table(problem, context));
  if (!problem.subsequences)
    bad_input("--method letters does not apply to this question; it answers --subsequences");
  return named("letters", align::count_by_letters(problem, context));
}

}  // namespace

Answer solve(const align::Problem& problem, Context& context, std::string_view method) {
  if (problem.lists && !problem.arithmetic.is_exact())
    bad_input("alignments are listed exactly; drop --mod and --approx");
  if (method.empty()) method = problem.subsequences && !problem.lists ? "letters" : "trace";
  const Lease strings =
      context.reserve(static_cast<double>(problem.rows() + problem.cols()) * sizeof(char32_t), "the strings");
  Answer answer = run_named(problem, method, context);
  if (problem.subsequences) answer.score.reset();
  return answer;
}

void verify(const align::Problem& problem, const Answer& answer, Context& context) {
  if (problem.lists) bad_input("--verify checks counts; drop it, or drop --first, --nth and --sample");
  check_agreement(answer, solve(problem, context, answer.method == "table" ? "trace" : "table"), context);
}

}  // namespace wc::plan
