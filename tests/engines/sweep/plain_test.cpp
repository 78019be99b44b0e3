#include "model/shapes.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

constexpr std::array kSweeps{"wavefront", "rows", "tiles", "residues", "cells"};

std::string forward_moves(Random& random, bool huge) {
  if (random.one_in(2)) {
    return random.pick({"right-down", "right-down", "0,-1 -1,0", "0,1 -1,0", "forward-knight",
                        "forward-knight 1,1", "delannoy", "forward-rook", "forward-queen", "1,1 -1,1",
                        "1,-1* 1,0* 1,1*", "1,2 1,-2 2,1 2,-1"});
  }
  const bool transposed = random.one_in(3);
  const Cell flip{random.pick({1, 1, -1}), random.pick({1, 1, -1})};
  std::vector<Cell> directions;
  std::string text;
  for (int64_t left = random.between(1, 5); left > 0; --left) {
    const int64_t down = random.pick({0, 1, 1, 2, 5});
    Cell step{flip.row * down, flip.col * random.between(down == 0 ? 1 : -3, random.one_in(8) ? 40 : 3)};
    if (transposed) std::swap(step.row, step.col);
    if (std::ranges::count(directions, direction_of(step)) != 0) continue;
    directions.push_back(direction_of(step));
    text += spell(Move{step, random.one_in(5), false,
                       random.pick<uint64_t>({1, 1, 1, 1, 2, 13, huge ? uint64_t{kFar} : 1})},
                  2) +
            " ";
  }
  return text;
}

Board sweep_board(Random& random) {
  const auto side = [&] { return random.one_in(3) ? random.between(60, 140) : random.between(1, 40); };
  const int64_t rows = side();
  if (!random.one_in(5)) return random_board(random, rows, side());
  std::vector<Span> spans;
  const int64_t width = random.pick({3, 20, 70});
  for (int64_t lo = 0; std::ssize(spans) < rows; lo = std::max<int64_t>(0, lo + random.between(-1, 2))) {
    spans.push_back({lo, lo + random.between(width / 2, width)});
  }
  return board_of_spans(spans);
}

Options sweep_options(Random& random, const Board& board) {
  Options options{.moves = forward_moves(random, board.box.rows() + board.box.cols() < 40)};
  if (!random.one_in(3)) random_ends(random, board, options);
  random_arithmetic(random, options);
  return options;
}

TEST(Sweeps, AgreeWithTheGeneralEngine) {
  Random random(1);
  std::map<std::string, int> nonzero;
  for (int trial = 0; trial < trials(160); ++trial) {
    const Board board = sweep_board(random);
    Options options = sweep_options(random, board);
    options.of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic});
    const Verb verb =
        random.pick({Verb::count, Verb::count, Verb::count, Verb::atlas, Verb::atlas, Verb::series});
    if (verb == Verb::series) {
      options.start = options.end = {};
      options.along = Cell{1, 1};
      options.terms = std::min(board.box.rows(), board.box.cols());
    }
    const Question question = make_question(verb, board, options);
    const Answer expected = answer_of(question, "general");
    for (const char* method : kSweeps) {
      if (!applies(method, question)) continue;
      ASSERT_TRUE(engine_gives(method, question, expected));
      nonzero[method] += verb != Verb::count || expected.count.approx().mantissa != 0 ? 1 : 0;
    }
  }
  for (const char* method : {"wavefront", "rows", "cells"}) EXPECT_GT(nonzero[method], 0) << method;
}

// Wide and tall enough for the tallest bands, several of them, and long numbers.
TEST(Sweeps, AgreeWithEachOtherOnLargerBoards) {
  Random random(2);
  int compared = 0;
  for (int trial = 0; trial < trials(10); ++trial) {
    const Board board = random_board(random, random.between(260, 600), random.between(300, 500));
    Options options{.moves = random.pick({"right-down", "right-down", "delannoy", "forward-knight 1,1"})};
    options.end = {waycount::Cells::last_row};
    if (trial % 2 == 0) options.mod = random_modulus(random);
    const Question question = make_question(Verb::count, board, options);
    const Answer expected = answer_of(question, "cells");
    for (const char* method : {"wavefront", "rows", "tiles"}) {
      if (!applies(method, question)) continue;
      ++compared;
      ASSERT_TRUE(engine_gives(method, question, expected));
    }
  }
  EXPECT_GE(compared, trials(10));
}

