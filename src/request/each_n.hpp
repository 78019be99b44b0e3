// `series --n A..B`: one count for each n, exactly as if `count` were run with it.
#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

/// A pipe can be read only once, so this keeps its bytes for a job that reads them for each of its counts.
void hold_if_piped(std::optional<io::Source>& source, Lease& lease, Context& context);

using TakeTerm = std::function<void(int64_t n, const Question& question, Answer answer)>;

/// Gives each term to `take` as soon as it is known. An error says which n it is of.
void count_each_n(Span range, const std::function<Question(int64_t n, Context&)>& question_for,
                  const Options& options, Context& context, const TakeTerm& take);

/// The request for the count of the last n.
Request last_term_of(Request request);

struct SeriesOverN {
  /// Only its task, its terms and its arithmetic mean anything.
  Question question;
  /// With the method of the last term.
  Answer answer;
};
SeriesOverN series_over_n(const Request& request, Context& context);

/// As text or CSV, each term is written when it is known.
void respond_for_each_n(const Request& request, io::Output& output, Context& context);

}  // namespace wc::request
