#include "waycount/align.hpp"

#include "io/sequences/sequences.hpp"
#include "request/alignment_writer.hpp"
#include "request/respond_align.hpp"

namespace waycount {
namespace {

wc::align::Problem problem_of_strings(std::string_view a, std::string_view b, const Scoring& scoring,
                                      const Options& options) {
  return wc::align::make_problem(wc::io::code_points_of(a, "string A"), wc::io::code_points_of(b, "string B"),
                                 scoring, options);
}

}  // namespace

AlignResult align(std::string_view a, std::string_view b, const Scoring& scoring, const Options& options) {
  const wc::align::Problem problem = problem_of_strings(a, b, scoring, options);
  if (problem.lists) wc::bad_input("align only counts; for first, nth and sample call alignments");
  wc::Context context(wc::control_of(options));
  wc::Answer answer = wc::request::answer_to(problem, options, context);
  return {std::move(answer.count), answer.score, std::string(answer.method)};
}

void alignments(std::string_view a, std::string_view b, const Scoring& scoring, const Options& options,
                const std::function<bool(const Alignment&)>& visit) {
  wc::align::Problem problem = problem_of_strings(a, b, scoring, options);
  problem.lists = true;
  wc::Context context(wc::control_of(options));
  const wc::Answer answer = wc::request::answer_to(problem, options, context);
  wc::Route route;
  while (answer.routes->next(route, context) && visit(wc::request::spell_alignment(problem, route)))
    context.poll();
}

}  // namespace waycount
