#include "request/each_n.hpp"

#include <filesystem>

#include "arith/digits.hpp"
#include "io/input.hpp"
#include "io/output/distribution_writer.hpp"
#include "io/output/reply_writer.hpp"
#include "model/store_count.hpp"
#include "request/journal.hpp"
#include "request/option_table.hpp"
#include "request/respond.hpp"

namespace wc::request {
namespace {

void count_terms(const Request& typed, Context& context, const TakeTerm& take) {
  Request request = last_term_of(typed);
  Lease held;
  BoardSpec& board = request.board;
  for (auto* source : {&board.drawing, &board.spans, &board.closed, &board.costs, &board.values})
    hold_if_piped(*source, held, context);
  const auto question_for = [&](int64_t n, Context& own) {
    request.n = n;
    return question_of(Verb::count, request, own, true);
  };
  count_each_n(*typed.n_range, question_for, request.options, context, take);
}

}  // namespace

void hold_if_piped(std::optional<io::Source>& source, Lease& lease, Context& context) {
  std::error_code ignored;
  if (!source || source->text ||
      (source->name != "-" && std::filesystem::is_regular_file(source->name, ignored)))
    return;
  io::Input input(*source, context);
  const std::string_view bytes = input.peek(SIZE_MAX);
  context.resize(lease, lease.bytes() + 2.0 * static_cast<double>(bytes.size()), "reading " + input.name());
  source = io::Source{input.name(), std::string(bytes)};
}

void count_each_n(Span range, const std::function<Question(int64_t n, Context&)>& question_for,
                  const Options& options, Context& context, const TakeTerm& take) {
  if (options.along || options.terms) bad_input("give --n, or --along with --terms, not both");
  if (std::max(-range.lo, range.hi) > kFar || range.lo == INT64_MIN)
    bad_input("--n runs from -10^18 to 10^18 at most");
  std::vector<std::string> warnings;
  std::optional<Journal> journal;
  const auto digest_for = [&](Journal::Index n) -> std::optional<uint64_t> {
    Context quiet(context.share(1, [](double /*done*/) {}));
    try {
      if (n) return question_for(*n, quiet).digest;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::input) throw;
    }
    return {};
  };
  const auto carried = std::make_shared<std::any>();
  for (int64_t n = range.lo; n <= range.hi; ++n) {
    const double done = static_cast<double>(n - range.lo) / static_cast<double>(range.size());
    context.report(done);
    Control control = context.share(
        1, [&](double share) { context.report(done + share / static_cast<double>(range.size())); });
    control.inform = context.control().inform;
    control.carried = carried;
    // The terms have their warnings in common.
    control.warn = [&](std::string_view warning) {
      constexpr size_t kMostWarnings = 4;
      if (warnings.size() < kMostWarnings && std::ranges::count(warnings, warning) == 0)
        context.warn(warnings.emplace_back(warning));
    };
    Context own(std::move(control));
    std::optional<Question> question;
    Answer answer;
    try {
      question = question_for(n, own);
      if (!journal && !options.journal.empty())
        journal.emplace(options.journal, *question, digest_for, context);
      answer = answer_to(*question, options, own, journal ? &*journal : nullptr);
    } catch (const Error& error) {
      throw Error(error.kind(), fmt::format("for n = {}: {}", n, error.what()));
    }
    take(n, *question, std::move(answer));
  }
}

Request last_term_of(Request request) {
  request.n = request.n_range.value().hi;
  request.n_range.reset();
  return request;
}

SeriesOverN series_over_n(const Request& request, Context& context) {
  const Span range = *request.n_range;
  SeriesOverN series;
  series.question.task = Task::series_along;
  series.question.terms = range.size();
  Lease lease = context.reserve(static_cast<double>(range.size()) * sizeof(Integer), "the series");
  std::vector<Count> in_bins;
  count_terms(request, context, [&](int64_t n, const Question& question, const Answer& answer) {
    series.question.statistic = question.statistic;
    Arithmetic& arithmetic = series.question.arithmetic;
    if (n == range.lo) {
      // The modulus may depend on n.
      const bool varies = std::ranges::any_of(
          request.formulas, [](const auto& formula) { return formula.first->flag == "--mod"; });
      arithmetic = varies ? Arithmetic::modulo({UINT64_MAX}) : question.arithmetic;
      series.answer.numbers = Numbers::zeros(arithmetic, range.size());
    }
    context.resize(lease,
                   lease.bytes() + heap_bytes_of(answer.count) + 2 * io::bytes_of(answer.numbers) +
                       128.0 * static_cast<double>(answer.bins.size()),
                   "the series");
    store_count(series.answer.numbers, n - range.lo, answer.count);
    for (size_t i = 0; i < answer.bins.size(); ++i) {
      series.answer.bins.push_back({n - range.lo, answer.bins[i].value});
      in_bins.push_back(answer.numbers.at(i));
    }
    series.answer.method = answer.method;
  });
  if (series.question.statistic == Statistic::by) series.answer.numbers = Numbers(std::move(in_bins));
  return series;
}

void respond_for_each_n(const Request& request, io::Output& output, Context& context) {
  const io::Format format = request.format.value_or(io::format_of_path(request.output));
  if (format != io::Format::text && format != io::Format::csv) {
    const SeriesOverN series = series_over_n(request, context);
    return io::ReplyWriter(output, {format, false, request.id, request.n_range->lo}, series.question, context)
        .finish(series.answer);
  }
  count_terms(request, context, [&](int64_t n, const Question& question, const Answer& answer) {
    const bool has_bins = question.statistic == Statistic::by;
    if (format == io::Format::csv && n == request.n_range->lo)
      output.write(has_bins ? io::distribution_header(true) : io::kSeriesHeader);
    has_bins ? io::write_distribution_lines(output, format, answer, n, context)
             : io::write_term(output, format, n, answer.count, context);
    output.flush();
  });
}

}  // namespace wc::request
