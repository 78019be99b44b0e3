// From an `align` request to its reply.
#pragma once

#include "engines/align/problem.hpp"
#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

/// Reads the files, if any, and checks the strings and the options.
align::Problem problem_of(const Request& request, Context& context);

/// Solves, and verifies if the options ask for it. The answer has routes if the problem lists.
Answer answer_to(const align::Problem& problem, const Options& options, Context& context);

void respond_align(const Request& request, io::Output& output, Context& context);

/// For JsonCommand::take_operand: the keys "a" and "b".
bool take_align_operand(Request& request, std::string_view key, const std::string& text);

}  // namespace wc::request
