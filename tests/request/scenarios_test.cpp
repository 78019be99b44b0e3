#include "request/respond.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

struct Printed {
  std::string out;
  std::vector<std::string> warnings;
};

Board small_map() { return board_of({"....#.", ".#..#.", "....#."}); }

Printed run_scenarios(const std::string& file, const Options& options = {.moves = "octile", .shortest = true},
                      io::Format format = io::Format::text, const Board& board = small_map()) {
  request::Request request;
  request.board.ready_drawing = board;
  request.options = options;
  request.format = format;
  request.scenarios = {"a.scen", file};
  Printed printed;
  Context context({.threads = 3,
                   .warn = [&](std::string_view line) { printed.warnings.emplace_back(line); },
                   .eager = true});
  io::Output output;
  request::respond(request, output, context);
  printed.out = output.text();
  return printed;
}

std::string refusal_of(const std::string& file) {
  return error_of(Error::Kind::input, [&] { run_scenarios(file); });
}

constexpr const char* kThreeScenarios =
    "version 1.0\r\n0\tmy map.map\t6\t3\t0\t0\t2\t2\t4\r\n\r\n0 m 6 3  2 0 3 2 2.41\r\n0 m 6 3 0 0 5 0 0";

TEST(Scenarios, PrintOneCountEachWithXAsTheColumn) {
  const Printed printed = run_scenarios(kThreeScenarios);
  EXPECT_EQ(printed.out, "2\n2\n0\n");
  EXPECT_TRUE(printed.warnings.empty());
  EXPECT_EQ(run_scenarios("version 1\n").out, "");
}

TEST(Scenarios, ComeInOtherFormats) {
  const Options options{.moves = "octile", .shortest = true};
  EXPECT_EQ(run_scenarios(kThreeScenarios, options, io::Format::list).out, "[2,2,0]\n");
  EXPECT_EQ(run_scenarios("version 1\n", options, io::Format::list).out, "[]\n");
  EXPECT_TRUE(run_scenarios(kThreeScenarios, options, io::Format::json)
                  .out.starts_with(R"({"count":"2","method":"shortest","steps":4,"length":4})"
                                   "\n{"));
}

TEST(Scenarios, WarnWhereALengthDisagrees) {
  const std::vector<std::string> expected{
      "a.scen, line 2: the file gives the length 2.415, but the shortest is 3.41421356",
      "a.scen, line 4: the file gives the length 5, but there is no route"};
  EXPECT_EQ(run_scenarios("version 1\n0 m 6 3 0 0 3 1 2.415\n0 m 6 3 0 0 3 1 3.41421\n0 m 6 3 0 0 5 0 5\n")
                .warnings,
            expected);
  EXPECT_EQ(run_scenarios(kThreeScenarios, {.moves = "king", .shortest = true}).warnings.size(), 1);
  EXPECT_EQ(run_scenarios("0 m 9 9 0 0 1 0 1\n").warnings,
            std::vector<std::string>{
                "a.scen, line 1: the scenario is for a map 9 wide and 9 high, but this one is 6 by 3"});
}

TEST(Scenarios, NameTheLineOfAnError) {
  for (const char* line :
       {"0 m 6 3 6 0 0 0 1", "0 m 6 3 0 0 0 3 1", "0 m 6 3 -1 0 0 0 1", "0 m 6 3 0 0 1 1",
        "0 m 6 3 0 0 x 1 1", "0 m 6 3 0 0 1 1 nan", "0 m 6 3 99999999999999999999 0 1 1 1"}) {
    EXPECT_TRUE(
        refusal_of(fmt::format("version 1\n0 m 6 3 0 0 1 0 1\n{}\n", line)).starts_with("a.scen, line 3: "))
        << line;
  }
  EXPECT_TRUE(refusal_of("version 2\n").starts_with("a.scen, line 1: "));
  EXPECT_TRUE(refusal_of("\n").starts_with("a.scen is empty"));
  EXPECT_EQ(error_of(Error::Kind::input, [] { run_scenarios(kThreeScenarios, {.start = {Cell{}}}); }),
            "--scenarios gives the ends; drop --from and --to");
}

TEST(Scenarios, AgreeWithQuestionsAskedOneByOne) {
  Random random(1);
  for (int trial = 0; trial < trials(60); ++trial) {
    const Board board = random_board(random, random.between(1, 12), random.between(1, 12));
    Options options{.moves = random_moves(random), .shortest = !random.one_in(3)};
    if (random.one_in(4)) options.max_steps = 6;
    random_arithmetic(random, options);
    std::string file;
    std::string expected;
    for (int query = 0; query < 12; ++query) {
      const Cell start = random.cell_in(board.box);
      const Cell end = random.cell_in(board.box);
      file += fmt::format("0 m 1 1 {} {} {} {} 1\n", start.col, start.row, end.col, end.row);
      Options one = options;
      one.start = {start};
      one.end = {end};
      one.method = "general";
      expected += count_of(board, one) + "\n";
    }
    ASSERT_EQ(run_scenarios(file, options, io::Format::text, board).out, expected) << options.moves;
  }
}

}  // namespace
}  // namespace wc::test
