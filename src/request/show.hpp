// The two commands that are for people: `explain` and `draw`.
#pragma once

#include "draw/draw.hpp"
#include "explain/explain.hpp"
#include "io/output/output.hpp"
#include "request/request.hpp"

namespace wc::request {

explain::Subject subject_of(const Request& request, Context& context);
/// For JsonCommand::take_operand: "question" names the command that is explained, and `align` has "a" and
/// "b".
bool take_explain_operand(Request& request, std::string_view key, const std::string& text);

explain::Explanation explanation_of(const Request& request, Context& context);
/// The bytes of the file.
std::string picture_of(const Request& request, draw::Kind kind, Context& context);

/// Text, or in JSON `explanation`, `method` and `finite`.
void respond_explain(const Request& request, io::Output& output, Context& context);
/// The picture's file, or in JSON `svg`.
void respond_draw(const Request& request, io::Output& output, Context& context);

/// The JSON object that holds `members`, after the request's `id` if it has one.
void write_json_reply(const Request& request, std::string_view members, io::Output& output);
std::string json_strings(const std::vector<std::string>& texts);

}  // namespace wc::request
