// The routes that visit a cell are all routes, less those that are left when it is closed. For k cells that
// gives 2^k questions without --via, with alternating signs.
#include <bit>

#include "arith/digits.hpp"
#include "arith/rings.hpp"
#include "plan/rewrites.hpp"

namespace wc::plan {
namespace {

constexpr size_t kMostExcluded = 12;

// Bit i of `closed` stands for via cell i.
Question avoiding(const Question& question, unsigned closed) {
  Question plain = question;
  plain.rules.via.clear();
  plain.sink = nullptr;
  std::vector<Cell>& cells = plain.board.closed;
  for (size_t i = 0; i < question.rules.via.size(); ++i) {
    const Cell cell = question.rules.via[i];
    const auto place = std::ranges::lower_bound(cells, cell);
    if ((closed >> i & 1) != 0 && (place == cells.end() || *place != cell)) cells.insert(place, cell);
  }
  return plain;
}

// Closing a cell would also stop rays and diagonals that only pass it. The counts must be finite, and
// subtracting approximations would lose their digits.
bool can_exclude(const Question& question) {
  const Rules& rules = question.rules;
  return !rules.via.empty() && rules.via.size() <= kMostExcluded && rules.only(kVia | kSteps | kStopAtEnd) &&
         (rules.steps || question.heading) && question.task != Task::routes &&
         !question.arithmetic.is_approx() && !question.moves.has_rays() && !question.moves.has_guards();
}

void add_signed(Numbers& sums, const Numbers& terms, bool negative, Modulus modulus, Context& context) {
  const auto add = [&]<class List>(List& list) {
    const List& others = std::get<List>(terms.values);
    Pulse pulse(context);
    for (size_t i = 0; i < list.size(); ++i, pulse()) {
      if constexpr (std::is_same_v<typename List::value_type, Integer>) {
        negative ? list[i] -= others[i] : list[i] += others[i];
      } else if constexpr (std::is_integral_v<typename List::value_type>) {
        uint64_t sum = list[i];
        negative ? ModularRing{modulus}.subtract(sum, others[i]) : ModularRing{modulus}.add(sum, others[i]);
        list[i] = static_cast<typename List::value_type>(sum);
      }
    }
  };
  std::visit(add, sums.values);
}

Answer add_with_signs(const Question& question, const Wishes& wishes, Context& context) {
  std::vector<std::string_view> kernels;
  // The plans are made one at a time, because thousands of them would each hold a copy of the question.
  const auto solve_avoiding = [&](unsigned closed) {
    Answer part = carry_out(best_plan(avoiding(question, closed), wishes, context).value(), context);
    if (std::ranges::count(kernels, part.kernels[0]) == 0) kernels.push_back(part.kernels[0]);
    return part;
  };
  const Arithmetic& arithmetic = question.arithmetic;
  Answer all = solve_avoiding(0);
  const double held = static_cast<double>(all.numbers.size()) * Numbers::bytes_each(arithmetic) +
                      bytes_of_digits(all.numbers);
  const Lease lease = context.reserve(held, "the sum over the sets of --via cells");
  Integer count = all.count.integer();
  for (unsigned closed = 1; closed < 1U << question.rules.via.size(); ++closed) {
    const Answer part = solve_avoiding(closed);
    const bool negative = std::popcount(closed) % 2 == 1;
    if (question.task == Task::count) {
      count += (negative ? -1 : 1) * part.count.integer();
    } else {
      add_signed(all.numbers, part.numbers, negative, arithmetic.modulus, context);
    }
  }
  if (arithmetic.is_modular())
    mpz_mod(count.get_mpz_t(), count.get_mpz_t(), arithmetic.modulus.integer().get_mpz_t());
  all.count = Count(std::move(count));
  all.method = kExclusion.name;
  all.kernels = std::move(kernels);
  return all;
}

}  // namespace

constexpr Method kExclusion{
    "exclusion",
    "--via with up to 12 cells, for jumps that cannot cycle or under --steps or --max-steps, exactly or "
    "under --mod",
    "Routes through a cell are all routes less those that avoid it. It closes each set of the --via cells in "
    "turn, has the quickest method count without the rule, and adds the answers with alternating signs."};

void offer_exclusion(const Question& question, Shortlist& shortlist) {
  if (!can_exclude(question) || !shortlist.wants(kExclusion)) return;
  const unsigned subsets = 1U << question.rules.via.size();
  const Wishes wishes = shortlist.wishes().inherited();
  const std::optional<Plan> each = best_plan(avoiding(question, subsets - 1), wishes, shortlist.context());
  if (!each) return;
  Estimate estimate = each->estimate;
  const Work addition = question.arithmetic.is_exact() ? 3 * kBigAddition : 2 * kScalarAddition;
  estimate.work = subsets * (estimate.work + kWorkToRestate + question.numbers() * addition);
  // The sum so far is no larger than one of the answers.
  estimate.bytes *= 2;
  shortlist.add({&kExclusion, std::move(estimate),
                 [=](Context& context) { return add_with_signs(question, wishes, context); }});
}

}  // namespace wc::plan
