// The filled table, and the sum that gives one of its cells.
#include "explain/sections.hpp"
#include "plan/brief.hpp"
#include "plan/flow.hpp"

namespace wc::explain {
namespace {

// What a wide terminal shows.
constexpr int64_t kMostTableRows = 32;
constexpr int64_t kMostTableColumns = 24;
constexpr size_t kMostTermsSpelled = 24;

std::string_view contents_of(Task task) {
  return task == Task::departures ? "routes from each cell to the end"
         : task == Task::traffic  ? "visits to each cell, over all routes"
                                  : "routes from the start to each cell";
}

void show_layer(Page& page, const Question& atlas, const Numbers& numbers, int64_t z) {
  const Board& board = atlas.board;
  const Box& box = atlas.window;
  std::vector<std::vector<std::string>> rows{
      {board.axes == 3 ? fmt::format("z={}", z + board.first_index) : ""}};
  for (int64_t col = box.lo.col; col <= box.hi.col; ++col)
    rows[0].push_back(fmt::format("c={}", col + board.first_index));
  for (int64_t row = box.lo.row; row <= box.hi.row; ++row) {
    rows.push_back({fmt::format("r={}", row + board.first_index)});
    for (int64_t col = box.lo.col; col <= box.hi.col; ++col) {
      const Cell cell{row, col, z};
      const Count count = numbers.at(box.index(cell));
      const std::string number = count.is_infinite() ? "inf" : spell_briefly(count, atlas.arithmetic);
      const std::string walled = atlas.rules.breaks > 0 ? "#" + number : "#";
      rows.back().push_back(board.is_open(cell) ? number : board.on_board(cell) ? walled : "");
    }
  }
  page.table(rows);
}

Question atlas_of(const Subject& subject, Context& context) {
  if (subject.verb == Verb::atlas) return subject.question;
  return make_question(Verb::atlas, subject.board, subject.options, context);
}

// A count that ends at the cell needs only the states on the way there, however large the board.
Question question_about(const Subject& subject, Cell cell, Context& context) {
  const Task task = subject.question.task;
  if (task == Task::departures || task == Task::traffic || subject.options.stop_at_end)
    return atlas_of(subject, context);
  Options options = subject.options;
  options.end = {cell};
  options.end_where.clear();
  return make_question(Verb::count, subject.board, options, context);
}

}  // namespace

Sum sum_of(const Subject& subject, Context& context) {
  const Cell cell = *subject.cell;
  const Question question = question_about(subject, cell, context);
  const auto [terms, total] = plan::sum_at(question, cell, context);
  const Board& board = question.board;
  const bool traffic = question.task == Task::traffic;
  const bool backwards = question.task == Task::departures;
  // Only then is a term the table's own number for the other cell.
  const bool plain = !traffic && question.rules.only(kStopAtEnd | kShortest | kCheapest | kRichest);
  Sum sum;
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (const plan::CellSum::Term& term : terms) {
    if (term.feeder) sum.feeders.push_back(*term.feeder);
    if (names.size() > kMostTermsSpelled) continue;
    const std::string times = term.ways > 1 ? fmt::format("{} * ", term.ways) : "";
    const std::string_view kind = plain ? "ways" : backwards ? "to" : "from";
    const std::string name = term.feeder ? fmt::format("{}({})", kind, board.name(*term.feeder))
                             : backwards ? "end"
                                         : "start";
    const bool cut = names.size() == kMostTermsSpelled;
    names.push_back(cut ? "..." : times + name);
    values.push_back(cut ? "..." : times + spell_briefly(term.count, question.arithmetic));
  }
  sum.sides = {fmt::format("{}({})", traffic ? "visits" : "ways", board.name(cell))};
  if (!names.empty()) sum.sides.push_back(joined(names, " + "));
  if (terms.size() > 1 || (terms.size() == 1 && terms[0].ways > 1))
    sum.sides.push_back(joined(values, " + "));
  sum.sides.push_back(spell_total(total, question.arithmetic));
  if (terms.empty()) {
    sum.note = board.is_open(cell)    ? "No route counts for it."
               : board.on_board(cell) ? "It is closed."
                                      : "It is off the board.";
  } else if (!plain && !sum.feeders.empty()) {
    sum.note = traffic     ? "from(x) counts the visits that come straight from x."
               : backwards ? "to(x) counts the routes that go straight to x and meet every rule."
                           : "from(x) counts the routes that come straight from x and meet every rule.";
  }
  return sum;
}

void tell_table(Page& page, const Subject& subject, Context& context) {
  plan::briefly(context, [&](Context& brief) {
    const Question atlas = atlas_of(subject, brief);
    const Box& box = atlas.window;
    if (box.empty() || box.cols() > kMostTableColumns || box.rows() > kMostTableRows / box.depth()) return;
    const Answer answer = plan::solve_if_quick(atlas, brief);
    page.section("Table");
    bool walls = false;
    for_each_cell(box, [&](Cell cell) { walls |= atlas.board.on_board(cell) && !atlas.board.is_open(cell); });
    page.say(fmt::format("The {}{}{}:", contents_of(atlas.task),
                         atlas.statistic == Statistic::mean  ? ", as their mean"
                         : atlas.statistic == Statistic::sum ? ", as their sum"
                         : atlas.rules.in_force() != 0       ? ", under the rules"
                                                             : "",
                         walls ? " (# is closed)" : ""));
    for (int64_t z = box.lo.z; z <= box.hi.z; ++z) show_layer(page, atlas, answer.numbers, z);
  });
}

void tell_cell(Page& page, const Subject& subject, Context& context) {
  if (!subject.cell) return;
  page.section("Cell " + subject.board.name(*subject.cell));
  Sum sum;
  if (!plan::briefly(context, [&](Context& brief) { sum = sum_of(subject, brief); })) {
    return page.say("Its terms cannot be worked out in a moment. They are those of the recurrence above.");
  }
  page.equation(sum.sides);
  page.say(sum.note);
}

}  // namespace wc::explain
