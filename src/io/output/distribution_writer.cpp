#include "io/output/distribution_writer.hpp"

#include "io/output/array_writer.hpp"

namespace wc::io {

std::string_view distribution_header(bool is_series) {
  return is_series ? "n,value,count\n" : "value,count\n";
}

void write_distribution_lines(Output& output, Format format, const Answer& answer,
                              std::optional<int64_t> first_term, Context& context) {
  const char gap = format == Format::csv ? ',' : ' ';
  for (size_t i = 0; i < answer.bins.size(); ++i, context.poll()) {
    if (first_term) output.write(fmt::format("{}{}", *first_term + answer.bins[i].term, gap));
    output.write(fmt::format("{}{}", answer.bins[i].value, gap));
    write_count(output, format, answer.numbers.at(i), context);
    output.write("\n");
  }
}

void write_nested_distribution(Output& output, Format format, const Answer& answer,
                               std::optional<int64_t> terms, Context& context) {
  if (terms) output.write("[");
  size_t i = 0;
  for (int64_t term = 0; term < terms.value_or(1); ++term) {
    output.write(term == 0 ? "[" : ",[");
    for (const size_t first = i; i < answer.bins.size() && answer.bins[i].term == term; ++i, context.poll()) {
      output.write(fmt::format("{}[{},", i == first ? "" : ",", answer.bins[i].value));
      write_count(output, format, answer.numbers.at(i), context);
      output.write("]");
    }
    output.write("]");
  }
  if (terms) output.write("]");
  if (format == Format::list) output.write("\n");
}

}  // namespace wc::io
