#include "request/alignment_writer.hpp"

#include "base/unicode.hpp"
#include "request/json_request.hpp"

namespace wc::request {
namespace {

// Control characters become their pictures, like U+240A for a line feed, so that each string keeps to its
// line.
std::string printable_line(std::string_view gapped) {
  constexpr char32_t kControlPictures = 0x2400;
  std::string line;
  while (!gapped.empty()) {
    const char32_t point = take_code_point(gapped);
    append_utf8(line, point < ' ' ? kControlPictures + point : point);
  }
  return line + '\n';
}

// A row for each column. A gap is an empty field, and a single letter cannot be a spreadsheet's formula.
void write_csv_columns(const align::Problem& problem, const Route& route, int64_t number,
                       io::Output& output) {
  const auto field = [](const std::u32string& letters, int64_t from, int64_t to) {
    std::string text;
    if (from == to) return text;
    append_utf8(text, letters[from]);
    if (text == "\"") text += text;
    return letters[from] >= 0x80 || is_letter(letters[from]) || is_digit(letters[from]) ? text
                                                                                        : '"' + text + '"';
  };
  for (size_t i = 1; i < route.size(); ++i) {
    output.write(fmt::format("{},{},{}\n", number, field(problem.a, route[i - 1].row, route[i].row),
                             field(problem.b, route[i - 1].col, route[i].col)));
  }
}

}  // namespace

align::Alignment spell_alignment(const align::Problem& problem, const Route& route) {
  align::Alignment alignment;
  for (size_t i = 1; i < route.size(); ++i) {
    const Cell from = route[i - 1];
    append_utf8(alignment.a, route[i].row > from.row ? problem.a[from.row] : U'-');
    append_utf8(alignment.b, route[i].col > from.col ? problem.b[from.col] : U'-');
  }
  return alignment;
}

void write_alignments(const align::Problem& problem, const Answer& answer, const io::Style& style,
                      io::Output& output, Context& context) {
  using io::Format;
  const bool nested = style.format == Format::list || style.format == Format::json;
  if (style.format == Format::csv) {
    output.write("alignment,a,b\n");
  } else if (problem.a.find('-') != std::u32string::npos || problem.b.find('-') != std::u32string::npos) {
    context.warn("the strings hold -, which also marks a gap; --format csv tells the two apart");
  }
  if (style.format == Format::json)
    output.write(style.id.empty() ? R"({"routes":)" : R"({"id":)" + style.id + R"(,"routes":)");
  if (nested) output.write("[");
  Route route;
  for (int64_t n = 0; answer.routes->next(route, context); ++n) {
    context.poll();
    if (style.format == Format::csv) {
      write_csv_columns(problem, route, n, output);
      continue;
    }
    const align::Alignment alignment = spell_alignment(problem, route);
    if (n > 0) output.write(nested ? "," : "\n");
    output.write(nested ? fmt::format("[{},{}]", json_string(alignment.a), json_string(alignment.b))
                        : printable_line(alignment.a) + printable_line(alignment.b));
  }
  if (style.format == Format::list) output.write("]\n");
  if (style.format != Format::json) return;
  output.write(fmt::format(R"(],"method":"{}")", answer.method));
  output.write(answer.score ? fmt::format(",\"score\":{}}}\n", *answer.score) : "}\n");
}

}  // namespace wc::request
