#include "checks.hpp"
#include "io/terms_reader.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool terms(std::string_view bytes) {
  Context context({.threads = 1, .memory = 1e8});
  const auto read = [&](std::string text) {
    return unless_refused([&] { return io::read_terms({"the terms", std::move(text)}, context); });
  };
  const std::optional<Sequence> sequence = read(std::string(bytes));
  if (!sequence) return false;
  std::string table = "n,count\n";
  for (int64_t n = sequence->first; const Rational& term : sequence->terms)
    table += fmt::format("{},{}\n", n++, term.get_str());
  const std::optional<Sequence> again = read(table);
  require(again && again->first == sequence->first && again->terms == sequence->terms,
          "the terms read back as they were");
  return true;
}

}  // namespace wc::fuzz
