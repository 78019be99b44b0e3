#include "passes/cycle_sums.hpp"

namespace wc::network {

CycleSums::CycleSums(SparseSystem system, const Arithmetic& arithmetic, Context& context)
    : system_(std::move(system)), arithmetic_(arithmetic), context_(context), converge_(decide()) {}

bool CycleSums::decide() {
  if (system_.size == 1) {
    Rational rest = 1;
    for (const SparseSystem::Entry& entry : system_.entries) rest -= system_.values[entry.value];
    if (rest > 0) geometric_ = 1 / rest;
    return rest > 0;
  }
  if (arithmetic_.is_exact()) return decide_exactly();
  if (const std::optional<bool> by_sums = system_.converges_by_sums()) return *by_sums;
  const std::optional<bool> proved = floats_.emplace(system_, context_).converges();
  return proved ? *proved : decide_exactly();
}

bool CycleSums::decide_exactly() {
  constexpr double kMostSecondsInPlaceOfFloats = 60;
  if (system_.converges_by_sums() == false) return false;
  exact_.emplace(system_);
  if (arithmetic_.is_approx() &&
      (exact_->seconds() > kMostSecondsInPlaceOfFloats || !context_.fits(exact_->bytes()))) {
    over_limit(
        "--approx: floats cannot sum the cycles of these {} states to a relative error of {}, because routes "
        "go round "
        "them too often or weigh too little; drop --approx, or add --max-steps",
        system_.size, kFloatSolveAccuracy);
  }
  return exact_->converges(context_);
}

void CycleSums::solve(std::vector<Rational>& numbers) {
  if (geometric_) return void(numbers[0] *= *geometric_);
  exact_->solve(numbers, context_);
}

void CycleSums::solve(std::vector<uint64_t>& numbers) {
  const ModularRing ring{arithmetic_.modulus};
  if (geometric_) {
    const std::optional<uint64_t> factor = residue_of(*geometric_, ring.modulus);
    if (!factor) throw NeedsFractions{};
    return void(numbers[0] = ring.multiply(numbers[0], *factor));
  }
  if (!residues_) {
    if (mpz_probab_prime_p(ring.modulus.integer().get_mpz_t(), 1) == 0) throw NeedsFractions{};
    std::vector<uint64_t> values;
    for (const Rational& value : system_.values) values.push_back(value_in(ring, value));
    std::vector<uint64_t> entries;
    for (const SparseSystem::Entry& entry : system_.entries) entries.push_back(values[entry.value]);
    lease_ = context_.reserve(residues_.emplace(system_).bytes(),
                              "solving for the sums round these cycles (--approx needs less)");
    if (residues_->factor(std::vector<uint64_t>(system_.size, 1), std::move(entries), ring.modulus.word(),
                          context_))
      throw NeedsFractions{};
  }
  residues_->solve(numbers);
}

void CycleSums::solve(std::vector<Approx>& numbers) {
  if (geometric_) return void(numbers[0] = ApproxRing::multiply(numbers[0], approx_of(*geometric_)));
  if (!floats_) floats_.emplace(system_, context_);
  if (!exact_ && floats_->solve(numbers)) return;
  if (!exact_) decide_exactly();
  std::vector<Rational> fractions(numbers.size());
  std::ranges::transform(numbers, fractions.begin(), rational_of);
  solve(fractions);
  std::ranges::transform(fractions, numbers.begin(), approx_of);
}

}  // namespace wc::network
