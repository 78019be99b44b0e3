#include "request/respond_align.hpp"

#include "io/output/reply_writer.hpp"
#include "io/sequences/sequences.hpp"
#include "plan/alignment.hpp"
#include "request/alignment_writer.hpp"

namespace wc::request {
namespace {

std::vector<std::u32string> strings_in_files(const AlignSpec& spec, Context& context) {
  if (!spec.may_read_stdin && (spec.a == "-" || spec.b == "-"))
    bad_input("files: a request cannot read standard input");
  if (spec.a == "-" && spec.b == "-")
    bad_input("only one string can come from standard input; put the other in a file");
  std::vector<std::u32string> strings = io::read_sequences({*spec.a}, spec.b ? 1 : 2, context);
  if (spec.b) strings.push_back(std::move(io::read_sequences({*spec.b}, 1, context).front()));
  if (strings.size() < 2)
    bad_input("{} holds one sequence; give a second file, or a FASTA file with two records", *spec.a);
  return strings;
}

}  // namespace

align::Problem problem_of(const Request& request, Context& context) {
  const AlignSpec& spec = request.align;
  if (!spec.a || (!spec.b && !spec.files))
    bad_input("align needs two strings, a and b, like: align kitten sitting");
  std::vector<std::u32string> strings = spec.files ? strings_in_files(spec, context)
                                                   : std::vector{io::code_points_of(*spec.a, "string A"),
                                                                 io::code_points_of(*spec.b, "string B")};
  return align::make_problem(std::move(strings[0]), std::move(strings[1]), spec.scoring, request.options);
}

Answer answer_to(const align::Problem& problem, const Options& options, Context& context) {
  Answer answer = plan::solve(problem, context, options.method);
  if (context.control().inform) {
    context.inform(fmt::format("strings of {} and {} letters; method: {}", problem.rows(), problem.cols(),
                               answer.method));
    if (answer.score) context.inform(fmt::format("best score: {}", *answer.score));
  }
  if (options.verify) plan::verify(problem, answer, context);
  return answer;
}

void respond_align(const Request& request, io::Output& output, Context& context) {
  const align::Problem problem = problem_of(request, context);
  const io::Style style{.format = request.format.value_or(io::format_of_path(request.output)),
                        .id = request.id};
  if (problem.lists) {
    if (style.format == io::Format::npy)
      bad_input("alignments have no .npy form; use --format text, list, csv or json");
    return write_alignments(problem, answer_to(problem, request.options, context), style, output, context);
  }
  Question counting;
  counting.arithmetic = problem.arithmetic;
  io::ReplyWriter(output, style, counting, context).finish(answer_to(problem, request.options, context));
}

bool take_align_operand(Request& request, std::string_view key, const std::string& text) {
  if (key != "a" && key != "b") return false;
  (key == "a" ? request.align.a : request.align.b) = text;
  return true;
}

}  // namespace wc::request
