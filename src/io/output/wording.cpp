#include "io/output/wording.hpp"

namespace wc::io {
namespace {

constexpr size_t kMostCellsNamed = 4;

std::string spell_some(const std::vector<Cell>& cells, const Board& board, std::string_view between) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(board.name(cell));
  return joined(names, between);
}

}  // namespace

std::string spell_size(const Box& box, int axes) {
  return fmt::format("{} x {}", box.rows(), box.cols()) +
         (axes == 3 ? fmt::format(" x {}", box.depth()) : "");
}

std::string spell_ends(const Ends& ends, const Board& board, std::string_view unknown) {
  if (ends.any) return "any cell";
  if (ends.awaits_marks) return std::string(unknown);
  std::vector<std::string> parts;
  if (ends.cells.size() > kMostCellsNamed) {
    parts.push_back(fmt::format("one of {} cells", ends.cells.size()));
  } else if (!ends.cells.empty()) {
    parts.push_back(spell_some(ends.cells, board, " or "));
  }
  if (ends.last_row) parts.emplace_back("the last row");
  if (ends.last_col) parts.emplace_back("the last column");
  return parts.empty() ? "no cell" : joined(parts, " or ");
}

std::vector<std::string> spell_rules(const Question& question) {
  const Rules& rules = question.rules;
  std::vector<std::string> phrases;
  const auto add = [&](bool in_force, std::string phrase) {
    if (in_force) phrases.push_back(std::move(phrase));
  };
  add(rules.stop_at_end, "stop at the first end");
  add(rules.steps && question.task != Task::series_by_steps,
      (rules.at_most ? "at most " : "exactly ") + spell_amount(rules.steps.value_or(0), "move"));
  add(rules.simple, rules.hamiltonian ? "every open cell once" : "no cell twice");
  add(rules.budget.has_value(), fmt::format("cost at most {}", rules.budget.value_or(0)));
  add(rules.total.has_value(), fmt::format("cost exactly {}", rules.total.value_or(0)));
  add(rules.total_mod.has_value(),
      fmt::format("cost {} modulo {}", rules.remainder, rules.total_mod.value_or(0)));
  add(rules.breaks > 0, "at most " + spell_amount(rules.breaks, "closed cell"));
  add(rules.max_turns.has_value(), "at most " + spell_amount(rules.max_turns.value_or(0), "turn"));
  add(!rules.via.empty(),
      "via " + (rules.via.size() > kMostCellsNamed ? fmt::format("{} cells", rules.via.size())
                                                   : spell_some(rules.via, question.board, " and ")));
  add(rules.shortest, "only the shortest");
  add(rules.cheapest, "only the cheapest");
  add(rules.richest, "only the richest");
  return phrases;
}

std::string spell_amount(int64_t amount, std::string_view noun) {
  return fmt::format("{} {}{}", amount, noun, amount == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += between;
    text += part;
  }
  return text;
}

std::vector<std::string> wrapped(std::string_view text, size_t width) {
  constexpr std::string_view kSpaces = " \t\r\n";
  std::vector<std::string> lines;
  for (size_t from = text.find_first_not_of(kSpaces); from != std::string_view::npos;) {
    const std::string_view word = text.substr(from, text.find_first_of(kSpaces, from) - from);
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
    from = text.find_first_not_of(kSpaces, from + word.size());
  }
  return lines;
}

std::string shortened(std::string_view text) {
  const std::vector<std::string> lines = wrapped(text, 60);
  return lines.empty() ? "" : lines.size() == 1 ? lines[0] : lines[0] + " ...";
}

}  // namespace wc::io
