// The ways round walking every route, each against a method that takes none of them.
#include "plan/planner.hpp"
#include "support/any_board.hpp"
#include "support/strips.hpp"

namespace wc::test {
namespace {

TEST(Backtracking, AgreesWithTheSearch) {
  Random random(23);
  int tried = 0;
  for (int trial = 0; trial < trials(200); ++trial) {
    Options options{.simple = true};
    Board board = any_kind_of_board(random, 6, options);
    if (board.axes == 2)
      options.moves = random.pick({"four", "four", "hex", "king", "knight", "rook", "octile"});
    random_ends(random, board, options);
    if (board.axes == 2 && random.one_in(2)) {
      // Symmetric about the start, but perhaps for one cell.
      board = Board::open(7, 7);
      options.start = {Cell{3, 3}};
      options.end = {
          random.pick<waycount::End>({waycount::Cells::any, waycount::Cells::last_row, Cell{5, 5}})};
      if (random.one_in(2)) board.closed = {random.cell_in(board.box)};
    }
    const Verb verb = random.pick({Verb::count, Verb::series});
    (verb == Verb::series || random.one_in(2) ? options.steps : options.max_steps) =
        random.between(3, options.moves == "four" ? 8 : 4);
    random_arithmetic(random, options);
    const Question question = make_question(verb, board, options);
    if (!applies("backtracking", question)) continue;
    ++tried;
    ASSERT_TRUE(engine_gives("backtracking", question, answer_of(question, "search")));
  }
  EXPECT_GT(tried, trials(200) / 4);
}

TEST(StripFrontier, AgreesWithTheHashedOne) {
  Random random(24);
  int nonzero = 0;
  for (int trial = 0; trial < trials(150); ++trial) {
    Options options{.moves = random.pick({"four", "four", "king", "hex", "knight", "octile",
                                          "0,1 1,0:2 -1,0 0,-1", "0,1 1,0 -1,-1 0,-1"})};
    const Board board = random_strip(random, random.between(1, 3), random.between(4, 45), options);
    options.cycles = random.one_in(3);
    options.simple = true;
    options.hamiltonian = random.one_in(4);
    if (options.cycles) options.start = options.end = {}, options.stop_at_end = false;
    const Question question = make_question(Verb::count, board, options);
    Context context({.threads = 1, .eager = true});
    if (board.wraps() && !options.cycles && question.moves.has_twins) continue;
    const Answer expected = answer_of(question, "hashed-frontier");
    nonzero += int{expected.count.integer() != 0};
    ASSERT_TRUE(same_answer(expected, plan::solve(question, context, "strip-frontier")))
        << describe(question);
  }
  EXPECT_GT(nonzero, trials(150) / 4);
}

// Walls leave only the lines of a grid open, so its crossings are joined by corridors.
Board corridors(Random& random) {
  const int64_t pitch = random.between(2, 7);
  Board board = Board::open(pitch * random.between(1, 2) + 1, pitch * random.between(1, 3) + 1);
  for_each_cell(board.box, [&](Cell cell) {
    if (cell.row % pitch != 0 && cell.col % pitch != 0) board.closed.push_back(cell);
  });
  return board;
}

TEST(Corridors, CountAsTheyDoAtFullLength) {
  Random random(25);
  for (int trial = 0; trial < trials(100); ++trial) {
    const Board board = corridors(random);
    Options options{.moves = "four", .simple = true, .cycles = random.one_in(3)};
    if (!options.cycles) random_ends(random, board, options);
    while (random.one_in(3)) options.via.push_back({0, random.between(0, board.box.hi.col)});
    const Verb verb = random.pick({Verb::count, Verb::series});
    if (verb == Verb::series || random.one_in(2))
      (verb == Verb::series || random.one_in(2) ? options.steps : options.max_steps) = random.between(4, 60);
    const Question question = make_question(verb, board, options);
    ASSERT_TRUE(engine_gives("hashed-frontier", question,
                             answer_of(question, options.cycles ? "backtracking" : "search")));
  }
}

TEST(OneLength, AgreesWithTheSearch) {
  Random random(26);
  for (int trial = 0; trial < trials(60); ++trial) {
    const Board board = random_board(random, random.between(1, 4), random.between(2, 4));
    Options options{
        .moves = random.pick({"four", "hex"}), .simple = true, .move_cost = random.pick({"1", "3", "-2"})};
    (random.one_in(2) ? options.cheapest : options.richest) = true;
    if (random.one_in(3)) options.max_steps = random.between(0, 8);
    if (random.one_in(3)) options.sum = random.pick({"t", "sum(turn)"});
    random_ends(random, board, options);
    random_arithmetic(random, options);
    const Question question = make_question(Verb::count, board, options);
    ASSERT_TRUE(engine_gives("one-length", question, answer_of(question, "search")));
  }
}

TEST(Series, EachTermGoesOnFromTheOneBefore) {
  Random random(27);
  for (int trial = 0; trial < trials(12); ++trial) {
    Options options{.moves = random.pick({"four", "king", "knight"}),
                    .simple = true,
                    .hamiltonian = random.one_in(3),
                    .cycles = random.one_in(2)};
    if (random.one_in(2)) options.mod = random_modulus(random);
    const auto carried = std::make_shared<std::any>();
    const Cell closed{random.between(0, 2), random.between(0, 12)};
    for (int64_t n = 1; n < 24; ++n) {
      Board board = Board::open(3, n);
      if (n > 15) board.closed = {closed};
      const Question question = make_question(Verb::count, board, options);
      Context context({.threads = 1, .carried = carried});
      ASSERT_TRUE(same_answer(answer_of(question, "hashed-frontier"),
                              plan::solve(question, context, "hashed-frontier")))
          << describe(question);
    }
  }
}

}  // namespace
}  // namespace wc::test
