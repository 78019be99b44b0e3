#include "passes/selection.hpp"

#include "passes/random_ranks.hpp"

namespace wc::routes {
namespace {

// Yields the routes at consecutive or random ranks.
class Picker : public RouteSource {
 public:
  Picker(std::shared_ptr<RankedRoutes> ranked, const Selection& selection)
      : ranked_(std::move(ranked)), next_rank_(selection.nth.value_or(0)) {
    if (selection.sample) {
      random_.emplace(selection.seed);
      left_ = *selection.sample;
    } else {
      const Integer& total = ranked_->total();
      left_ = std::min(selection.nth ? 1 : selection.first.value_or(INT64_MAX),
                       total.fits_slong_p() ? total.get_si() : INT64_MAX);
    }
  }

  bool next(Route& route, Context& context) override {
    if (left_ == 0) return false;
    if (used_ == ranks_.size()) {
      used_ = 0;
      ranks_.resize(std::min(left_, ranked_->lookahead()));
      for (Integer& rank : ranks_) rank = random_ ? random_->below(ranked_->total()) : next_rank_++;
      prepared_ = false;
    }
    // A flag of its own, so that a caller may go on after an interruption.
    if (!prepared_) ranked_->prepare(ranks_, context);
    prepared_ = true;
    ranked_->unrank(ranks_[used_], route, context);
    ++used_;
    --left_;
    return true;
  }
  [[nodiscard]] std::string letters() const override { return ranked_->letters(); }

 private:
  std::shared_ptr<RankedRoutes> ranked_;
  std::optional<RandomRanks> random_;
  Integer next_rank_;
  int64_t left_ = 0;
  std::vector<Integer> ranks_;
  size_t used_ = 0;
  bool prepared_ = false;
};

class Prefix : public RouteSource {
 public:
  Prefix(std::shared_ptr<RouteSource> all, int64_t size) : all_(std::move(all)), left_(size) {}

  bool next(Route& route, Context& context) override {
    if (left_ == 0 || !all_->next(route, context)) return false;
    --left_;
    return true;
  }
  [[nodiscard]] std::string letters() const override { return all_->letters(); }

 private:
  std::shared_ptr<RouteSource> all_;
  int64_t left_;
};

std::string spell_briefly(const Integer& number) {
  constexpr size_t kDigitsShown = 60;
  std::string digits = number.get_str();
  if (digits.size() <= kDigitsShown) return digits;
  return fmt::format("{}...{} ({} digits)", digits.substr(0, 12), digits.substr(digits.size() - 12),
                     digits.size());
}

}  // namespace

std::shared_ptr<RouteSource> select(std::shared_ptr<RankedRoutes> ranked, const Selection& selection,
                                    std::string_view noun) {
  const Integer& total = ranked->total();
  if (total == 0 && selection.sample.value_or(0) > 0) {
    bad_input("--sample: there are no {}s to draw from; their count is 0", noun);
  }
  if (total == 0 && selection.nth) bad_input("--nth: there are no {}s to pick from; their count is 0", noun);
  if (selection.nth && *selection.nth >= total) {
    bad_input("--nth {} is past the last {}; they are numbered from 0 to {}", spell_briefly(*selection.nth),
              noun, spell_briefly(total - 1));
  }
  return std::make_shared<Picker>(std::move(ranked), selection);
}

std::shared_ptr<RouteSource> first_of(std::shared_ptr<RouteSource> all, const Selection& selection) {
  if (!selection.first) return all;
  return std::make_shared<Prefix>(std::move(all), *selection.first);
}

}  // namespace wc::routes
