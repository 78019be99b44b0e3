// Explains `align`. Every number in the table is the planner's answer for two prefixes.
#include <array>
#include <cmath>
#include <map>

#include "arith/rings.hpp"
#include "base/unicode.hpp"
#include "explain/explain.hpp"
#include "explain/page.hpp"
#include "plan/alignment.hpp"
#include "plan/brief.hpp"

namespace wc::explain {
namespace {

using align::Problem;

constexpr int64_t kMostLettersInTable = 16;

Problem prefixes_of(Problem problem, Cell lengths) {
  problem.a.resize(lengths.row);
  problem.b.resize(lengths.col);
  problem.lists = false;
  problem.selection = {};
  return problem;
}

// Control characters become their pictures, like U+240A for a line feed.
std::string spell_letter(char32_t letter) {
  std::string text;
  append_utf8(text, letter < ' ' ? U'\u2400' + letter : letter);
  return text;
}

void tell_subsequence_recurrence(Page& page) {
  page.say("ways(r, c) counts the ways that the first c letters of B occur in the first r of A.");
  page.section("Recurrence");
  page.say("Letter r of A is either skipped, or stands for letter c of B:");
  page.show("ways(r, c) = ways(r-1, c)");
  page.show("           + ways(r-1, c-1), if the two letters are equal");
  page.say("ways(0, 0) is 1. The count is ways at the last cell.");
}

void tell_alignment_recurrence(Page& page, const align::Scores& scores) {
  const bool affine = scores.layers() > 1;
  page.say(affine ? "A gap's score depends on the column before it, so a state also has x, the kind of its "
                    "last column. best(r, c, x) is the best score of those alignments, and ways(r, c, x) "
                    "counts the ones that reach it."
                  : "best(r, c) is the best score of an alignment of the two, and ways(r, c) counts the "
                    "alignments that reach it.");
  page.section("Recurrence");
  page.say("Split the alignments by their last column: a pair, a gap in B, or a gap in A.");
  if (affine) {
    page.show("best(r, c, pair)     = max over x of best(r-1, c-1, x) + pair(r, c)");
    page.show("best(r, c, gap in B) = max over x of best(r-1, c, x) + gap(x)");
    page.show("best(r, c, gap in A) = max over x of best(r, c-1, x) + gap(x)");
  } else {
    page.show("best(r, c) = max(best(r-1, c-1) + pair(r, c),");
    page.show("                 best(r-1, c) + gap,");
    page.show("                 best(r, c-1) + gap)");
  }
  page.say(fmt::format(
      "pair(r, c) is {} if letter r of A is letter c of B, and else {}. {}. ways is the sum of ways over the "
      "terms that reach the maximum. At 0,0 best is 0 and ways is 1.",
      scores.match, scores.mismatch,
      affine
          ? fmt::format("gap(x) is {} if x is the same kind of gap, and else {}", scores.extend, scores.open)
          : fmt::format("gap is {}", scores.open)));
}

void tell_prefix_table(Page& page, const Problem& problem, Context& context) {
  if (std::max(problem.rows(), problem.cols()) > kMostLettersInTable) return;
  std::vector<std::vector<std::string>> rows{{"", ""}};
  for (const char32_t letter : problem.b) rows[0].push_back(spell_letter(letter));
  for_each_cell(Box::of_size(problem.rows() + 1, problem.cols() + 1), [&](Cell cell) {
    if (cell.col == 0) rows.push_back({cell.row == 0 ? "" : spell_letter(problem.a[cell.row - 1])});
    const Answer answer = plan::solve(prefixes_of(problem, cell), context);
    rows.back().push_back((answer.score ? fmt::format("{}:", *answer.score) : "") +
                          spell_briefly(answer.count, problem.arithmetic));
  });
  page.section("Table");
  page.say(fmt::format("A runs down and B across. Each cell holds {}:",
                       problem.subsequences ? "ways" : "best:ways"));
  page.table(rows);
}

void tell_prefix_sum(Page& page, const Problem& problem, Cell cell, Context& context) {
  page.section("Cell " + spell(cell, 2));
  std::map<Cell, int64_t> shares;
  const bool told = plan::briefly(context, [&](Context& brief) {
    Problem listing = prefixes_of(problem, cell);
    listing.lists = true;
    listing.arithmetic = {};
    const Answer answer = plan::solve(listing, brief);
    for (Route route; answer.routes->next(route, brief); brief.poll())
      ++shares[route.size() > 1 ? route.end()[-2] : cell];
  });
  if (!told)
    return page.say("Its terms cannot be worked out in a moment. They are those of the recurrence above.");
  std::vector<std::string> names;
  std::vector<std::string> values;
  int64_t total = 0;
  for (const auto& [feeder, share] : shares) {
    names.push_back(feeder == cell ? "start" : fmt::format("from({})", spell(feeder, 2)));
    values.push_back(std::to_string(share));
    total += share;
  }
  std::vector<std::string> sides{fmt::format("ways({})", spell(cell, 2))};
  if (!names.empty()) sides.push_back(joined(names, " + "));
  if (names.size() > 1) sides.push_back(joined(values, " + "));
  sides.push_back(spell_total(convert(total, problem.arithmetic), problem.arithmetic));
  page.equation(sides);
  if (total > 0 && cell != Cell{}) page.say("from(x) counts those that come straight from x.");
}

struct StringMethod {
  std::string_view name;
  std::string_view idea;
  std::string_view keeps;
  double seconds;
  double bytes;
};

// The figures are rough, and leave out the digits of long counts.
StringMethod method_of(const Problem& problem, std::string_view name) {
  const auto rows = static_cast<double>(problem.rows() + 1);
  const auto cols = static_cast<double>(problem.cols() + 1);
  const double layers = problem.scores.layers();
  const double letters = 8 * (rows + cols);
  const std::array<StringMethod, 3> methods{{
      {"trace",
       "It finds the best scores first, a vector of cells at a time. Then it follows the best alignments, "
       "and adds counts only on their cells.",
       "An anti-diagonal is read only by the next two, so a few are kept as checkpoints, and the rest are "
       "scored again when the trace gets there.",
       2e-10 * rows * cols * layers,
       letters + std::min(rows, cols) * layers * (4 * std::sqrt(rows + cols) + 240)},
      {"table", "It fills the textbook table of scores and counts.",
       "A row is read only by the next, so two are enough.", 3e-8 * rows * cols, letters + 250 * cols},
      {"letters", "It reads A once. Each letter extends the prefixes of B that it continues.",
       "A row is read only by the next, so one is updated in place.",
       3e-9 * std::max(1.0, rows - cols + 1) * cols, letters + 128 * cols},
  }};
  return *std::ranges::find(methods, name, &StringMethod::name);
}

}  // namespace

Explanation explanation_of(const Problem& problem, std::string_view method, std::optional<Cell> cell,
                           Context& context) {
  const Box grid = Box::of_size(problem.rows() + 1, problem.cols() + 1);
  if (cell && !grid.contains(*cell)) {
    bad_input("--cell {} is outside the table, whose cells run from 0,0 to {}", spell(*cell, 2),
              spell(grid.hi, 2));
  }
  // The planner chooses by the kind of question alone, so two empty strings show its choice.
  Problem empty = prefixes_of(problem, {});
  empty.lists = problem.lists;
  const StringMethod chosen = method_of(problem, plan::solve(empty, context, method).method);

  Page page;
  page.section("Question");
  page.say(fmt::format(
      "{} the {}{}. A has {}, and B has {}.", problem.lists ? "Give" : "Count",
      problem.subsequences ? "ways that B occurs in A as a subsequence" : "best alignments of A and B",
      spell_arithmetic(problem.arithmetic), spell_amount(problem.rows(), "letter"), problem.cols()));
  page.section("State");
  page.say("A cell (r, c) stands for the first r letters of A and the first c of B.");
  problem.subsequences ? tell_subsequence_recurrence(page) : tell_alignment_recurrence(page, problem.scores);
  page.section("Fill order");
  page.say("By rising r + c. Every column uses up a letter, so a cell's terms are all done before it.");
  tell_prefix_table(page, problem, context);
  if (cell) tell_prefix_sum(page, problem, *cell, context);
  plan::briefly(context, [&](Context& brief) {
    if (chosen.seconds > 1) return;
    const Answer answer = plan::solve(prefixes_of(problem, grid.hi), brief);
    page.section("Count");
    page.say(spell_briefly(answer.count, problem.arithmetic) +
             (answer.score ? fmt::format(", of score {}", *answer.score) : ""));
  });
  page.section("Method");
  page.say(fmt::format("{}. {} Expect {} and about {}; more where the counts are long.", chosen.name,
                       chosen.idea, spell_seconds(chosen.seconds), spell_bytes(chosen.bytes)));
  page.section("Memory");
  page.say(fmt::format("The whole table has {} cells, but one count needs only the last. {}",
                       io::spell_size(grid, 2), chosen.keeps));
  return {.text = std::move(page.text()), .method = chosen.name, .finite = {}};
}

}  // namespace wc::explain
