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
  std::vector<std::vector<std::string>> rows{{board.axes == 3 ? fmt::format("z={}", z + board.first_index) : ""}};
  for (int64_t col = box.lo.col; col <= box.hi.col; ++col) rows[0].push_back(fmt::format("c={}", col + board.first_index));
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

// A count that ends at the cell needs only the states on the way there, however large the board.
Question question_about(const Subject& subject, Cell cell) {
  const Task task = subject.question.task;
  if (task == Task::departures || task == Task::traffic || subject.options.stop_at_end) return atlas_of(subject);
  Options options = subject.options;
  options.end = {cell};
  return make_question(Verb::count, subject.board, options);
}

void tell_sum(Page& page, const Question& question, Cell cell, const plan::CellSum& sum, Explanation& explanation) {
  const Board& board = question.board;
  const bool traffic = question.task == Task::traffic;
  const bool backwards = question.task == Task::departures;
  // Only then is a term the table's own number for the other cell.
  const bool plain = !traffic && question.rules.only(kStopAtEnd | kShortest | kCheapest | kRichest);
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (const plan::CellSum::Term& term : sum.terms) {
    if (term.feeder) explanation.feeders.push_back(*term.feeder);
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
  std::vector<std::string> sides{fmt::format("{}({})", traffic ? "visits" : "ways", board.name(cell))};
  if (!names.empty()) sides.push_back(io::joined(names, " + "));
  if (values.size() > 1 || (values.size() == 1 && sum.terms[0].ways > 1)) sides.push_back(io::joined(values, " + "));
  sides.push_back(spell_briefly(sum.total, question.arithmetic));
  if (question.arithmetic.is_modular()) sides.back() += " mod " + question.arithmetic.modulus.integer().get_str();
  explanation.sum = io::joined(sides, " = ");
  if (explanation.sum.size() <= 76) {
    page.show(explanation.sum);
  } else {
    page.show(sides[0]);
    for (size_t i = 1; i < sides.size(); ++i) page.show("  = " + sides[i]);
  }
  if (names.empty()) return page.say(board.is_open(cell) ? "No route counts for it." : "It is closed.");
  if (plain || explanation.feeders.empty()) return;
  page.say(traffic     ? "from(x) counts the visits that come straight from x."
           : backwards ? "to(x) counts the routes that go straight to x and meet every rule."
                       : "from(x) counts the routes that come straight from x and meet every rule.");
}

}  // namespace

Question atlas_of(const Subject& subject) {
  if (subject.verb == Verb::atlas) return subject.question;
  return make_question(Verb::atlas, subject.board, subject.options);
}

void tell_table(Page& page, const Subject& subject, Context& context) {
  plan::briefly(context, [&](Context& brief) {
    const Question atlas = atlas_of(subject);
    const Box& box = atlas.window;
    if (box.empty() || box.cols() > kMostTableColumns || box.rows() > kMostTableRows / box.depth()) return;
    const Answer answer = plan::solve_if_quick(atlas, brief);
    page.section("Table");
    bool walls = false;
    for_each_cell(box, [&](Cell cell) { walls |= atlas.board.on_board(cell) && !atlas.board.is_open(cell); });
    page.say(fmt::format("The {}{}{}:", contents_of(atlas.task), atlas.rules.in_force() != 0 ? ", under the rules" : "",
                         walls ? " (# is closed)" : ""));
    for (int64_t z = box.lo.z; z <= box.hi.z; ++z) show_layer(page, atlas, answer.numbers, z);
  });
}

void tell_cell(Page& page, const Subject& subject, Explanation& explanation, Context& context) {
  if (!subject.cell) return;
  const Cell cell = *subject.cell;
  page.section("Cell " + subject.board.name(cell));
  const bool told = plan::briefly(context, [&](Context& brief) {
    const Question question = question_about(subject, cell);
    tell_sum(page, question, cell, plan::sum_at(question, cell, brief), explanation);
  });
  if (!told) page.say("Its terms cannot be worked out in a moment. They are those of the recurrence above.");
}

}  // namespace wc::explain
