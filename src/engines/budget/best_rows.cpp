// Each cell keeps the best cost of the routes to it, and how many have that cost.
#include <cmath>

#include "arith/rings.hpp"
#include "engines/budget/budget.hpp"
#include "engines/general/survey.hpp"
#include "engines/row_pass.hpp"

namespace wc::budget {
namespace {

// The cost of a cell that no route comes to. Real sums stay far below it.
constexpr int64_t kUnreached = INT64_MAX;
constexpr double kSecondsPerBestCell = 8e-9;
constexpr double kBytesPerBestCell = 24;

template <class Ring>
class BestSweep {
 public:
  BestSweep(const Question& question, const RowPass& pass, Ring ring, Context& context)
      : question_(question),
        pass_(pass),
        ring_(ring),
        context_(context),
        sign_(question.rules.richest ? -1 : 1) {}

  Answer run() {
    const int64_t kept = pass_.depth() + 1;
    const double fixed = static_cast<double>(kept * pass_.cols()) * kBytesPerBestCell +
                         question_.numbers() * Numbers::bytes_each(question_.arithmetic);
    Lease lease = context_.reserve(fixed, kWhat);
    std::vector<std::vector<Best>> rows(kept);
    for (std::vector<Best>& row : rows) row.resize(pass_.cols());
    answer_.numbers = Numbers::zeros(question_.arithmetic, static_cast<size_t>(question_.numbers()));
    std::vector<const Best*> feeders;
    for (int64_t r = 0; r < pass_.rows(); ++r) {
      feeders.clear();
      for (const RowPass::Step& step : pass_.steps())
        feeders.push_back(rows[(r + kept - step.rows) % kept].data());
      const double digits = sweep_row(r, rows[r % kept], feeders);
      const double bytes = fixed + answer_digits_ + digits * static_cast<double>(kept);
      if (bytes > lease.bytes()) context_.resize(lease, bytes, kWhat);
      context_.report(static_cast<double>(r) / static_cast<double>(pass_.rows()));
    }
    if (question_.task != Task::count) return std::move(answer_);
    answer_.count = Count(overall_.count);
    if (overall_.cost != kUnreached) answer_.cost = sign_ * overall_.cost;
    return std::move(answer_);
  }

 private:
  static constexpr std::string_view kWhat = "the counts of the best routes";
  struct Best {
    int64_t cost = kUnreached;
    typename Ring::Value count{};
  };

  void offer(Best& best, const Best& other, uint64_t ways) const {
    if (other.cost > best.cost || other.cost == kUnreached) return;
    if (other.cost < best.cost) best.count = none_.count;
    best.cost = other.cost;
    ring_.add_times(best.count, other.count, ways);
  }

  // Returns what the row's digits take.
  double sweep_row(int64_t r, std::vector<Best>& row, const std::vector<const Best*>& feeders) {
    double digits = 0;
    for (int64_t c = 0; c < pass_.cols(); ++c) {
      const RowPass::Role role = pass_.role(r, c);
      Best& best = row[c];
      best.cost = kUnreached;
      if (role.seed) offer(best, {0, ring_.from(1)}, 1);
      for (const RowPass::Step& step : pass_.steps_to(c)) {
        if (role.fed && pass_.contains(r - step.rows, c - step.cols))
          offer(best, feeders[step.number][c - step.cols], step.ways);
      }
      const double bytes = Ring::heap_bytes(best.count);
      digits += bytes;
      pulse_(1 + static_cast<int64_t>(feeders.size() + bytes / 64));
      if (best.cost == kUnreached) continue;
      if (pass_.stands(c)) best.cost += sign_ * question_.board.cost(pass_.cell(r, c));
      if (role.sink && question_.task == Task::count) offer(overall_, best, 1);
      if (role.sink && question_.task != Task::count) {
        answer_.numbers.set(pass_.slot(r, c), best.count);
        answer_digits_ += bytes;
      }
      if (!role.feeds) best.cost = kUnreached;
    }
    return digits;
  }

  const Question& question_;
  const RowPass& pass_;
  Ring ring_;
  Context& context_;
  Pulse pulse_{context_};
  int64_t sign_;
  /// Copying its zero keeps a count's memory for the next sum.
  const Best none_{};
  Best overall_;
  Answer answer_;
  double answer_digits_ = 0;
};

std::optional<Estimate> assess_best(const Question& question, const Context& /*context*/) {
  const unsigned rules = question.rules.in_force() & ~kStopAtEnd;
  if ((rules != kCheapest && rules != kRichest) || !takes_one_pass(question.task)) return {};
  const std::optional<RowPass> pass = RowPass::of(question);
  if (!pass) return {};
  const Span costs = general::cost_extremes(*question.board.costs);
  const double dearest = std::max(static_cast<double>(costs.hi), -static_cast<double>(costs.lo));
  if ((general::most_moves(question, pass->reach()) + 1) * dearest > 0x1p62) return {};
  const auto kept = static_cast<double>((pass->depth() + 1) * pass->cols());
  const double fixed =
      kept * kBytesPerBestCell + question.numbers() * Numbers::bytes_each(question.arithmetic);
  const double digits =
      question.arithmetic.is_exact() ? general::most_bits(question, pass->reach()) / 8 + 48 : 0;
  return Estimate{.seconds = 1e-6 + pass->reach().volume() * static_cast<double>(pass->steps().size()) *
                                        kSecondsPerBestCell,
                  .bytes = fixed + (kept + question.numbers()) * digits + pass->bytes() + 4096,
                  .least_bytes = fixed};
}

}  // namespace

const Engine kBestRows{.name = "best",
                       .scope =
                           "count, arrivals, departures and series --along under --cheapest or --richest "
                           "alone, with moves that only go forward",
                       .idea =
                           "Row by row, each cell takes the best cost among the cells that feed it, and adds "
                           "up the counts of those that have it.",
                       .assess = assess_best,
                       .run = [](const Question& question, Context& context) {
                         const RowPass pass = *RowPass::of(question);
                         return with_ring(question.arithmetic, [&](auto ring) {
                           return BestSweep(question, pass, ring, context).run();
                         });
                       }};

}  // namespace wc::budget
