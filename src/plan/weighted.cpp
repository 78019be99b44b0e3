#include "plan/weighted.hpp"

#include <map>

#include "model/expr/exact.hpp"
#include "model/statistic.hpp"
#include "passes/weighted_answer.hpp"
#include "plan/rewrites.hpp"
#include "system/bounds.hpp"

namespace wc::plan {

std::optional<Plan> tuned_plan(System system, const Wishes& wishes, Context& context) {
  system.sink = nullptr;
  system.measures.reset();
  system.statistic = Statistic::none;
  system.features &= ~kMeasures;
  Wishes own = wishes;
  // These take the question as it was asked.
  own.avoided.insert(own.avoided.end(), {"general", "memo", "search"});
  Shortlist shortlist(std::move(own), system.board.bytes(), context);
  const auto shared = std::make_shared<const System>(std::move(system));
  shortlist.ask_engines(shared);
  offer_residues(shared, shortlist);
  std::vector<Plan> plans = std::move(shortlist).ranked();
  return plans.empty() ? std::nullopt : std::optional(std::move(plans.front()));
}

std::optional<Rational> constant_in(const std::shared_ptr<expr::Formula>& formula) {
  if (!formula) return 0;
  if (formula->node().reads != 0) return {};
  const expr::Label label = formula->label({});
  return label == expr::kFaultyLabel ? std::nullopt : std::optional((*formula)[label]);
}

void store_by_key(const std::vector<std::pair<Bin, Count>>& counts, const Weighted& weighted, Answer& answer) {
  std::map<Bin, WeightedSum> sums;
  for (const auto& [bin, count] : counts) {
    const expr::Inputs inputs{.choices = &bin.value};
    const expr::Value key = evaluate(*weighted.key, inputs);
    if (!expr::is_number(key)) report_fault(*weighted.key, inputs, fmt::format("for a route whose sum is {}", bin.value));
    sums.try_emplace({bin.term, key}, weighted.system->arithmetic).first->second.add(count);
  }
  answer.bins.clear();
  std::vector<Count> totals;
  for (const auto& [bin, sum] : sums) answer.bins.push_back(bin), totals.push_back(sum.total());
  store_counts(std::move(totals), *weighted.system, answer);
}

void offer_weighted(const Question& question, const SharedSystem& system, Shortlist& shortlist) {
  if (system->task == Task::routes || system->reach.empty() || !std::isfinite(most_moves(*system))) return;
  Weighted weighted{system, {}};
  if (system->statistic == Statistic::by) {
    OwnRules rules = *question.rules.own;
    if (!(weighted.key = split_off_total(rules))) return;
    Question with_gains = question;
    with_gains.rules.own = std::make_shared<const OwnRules>(std::move(rules));
    weighted.system = std::make_shared<const System>(lowered(with_gains, false, shortlist.context()));
  }
  offer_scaled(weighted, shortlist);
  offer_factors(weighted, shortlist);
}

}  // namespace wc::plan
