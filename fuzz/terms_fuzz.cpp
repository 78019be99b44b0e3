#include "arith/recurrences.hpp"
#include "checks.hpp"
#include "io/terms_reader.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool terms(std::string_view bytes) {
  Context context({.threads = 1, .memory = 1e8});
  const std::optional<Sequence> sequence = unless_refused([&] {
    return io::read_terms({"the terms", std::string(bytes)}, context);
  });
  if (!sequence) return false;
  constexpr size_t kMostTermsGuessedFrom = 40;
  const std::optional<Recurrence> found =
      sequence->terms.size() <= kMostTermsGuessedFrom ? guess_recurrence(*sequence, context) : std::nullopt;
  if (!found) return true;
  const int64_t last = sequence->first + std::ssize(sequence->terms) - 1;
  const Rational earlier =
      sum_of_earlier_terms(*found, std::span(sequence->terms).first(sequence->terms.size() - 1), last);
  require(value_at(found->coefficients[0], last) * sequence->terms.back() == -earlier,
          "the guess fits the last term");
  return true;
}

}  // namespace wc::fuzz
