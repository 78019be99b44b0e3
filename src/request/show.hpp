// The two commands that are for people: `explain` and `draw`.
#pragma once

#include "explain/explain.hpp"
#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

explain::Subject subject_of(const Request& request, Context& context);

/// Text, or in JSON `explanation`, `method` and `finite`.
void respond_explain(const Request& request, io::Output& output, Context& context);
/// The picture's file, or in JSON `svg`.
void respond_draw(const Request& request, io::Output& output, Context& context);

/// The JSON object that holds `members`, after the request's `id` if it has one.
void write_json_reply(const Request& request, std::string_view members, io::Output& output);
std::string json_strings(const std::vector<std::string>& texts);

}  // namespace wc::request
