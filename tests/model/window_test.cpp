#include "model/region.hpp"
#include "model/shapes.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

Board lattice(std::string_view where = {}, int axes = 2) {
  Board board = unbounded_board(axes);
  if (!where.empty()) board.region = parse_region(where, axes);
  return board;
}

Options random_lattice_options(Random& random, Verb verb, const Box& near) {
  const bool solid = near.depth() > 1;
  Options options;
  options.moves =
      solid ? random.pick({"1,0,0 0,1,0 0,0,1", "1,0,0 -1,1,0 0,-1,1 0,0,-1"}) : random_moves(random);
  while (random.one_in(2)) options.start.emplace_back(random.cell_in(near));
  while (!random.one_in(3)) options.end.emplace_back(random.cell_in(near));
  options.stop_at_end = random.one_in(6);
  options.shortest = random.one_in(5);
  if (random.one_in(10)) options.via = {random.cell_in(near)};
  if (random.one_in(2)) (random.one_in(2) ? options.steps : options.max_steps) = random.between(0, 4);
  options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic});
  if (verb == Verb::series && !options.steps) {
    options.start.resize(std::min<size_t>(options.start.size(), 1));
    if (!options.stop_at_end) options.end.clear();
    options.along = Cell{random.between(-1, 1), 1};
    options.terms = 3;
  }
  random_arithmetic(random, options);
  return options;
}

// The same question with all its cells, on a box that reaches well past the window.
Question widened(Verb verb, const Question& question, Board board, Options options, const Box& near) {
  const Cell margin{4, 4, board.axes == 3 ? 2 : 0};
  const Box core = Ends{.cells = {near.lo, near.hi, question.window.lo, question.window.hi}}.bounds({});
  board.unbounded = false;
  board.box = {core.lo - margin, core.hi + margin};
  if (options.end.empty() && (!options.along || options.stop_at_end)) options.end = {waycount::Cells::any};
  return make_question(verb, board, options);
}

TEST(Window, AWiderOneChangesNoAnswer) {
  Random random(5);
  int compared = 0;
  for (int trial = 0; trial < trials(500); ++trial) {
    const int axes = random.one_in(8) ? 3 : 2;
    const Box near{{-2, -2, 2 - axes}, {3, 3, axes - 2}};
    const char* where =
        random.pick({"", "", "r >= 0 and c >= 0", "r >= 0 or c >= 0", "-1 <= r <= 2", "2*c <= 3*r + 1",
                     "-4 < r + c < 5 and -3 < r - c < 4 and (r != 1 or c != 1)"});
    Board board = lattice(where, axes);
    while (random.one_in(2)) board.closed.push_back(random.cell_in(near));
    const Verb verb = random.pick({Verb::count, Verb::atlas, Verb::series});
    const Options options = random_lattice_options(random, verb, near);
    // A search that finds no route takes long to give up.
    if (options.shortest && options.moves != "knight" && options.moves != "four" &&
        options.moves != "octile" && !options.steps)
      continue;
    Question question;
    try {
      question = make_question(verb, board, options);
    } catch (const Error& error) {
      ASSERT_NE(std::string(error.what()).find("no finite bound"), std::string::npos) << error.what();
      continue;
    }
    if (question.window.volume() > 1000) continue;
    ++compared;
    const Question wide = widened(verb, question, board, options, near);
    SCOPED_TRACE(where + (": " + describe(wide)));
    const Answer expected = answer_of(wide, "general");
    const Answer got = answer_of(question);
    if (verb != Verb::atlas) {
      ASSERT_TRUE(same_answer(expected, got));
      continue;
    }
    // Only an atlas that stops at the ends, for want of another bound, leaves out cells that have routes.
    const bool is_whole =
        question.task == Task::traffic || (options.steps && !question.moves.has_rays() &&
                                           (question.task == Task::arrivals || !options.end.empty()));
    for_each_cell(wide.window, [&](Cell cell) {
      const Count count = expected.numbers.at(wide.window.index(cell));
      if (question.window.contains(cell)) {
        EXPECT_TRUE(same_answer({.count = count}, {.count = got.numbers.at(question.window.index(cell))}))
            << spell(cell, axes);
      } else if (is_whole) {
        EXPECT_EQ(count.approx().mantissa, 0);
      }
    });
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(compared, trials(500) / 4);
}

TEST(Window, HoldsOnlyWhatCanMatter) {
  const Options gessel{.moves = "1,0 -1,0 1,1 -1,-1", .end = {Cell{}}, .steps = 2000};
  EXPECT_EQ(make_question(Verb::series, lattice("r >= 0 and c >= 0"), gessel).window,
            (Box{{}, {1000, 1000}}));
  EXPECT_EQ(make_question(Verb::atlas, lattice(), {.moves = "four", .steps = 3}).window,
            (Box{{-3, -3}, {3, 3}}));
  EXPECT_EQ(make_question(Verb::atlas, lattice(), {.end = {Cell{4, 5}}}).window, (Box{{}, {4, 5}}));
  EXPECT_TRUE(make_question(Verb::count, lattice(), {.moves = "king", .end = {Cell{kFar, 0}}, .steps = 9})
                  .window.empty());
}

TEST(Window, AVastBoxCostsByItsRegion) {
  Board board = Board::open(kFar, kFar);
  board.region = parse_region("r + c <= 10", 2);
  EXPECT_EQ(count_of(board, {.end = {waycount::Cells::any}}), "2047");
  EXPECT_EQ(count_of(board, {}), "0");
}

TEST(Window, ShortestRoutesNeedNoOtherBound) {
  EXPECT_EQ(count_of(lattice(), {.moves = "four", .end = {Cell{-5, 5}}, .shortest = true}), "252");
  EXPECT_EQ(count_of(lattice("c != 1 or r > 6"), {.moves = "four", .end = {Cell{0, 2}}, .shortest = true}),
            "1");
}

TEST(Window, SaysWhenThereIsNoBound) {
  const auto refusal = [](Error::Kind kind, const Options& options) {
    return error_of(kind, [&] { make_question(Verb::count, lattice(), options); });
  };
  for (const Options& options :
       {Options{}, Options{.moves = "four", .end = {Cell{1, 1}}}, Options{.moves = "rook", .steps = 2},
        Options{.moves = "four", .steps = 3, .hamiltonian = true},
        Options{.start = {waycount::Cells::any}, .steps = 1}}) {
    EXPECT_NE(refusal(Error::Kind::input, options).find("no finite bound"), std::string::npos);
  }
  EXPECT_NE(refusal(Error::Kind::input, {.end = {waycount::Cells::last_row}}).find("no last row"),
            std::string::npos);
  EXPECT_NE(refusal(Error::Kind::limit, {.moves = "knight", .steps = kFar}).find("10^18"), std::string::npos);
}

}  // namespace
}  // namespace wc::test
