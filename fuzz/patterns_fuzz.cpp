#include "model/expr/pattern.hpp"

#include "checks.hpp"
#include "targets.hpp"

namespace wc::fuzz {

bool patterns(std::string_view bytes) {
  const auto read = [](std::string_view text) {
    return unless_refused([&] {
      return expr::parse_pattern(text, "RDLU", [&](size_t at, std::string_view cause) {
        require(at <= text.size(), "the mark is under the text");
        return std::string(cause);
      });
    });
  };
  const std::optional<expr::Pattern> pattern = read(bytes);
  if (!pattern) return false;
  const expr::Dfa& dfa = pattern->dfa;
  require(dfa.states() <= expr::kMostPatternStates, "the automaton is within its limit");
  require(std::ranges::all_of(dfa.next, [&](int32_t state) { return state >= 0 && state < dfa.states(); }),
          "every move leads to a state");
  // Instrumented, an automaton near its limit takes seconds.
  if (dfa.states() > 1000) return true;
  const auto twice = read(fmt::format("({0})|({0})", bytes));
  require(!twice || twice->dfa.states() == dfa.states(),
          "the least automaton does not depend on the spelling");
  return true;
}

}  // namespace wc::fuzz
