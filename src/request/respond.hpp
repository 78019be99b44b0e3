// From a request to its reply: the one path that every front takes.
#pragma once

#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

class Journal;

Verb verb_of(Command command);

/// Checks the options, and loads the board unless `may_stream` and an engine can count it as a stream.
Question question_on(Board& board, Verb verb, const Options& options, Context& context, bool may_stream);

/// Reads the files and checks the options. The board stays a stream if `may_stream` and an engine can
/// count it so.
Question question_of(Verb verb, const Request& request, Context& context, bool may_stream = false);

/// Solves, verifies if the options ask for it, and warns with a hint when a count is infinite.
Answer answer_to(const Question& question, const Options& options, Context& context,
                 Journal* journal = nullptr);

/// Several counts in the arithmetic of `sample`: one a line, or one array in the formats `list` and `npy`.
void write_counts(const std::vector<Answer>& answers, const Question& sample, io::Format format,
                  io::Output& output, Context& context);

/// Answers `count`, `atlas`, `series` or `routes`, and writes the reply.
void respond(const Request& request, io::Output& output, Context& context);

}  // namespace wc::request
