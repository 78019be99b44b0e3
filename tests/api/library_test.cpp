#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <thread>

#include "waycount/waycount.hpp"

namespace waycount {
namespace {

template <class Action>
void expect_error(Error::Kind kind, const std::string& words, Action action) {
  try {
    static_cast<void>(action());
    ADD_FAILURE() << "nothing was thrown for: " << words;
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), kind) << error.what();
    EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
  }
}

TEST(Library, EveryWayToMakeABoardGivesTheSameCount) {
  const std::array<uint8_t, 12> cells{0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0};
  const std::string path = testing::TempDir() + "library_board.txt";
  std::ofstream(path) << "..#.\n....\n.#..\n";
  for (const Board& board : {Board::from_cells(3, 4, cells), Board::from_text("..#.\n....\n.#.."),
                             Board::from_file(path), Board::open(3, 4).with_closed({{0, 2}, {2, 1}})}) {
    EXPECT_EQ(count(board).integer(), 4);
    EXPECT_EQ(board.rows() * board.cols(), 12);
  }
}

TEST(Library, CountsOnDescribedBoards) {
  const std::array<std::pair<int64_t, int64_t>, 4> stairs{{{0, 0}, {0, 1}, {0, 2}, {0, 3}}};
  EXPECT_EQ(count(Board::from_spans(stairs)).integer(), 5);
  EXPECT_EQ(count(Board::open(4, 4).where("c <= r")).integer(), 5);
  EXPECT_EQ(count(Board::open(3, 3, 3), {.moves = "1,0,0 0,1,0 0,0,1"}).integer(), 90);
  EXPECT_EQ(count(Board::unbounded(), {.moves = "four", .end = {Cell{0, 0}}, .steps = 4}).integer(), 36);
}

TEST(Library, SolveGivesTheLengthTheCostAndTheCycle) {
  const Result shortest = solve(Board::open(2, 3), {.moves = "octile", .shortest = true});
  EXPECT_EQ(shortest.count.integer(), 2);
  EXPECT_EQ(shortest.steps, 2);
  EXPECT_NEAR(shortest.length.value(), 2.41421356, 1e-8);
  const Result cheapest = solve(Board::open(2, 2).with_costs({1, 5, 2, 1}), {.cheapest = true});
  EXPECT_EQ(cheapest.cost, 4);
  const Result cycling = solve(Board::open(1, 2), {.moves = "four"});
  EXPECT_TRUE(cycling.count.is_infinite());
  EXPECT_EQ(cycling.cycle.size(), 3);
}

TEST(Library, AnAtlasIsIndexedByCell) {
  EXPECT_EQ(atlas(Board::open(3, 4)).at({2, 3}).integer(), 10);
  EXPECT_EQ(atlas(Board::open(3, 4), {.mod = 7}).residue({2, 3}), 3);
  EXPECT_EQ(atlas(Board::open(3, 4), {.mod = Integer(1) << 64}).residue({2, 3}), 10);
  const Atlas plane = atlas(Board::unbounded(), {.moves = "four", .steps = 2});
  EXPECT_EQ(plane.first(), (Cell{-2, -2}));
  EXPECT_EQ(plane.last(), (Cell{2, 2}));
  EXPECT_EQ(plane.at({-1, 1}).integer(), 2);
  expect_error(Error::Kind::input, "outside", [&] { return plane.at({3, 0}); });
  expect_error(Error::Kind::input, "without mod", [&] { return plane.residue({0, 0}); });
}

TEST(Library, GivesSeriesAndRoutes) {
  EXPECT_EQ(series(Board::open(5, 5), {.along = Cell{1, 1}, .terms = 5}).back().integer(), 70);
  std::vector<Route> seen;
  routes(Board::open(2, 3), {}, [&](const Route& route) {
    seen.push_back(route);
    return seen.size() < 2;
  });
  EXPECT_EQ(seen, (std::vector<Route>{{{0, 0}, {0, 1}, {0, 2}, {1, 2}}, {{0, 0}, {0, 1}, {1, 1}, {1, 2}}}));
}

TEST(Library, RefusesBadInput) {
  constexpr auto kInput = Error::Kind::input;
  expect_error(kInput, "out of range", [] { return Board::open(-1, 3); });
  expect_error(kInput, "one for each cell", [] { return Board::from_cells(2, 2, {}); });
  expect_error(kInput, "one for each cell", [] { return Board::open(2, 2).with_costs({1}); });
  expect_error(kInput, "outside", [] { return count(Board::open(2, 2).with_closed({{2, 0}})); });
  expect_error(kInput, "outside", [] { return count(Board::open(2, 2), {.end = {Cell{INT64_MAX, 0}}}); });
  expect_error(kInput, "infinite", [] { return count(Board::open(2, 2), {.moves = "king"}).integer(); });
}

TEST(Library, StopsAtACapOrWhenCancelled) {
  const Board board = Board::open(1'000'000, 1'000'000);
  Options options{.moves = "delannoy 1,2", .mod = 7, .timeout = 0.01};
  expect_error(Error::Kind::limit, "timeout", [&] { return count(board, options); });
  options.timeout.reset();
  options.progress = [](double /*done*/) { return false; };
  expect_error(Error::Kind::interrupted, "", [&] { return count(board, options); });
  expect_error(Error::Kind::limit, "memory", [&] { return atlas(board, options); });
}

TEST(Library, ThreadsShareABoard) {
  const Board board = Board::open(40, 40).with_closed({{5, 5}});
  std::array<Integer, 3> counts;
  {
    std::vector<std::jthread> threads;
    threads.reserve(counts.size());
    for (Integer& own : counts) threads.emplace_back([&] { own = count(board).integer(); });
  }
  for (const Integer& own : counts) EXPECT_EQ(own, count(board, {.method = "general"}).integer());
}

TEST(Library, GuessesAndExtendsASeries) {
  const auto strip = [](int64_t n) { return waycount::Board::open(4, n); };
  std::vector<waycount::Rational> terms;
  for (const waycount::Count& term :
       waycount::series(1, 20, strip, {.moves = "four", .hamiltonian = true, .cycles = true}))
    terms.push_back(term.fraction());
  const waycount::Recurrence found = waycount::guess(terms, 1).value_or(waycount::Recurrence{});
  EXPECT_EQ(found.to_string(), "a(n) = 2*a(n-1) + 2*a(n-2) - 2*a(n-3) + a(n-4)");
  EXPECT_EQ(waycount::extend(found, {terms.begin(), terms.begin() + 4}, 1, 20), terms);
}

}  // namespace
}  // namespace waycount