// Ends that are far apart and joined by a route, which random ends seldom are.
TEST(Sweeps, CountBetweenJoinedEnds) {
  Random random(5);
  std::map<std::string, int> nonzero;
  for (int trial = 0; trial < trials(150); ++trial) {
    const Board board = random.one_in(4) ? sweep_board(random) : random_board(random, 90, 110);
    Options options{.moves = random.one_in(3) ? random.pick({"0,1 1,0", "0,-1 1,0", "0,1 -1,0", "0,-1 -1,0",
                                                             "delannoy", "0,-1 1,0 1,-1"})
                                              : forward_moves(random, false)};
    const Moves moves = parse_moves(options.moves);
    Route longest;
    for (int attempt = 0; attempt < 40; ++attempt) {
      Route route;
      for (Cell at = random.cell_in(board.box); board.on_board(at);
           at = at + moves[random.between(0, std::ssize(moves) - 1)].step) {
        route.push_back(at);
      }
      if (route.size() > longest.size()) longest = route;
    }
    if (longest.empty()) continue;
    options.start = {longest.front()};
    options.end = {longest.back()};
    if (random.one_in(4)) options.start.emplace_back(longest[longest.size() / 3]);
    if (random.one_in(4)) options.end.emplace_back(longest[longest.size() / 2]);
    if (random.one_in(2)) options.mod = random_modulus(random);
    const Question question = make_question(Verb::count, board, options);
    const Answer expected = answer_of(question, "general");
    for (const char* method : kSweeps) {
      if (!applies(method, question)) continue;
      nonzero[method] += expected.count.integer() != 0 ? 1 : 0;
      ASSERT_TRUE(engine_gives(method, question, expected));
    }
  }
  for (const char* method : kSweeps) EXPECT_GT(nonzero[method], 0) << method;
}

TEST(Sweeps, TakeMovesThatGoBothWaysOnASlidBoard) {
  Random random(6);
  for (int trial = 0; trial < trials(60); ++trial) {
    const Board board = random.one_in(4) ? sweep_board(random)
                                         : random_board(random, random.between(1, 30), random.between(1, 70));
    Options options{
        .moves = random.pick({"1,2 2,1 -1,2 2,-1", "-2,1 -2,-1 1,-2 -1,-2", "0,1 1,-1 -1,2*",
                              "1,1:2 -1,-2 3,-1", "1,-1 -2,3 1,0", "-1,-1* 3,2"}),
        .of = random.pick({waycount::Of::arrivals, waycount::Of::departures, waycount::Of::traffic})};
    random_ends(random, board, options);
    random_arithmetic(random, options);
    const Question question = make_question(random.pick({Verb::count, Verb::atlas}), board, options);
    ASSERT_TRUE(engine_gives("shear", question, answer_of(question, "general")));
  }
}

TEST(Sweeps, TilesGiveTheBinomialWhereLimbsGrowFastest) {
  Integer binomial;
  mpz_bin_uiui(binomial.get_mpz_t(), 1300, 600);
  EXPECT_TRUE(engine_gives("tiles", make_question(Verb::count, Board::open(601, 701), {}),
                           {.count = Count(binomial)}));
}

TEST(Sweeps, TilesGiveTheDelannoyNumberWhereLimbsGrowFastest) {
  Integer sum;
  for (unsigned long diagonals = 0; diagonals <= 500; ++diagonals) {
    Integer places;
    Integer orders;
    mpz_bin_uiui(places.get_mpz_t(), 1100 - diagonals, diagonals);
    mpz_bin_uiui(orders.get_mpz_t(), 1100 - 2 * diagonals, 500 - diagonals);
    sum += places * orders;
  }
  const Question question = make_question(Verb::count, Board::open(501, 601), {.moves = "delannoy"});
  EXPECT_TRUE(engine_gives("tiles", question, {.count = Count(sum)}));
}

