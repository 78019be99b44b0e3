#include "request/respond_guess.hpp"

#include <cmath>

#include "arith/recurrences.hpp"
#include "base/words.hpp"
#include "io/output/reply_writer.hpp"
#include "io/terms_reader.hpp"
#include "request/json_request.hpp"
#include "request/show.hpp"

namespace wc::request {
namespace {

std::string what_was_ruled_out(int64_t terms) {
  constexpr int64_t kDegreesNamed = 3;
  if (highest_order_tried(terms, 0) == 0)
    return fmt::format(
        "{} terms rule nothing out: even a recurrence of order 1 needs {}, to have {} to spare", terms,
        kLeastSpareTerms + 2, kLeastSpareTerms);
  std::vector<std::string> shapes{
      fmt::format("order {} with constant coefficients", highest_order_tried(terms, 0))};
  int64_t highest = 0;
  while (highest_order_tried(terms, highest + 1) > 0) ++highest;
  for (int64_t degree = 1; degree <= highest; ++degree) {
    if (degree < kDegreesNamed || degree == highest)
      shapes.push_back(fmt::format("order {} with degree {}", highest_order_tried(terms, degree), degree));
  }
  return fmt::format(
      "no recurrence fits these {} terms with {} to spare, up to {}; more terms would reach further", terms,
      kLeastSpareTerms, joined(shapes, ", "));
}

std::string standing_of(const Recurrence& found) {
  return fmt::format("a guess, not a proof: order {}, degree {}, confirmed by {} spare terms", found.order,
                     found.degree, found.confirmed);
}

std::string json_members_of(const std::optional<Recurrence>& found) {
  if (!found) return R"("order":null,"degree":null,"coefficients":null,"confirmed":0,"guess":"none")";
  std::vector<std::string> polynomials;
  for (const std::vector<Integer>& polynomial : found->coefficients) {
    std::vector<std::string> digits(polynomial.size());
    std::ranges::transform(polynomial, digits.begin(), [](const Integer& value) { return value.get_str(); });
    polynomials.push_back(json_strings(digits));
  }
  return fmt::format(R"("order":{},"degree":{},"coefficients":[{}],"confirmed":{},"growth":{},"guess":{})",
                     found->order, found->degree, joined(polynomials, ","), found->confirmed,
                     std::isinf(found->growth) ? R"("infinite")" : fmt::format("{:.8g}", found->growth),
                     json_string(found->to_string()));
}

}  // namespace

void respond_guess(const Request& request, io::Output& output, Context& context) {
  const io::Format format = request.format.value_or(io::format_of_path(request.output));
  const std::optional<int64_t> count = within(request.options.terms, "--terms", 1);
  if (format != io::Format::text && format != io::Format::json && !(format == io::Format::csv && count))
    bad_input("guess writes text or json, and with --terms csv too");
  if (!request.sequence)
    bad_input("no terms are given; name a b-file, - for standard input, or a list like '[1,1,2,5,14]'");
  const Sequence sequence = io::read_terms(*request.sequence, context);
  const std::optional<Recurrence> found = guess_recurrence(sequence, context);
  if (!found) context.warn(what_was_ruled_out(std::ssize(sequence.terms)));
  if (format == io::Format::json) {
    std::string members = json_members_of(found);
    if (found && count) {
      Lease lease;
      members += fmt::format(R"(,"first":{},"series":[)", sequence.first);
      const auto append = [&](int64_t n, const Rational& term) {
        members += fmt::format(R"({}"{}")", n == sequence.first ? "" : ",", term.get_str());
        context.resize(lease, 6.0 * static_cast<double>(members.size()), "the terms");
      };
      extend_sequence(*found, sequence, *count, append, context);
      members += ']';
    }
    return write_json_reply(request, members, output);
  }
  if (!found) return output.write("none\n");
  if (!count) {
    return output.write(fmt::format(
        "{}\n{}\ngrowth rate: {}\n", found->to_string(), standing_of(*found),
        std::isinf(found->growth) ? "faster than any exponential" : fmt::format("{:.8g}", found->growth)));
  }
  context.warn(fmt::format("the terms after a({}) rest on {}",
                           sequence.first + std::ssize(sequence.terms) - 1, standing_of(*found)));
  if (format == io::Format::csv) output.write(io::kSeriesHeader);
  const auto write = [&](int64_t n, const Rational& term) {
    io::write_term(output, format, n, Count::of_fraction(term), context);
    output.flush();
  };
  extend_sequence(*found, sequence, *count, write, context);
}

}  // namespace wc::request
