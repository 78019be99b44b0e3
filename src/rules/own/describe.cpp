// The user's rules in words, for `explain`.
#include "rules/own/own.hpp"
#include "rules/own/program.hpp"

namespace wc::own {
namespace {

// A longer text is cut, since a list of cells may run to pages.
std::string briefly(std::string text) {
  constexpr size_t kLongest = 100;
  if (text.size() > kLongest) text = text.substr(0, text.find_last_of(" ,(", kLongest)) + " ...";
  return text;
}

std::string how_it_is_kept(const Slot& slot) {
  if (slot.kind == Slot::Kind::pattern)
    return fmt::format("one of {} states of its automaton", slot.next.data->pattern.dfa.states());
  if (slot.ceiling) return fmt::format("at most {}", *slot.ceiling);
  if (slot.cap) {
    return fmt::format(
        "all values over {} being one{}", *slot.cap,
        slot.modulus > 1 ? fmt::format(" but for their remainders modulo {}", slot.modulus) : "");
  }
  if (slot.modulus > 0) return fmt::format("kept modulo {}", slot.modulus);
  const Span numbers = slot.range.numbers;
  if (slot.kind == Slot::Kind::direction || !slot.range.is_bounded() || numbers.empty()) return "";
  return fmt::format("from {} to {}", numbers.lo, numbers.hi);
}

std::string how_it_changes(const Slot& slot, const std::string& letter, const OwnRules& rules) {
  if (slot.kind == Slot::Kind::direction) return "the move's direction";
  if (slot.kind == Slot::Kind::pattern)
    return fmt::format("the automaton's state after {}' and the move's name", letter);
  const auto counter = std::ranges::find(rules.counters, slot.name, &expr::Definition::name);
  if (counter != rules.counters.end()) return briefly(counter->next.text());
  const size_t bracket = slot.name.find('(');
  if (slot.name == "t") return letter + "' + 1";
  if (slot.kind == Slot::Kind::sum && slot.name.starts_with("sum("))
    return fmt::format("{}' + {}", letter, briefly(slot.name.substr(bracket)));
  if (slot.kind == Slot::Kind::plain && bracket == 3 && slot.next.args.size() == 2)
    return fmt::format("{}({}', {}", slot.name.substr(0, bracket), letter,
                       briefly(slot.name.substr(bracket + 1)));
  return slot.name.starts_with("prev.") ? slot.name.substr(5) : briefly(slot.name);
}

void describe_measures(const Question& question, const OwnRules& rules, RuleWords& words) {
  if (rules.weight) {
    words.notes.push_back(fmt::format(
        "w is the weight of the term's move, {}, so ways adds up the weights of routes.{}{}",
        briefly(rules.weight->text()),
        rules.reads_choices() ? " choices is the number of moves that were open on the cell before." : "",
        std::isfinite(most_moves_of(question))
            ? ""
            : " Where states lead back to each other, the recurrence is a system of linear equations."));
  }
  if (rules.key) {
    words.variables.push_back({.letter = "k",
                               .meaning = "the sum that --by reads",
                               .before = "k - g",
                               .first = "k as it is on the start"});
    words.notes.push_back("g is what the term's move adds to that sum.");
  }
  if (question.statistic == Statistic::none || question.statistic == Statistic::by) return;
  if (rules.gain) {
    words.notes.push_back(
        fmt::format("The sums in the statistic add no state. Each state keeps a second number, total, with "
                    "the same terms, and each term "
                    "adds {}g * ways to it as well, where g is what the move adds to the statistic.",
                    rules.weight ? "w * " : ""));
  }
  words.notes.push_back(fmt::format(
      "At the end, {}{}{}{}.", rules.gain ? "the totals are added up" : "",
      rules.gain && rules.end_value ? ", and " : "",
      rules.end_value ? "each state's ways is multiplied by its value" : "",
      question.statistic == Statistic::mean ? ". The mean is that sum divided by the count" : ""));
}

}  // namespace

void describe(const Question& question, RuleWords& words) {
  for (const std::string& phrase : question.rules.own_phrases) words.phrases.push_back(briefly(phrase));
  if (!question.rules.own) return;
  const OwnRules& rules = *question.rules.own;
  const Program program = program_of(question);
  std::vector<std::string> updates;
  int unnamed = 0;
  for (const Instruction& instruction : program.on_move) {
    if (instruction.slot == Instruction::kTest || instruction.slot == program.toll) continue;
    const Slot& slot = program.slots[instruction.slot];
    const bool is_counter = instruction.slot < std::ssize(rules.counters);
    if (slot.is_kept && slot.name == "t" && question.rules.steps) continue;
    if (!slot.is_kept && !is_counter) continue;
    const std::string letter = is_counter || slot.name == "t" ? slot.name : fmt::format("x{}", ++unnamed);
    updates.push_back(fmt::format("{} = {}", letter, how_it_changes(slot, letter, rules)));
    if (!slot.is_kept) continue;
    const std::string kept = how_it_is_kept(slot);
    const std::string meaning = is_counter         ? "your counter"
                                : slot.name == "t" ? "the number of moves"
                                                   : briefly(slot.name);
    words.variables.push_back(
        {.letter = letter,
         .meaning = kept.empty() ? meaning : fmt::format("{}, {}", meaning, kept),
         .before = letter + "'",
         .first = is_counter
                      ? fmt::format("{} = {}", letter, briefly(rules.counters[instruction.slot].first.text()))
                      : letter + " as it is on the start",
         .is_summed = true});
  }
  const auto texts_of = [](const std::vector<Node>& tests) {
    std::vector<std::string> texts;
    for (const Node& test : tests) {
      const bool is_avoided = test.place.source && test.place.source->flag == "--avoid";
      texts.push_back(is_avoided ? fmt::format("not just(\"{}\")", test.text()) : test.text());
    }
    return briefly(joined(texts, " and "));
  };
  if (!updates.empty())
    words.notes.push_back(
        fmt::format("A letter with ' is its value one move earlier. A sum runs over the earlier values that "
                    "give, in this order: {}.",
                    joined(updates, "; ")));
  if (!rules.allow.empty())
    words.notes.push_back(
        fmt::format("A term is left out unless, after its move, {}.", texts_of(rules.allow)));
  if (rules.move_cost)
    words.notes.push_back(
        fmt::format("Beside a cell's cost, the move onto it costs {}.", briefly(rules.move_cost->text())));
  describe_measures(question, rules, words);
  if (!rules.accept.empty()) words.final_test = texts_of(rules.accept);
}

}  // namespace wc::own