class StreamOfBoard : public RowStream {
 public:
  StreamOfBoard(Board board, bool states_height) : board_(std::move(board)), states_height_(states_height) {}
  [[nodiscard]] int64_t cols() const override { return board_.box.cols(); }
  [[nodiscard]] std::optional<int64_t> rows() const override {
    return states_height_ ? std::optional(board_.box.rows()) : std::nullopt;
  }
  [[nodiscard]] double share_read() const override { return 0; }
  int64_t read(BitGrid& band, int64_t first, int64_t count, Marks& marks) override {
    count = std::min(count, board_.box.rows() - next_);
    for (int64_t i = 0; i < count; ++i, ++next_) {
      board_.open_bits(next_, board_.box.span(1), band.row(first + i));
      const auto in_row = [&](Cell cell) { return cell.row == next_; };
      std::ranges::copy_if(board_.marks.starts, std::back_inserter(marks.starts), in_row);
      std::ranges::copy_if(board_.marks.ends, std::back_inserter(marks.ends), in_row);
    }
    return count;
  }

 private:
  Board board_;
  bool states_height_;
  int64_t next_ = 0;
};

Board with_marks(Random& random, const Board& plain) {
  Board board = Board::from_drawing(*plain.bits(plain.box));
  for (auto* marks : {&board.marks.starts, &board.marks.ends}) {
    while (random.one_in(2)) marks->push_back(random.cell_in(board.box));
    std::ranges::sort(*marks);
    marks->erase(std::unique(marks->begin(), marks->end()), marks->end());
  }
  return board;
}

TEST(Sweeps, CountAStreamAsTheLoadedBoard) {
  Random random(3);
  int streamed = 0;
  for (int trial = 0; trial < trials(200); ++trial) {
    Board board = with_marks(
        random, random_board(random, random.pick({1, 5, 31, 32, 33, 64, 100}), random.between(1, 70)));
    const bool states_height = board.marks.starts.empty() && board.marks.ends.empty() && random.one_in(2);
    const Options options = sweep_options(random, board);
    const Verb verb = states_height && random.one_in(2) ? Verb::atlas : Verb::count;
    const Answer expected = answer_of(make_question(verb, board, options), "general");
    for (const char* method : kSweeps) {
      Context context({.threads = random.pick({1, 3}), .eager = true});
      const Question question = make_question(
          verb, Board::from_stream(std::make_shared<StreamOfBoard>(board, states_height)), options);
      if (!plan::can_stream(question, context, method)) continue;
      ++streamed;
      ASSERT_TRUE(same_answer(expected, plan::solve(question, context, method)))
          << method << describe(make_question(verb, board, options));
    }
  }
  EXPECT_GT(streamed, trials(100));
}

TEST(Sweeps, RefuseAnEndBelowAStreamsLastRow) {
  const Board board = Board::from_stream(std::make_shared<StreamOfBoard>(Board::open(70, 3), false));
  const std::string message = error_of(Error::Kind::input, [&] { count_of(board, {.end = {Cell{70, 0}}}); });
  EXPECT_NE(message.find("--to 70,0 is outside"), std::string::npos) << message;
}

TEST(Sweeps, HandAnAtlasToTheSinkInOrder) {
  Random random(4);
  int compared = 0;
  for (int trial = 0; trial < trials(40); ++trial) {
    const Board board = sweep_board(random);
    Options options{.moves = random.pick({"right-down", "forward-knight", "forward-queen"})};
    random_arithmetic(random, options);
    Question question = make_question(Verb::atlas, board, options);
    const Answer expected = answer_of(question, "general");
    size_t received = 0;
    question.sink = [&](const Numbers& rows) {
      for (size_t i = 0; i < rows.size(); ++i, ++received) {
        ASSERT_TRUE(same_answer({.count = expected.numbers.at(received)}, {.count = rows.at(i)}));
      }
    };
    for (const char* method : kSweeps) {
      // Residues are joined only when all are known.
      if (!applies(method, question) || method == std::string_view("residues")) continue;
      ++compared;
      received = 0;
      Context context({.threads = 3, .eager = true});
      EXPECT_EQ(plan::solve(question, context, method).numbers.size(), 0) << method;
      EXPECT_EQ(received, expected.numbers.size()) << method;
    }
  }
  EXPECT_GT(compared, trials(40));
}

}  // namespace
}  // namespace wc::test
