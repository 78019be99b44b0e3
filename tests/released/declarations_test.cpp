// What a program written against version 0.1.0 may rely on. Add to this file, but change nothing in it.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <concepts>
#include <fstream>
#include <sstream>

#include "waycount/align.hpp"
#include "waycount/board.hpp"
#include "waycount/options.hpp"
#include "waycount/values.hpp"
#include "waycount/waycount.hpp"

namespace waycount {
namespace {

using std::int64_t;
using std::optional;
using std::same_as;

template <class Wanted, class... Given>
constexpr bool kAllAre = (same_as<Wanted, Given> && ...);

static_assert(same_as<Integer, mpz_class>);
static_assert(same_as<Route, std::vector<Cell>>);
static_assert(std::totally_ordered<Cell> && std::equality_comparable<Alignment>);
static_assert(std::derived_from<Error, std::runtime_error>);
static_assert(std::copyable<Board> && std::copyable<Atlas> && std::semiregular<Count>);
static_assert(std::convertible_to<Cell, End> && std::convertible_to<Cells, End>);
static_assert(kAllAre<int64_t, decltype(Cell::row), decltype(Cell::col), decltype(Cell::z),
                      decltype(Approx::exponent)>);
static_assert(
    kAllAre<optional<int64_t>, decltype(Options::steps), decltype(Options::max_steps),
            decltype(Options::budget), decltype(Options::total), decltype(Options::total_mod),
            decltype(Options::breaks), decltype(Options::max_turns), decltype(Options::terms),
            decltype(Options::first), decltype(Options::sample), decltype(Options::threads),
            decltype(Options::memory), decltype(Result::steps), decltype(Result::cost),
            decltype(Scoring::match), decltype(Scoring::mismatch), decltype(Scoring::gap),
            decltype(Scoring::gap_open), decltype(Scoring::gap_extend), decltype(AlignResult::score)>);
static_assert(
    kAllAre<optional<Integer>, decltype(Options::nth), decltype(Options::seed), decltype(Options::mod)>);
static_assert(kAllAre<optional<double>, decltype(Options::timeout), decltype(Result::length)>);
static_assert(
    kAllAre<std::string, decltype(Options::moves), decltype(Options::method), decltype(Result::method),
            decltype(AlignResult::method), decltype(Alignment::a), decltype(Alignment::b)>);
static_assert(kAllAre<std::vector<End>, decltype(Options::start), decltype(Options::end)>);
static_assert(kAllAre<std::vector<Cell>, decltype(Options::via), decltype(Result::cycle)>);
static_assert(kAllAre<Count, decltype(Result::count), decltype(AlignResult::count)>);

Integer count_on_costs(const Options& options) {
  return count(Board::open(3, 3).with_costs({1, 3, 1, 1, 5, 1, 4, 2, 1}), options).integer();
}

Error::Kind kind_thrown_by(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.kind();
  }
  throw std::logic_error("nothing was thrown");
}

// Designated fields must come in their declared order, so this compiles only while that order stays.
TEST(Released, FieldsKeepTheirOrder) {
  const Options options{.moves = "right-down",
                        .start = {},
                        .end = {},
                        .stop_at_end = false,
                        .steps = {},
                        .max_steps = {},
                        .simple = false,
                        .hamiltonian = false,
                        .budget = {},
                        .total = {},
                        .total_mod = {},
                        .breaks = {},
                        .max_turns = {},
                        .via = {},
                        .shortest = false,
                        .cheapest = false,
                        .richest = false,
                        .of = Of::arrivals,
                        .along = {},
                        .terms = {},
                        .first = {},
                        .nth = {},
                        .sample = {},
                        .seed = {},
                        .mod = {},
                        .approx = false,
                        .method = "",
                        .verify = true,
                        .threads = 1,
                        .memory = 1 << 30,
                        .timeout = 600.0,
                        .progress = [](double /*done*/) { return true; }};
  EXPECT_EQ(count(Board::open(3, 3), options).integer(), 6);
  const Scoring scoring{
      .match = 0, .mismatch = -1, .gap = {}, .gap_open = -2, .gap_extend = -1, .subsequences = false};
  EXPECT_EQ(align("ab", "ba", scoring).count.integer(), 1);
  const Cell cell{1, 2, 3};
  EXPECT_EQ((std::array{cell.row, cell.col, cell.z}), (std::array<int64_t, 3>{1, 2, 3}));
}

TEST(Released, Boards) {
  const std::array<std::uint8_t, 6> cells{0, 0, 1, 0, 0, 0};
  const std::array<std::pair<int64_t, int64_t>, 2> spans{{{0, 1}, {0, 2}}};
  const std::filesystem::path file = testing::TempDir() + "released_board.txt";
  std::ofstream(file) << "..#\n...\n";
  for (const Board& board : {Board::from_cells(2, 3, cells), Board::from_spans(spans), Board::from_file(file),
                             Board::from_text("..#\n..."), Board::open(2, 3).with_closed({{0, 2}}),
                             Board::open(2, 3).where("c <= r + 1")}) {
    EXPECT_EQ(count(board).integer(), 2);
    EXPECT_EQ(std::pair(board.rows(), board.cols()), (std::pair<int64_t, int64_t>(2, 3)));
  }
  std::filesystem::remove(file);
  const std::string upward = "1,0,0 0,1,0 0,0,1";
  EXPECT_EQ(count(Board::open(2, 2, 2), {.moves = upward}).integer(), 6);
  EXPECT_EQ(count(Board::unbounded(), {.end = {Cell{2, 2}}}).integer(), 6);
  EXPECT_EQ(count(Board::unbounded(3), {.moves = upward, .end = {Cell{1, 1, 1}}}).integer(), 6);
}

// The six routes cost 7, 9, 9, 10, 11 and 12.
TEST(Released, Options) {
  EXPECT_EQ(count_on_costs({.start = {Cell{0, 1}}}), 3);
  EXPECT_EQ(count_on_costs({.end = {Cells::any}}), 19);
  EXPECT_EQ(count_on_costs({.start = {Cell{0, 1}}, .end = {Cells::last_row}}), 4);
  EXPECT_EQ(count_on_costs({.start = {Cell{0, 1}}, .end = {Cells::last_col}}), 6);
  EXPECT_EQ(count_on_costs({.end = {Cells::last_row}, .stop_at_end = true}), 6);
  EXPECT_EQ(count_on_costs({.moves = "four", .steps = 6}), 60);
  EXPECT_EQ(count_on_costs({.moves = "four", .max_steps = 6}), 66);
  EXPECT_EQ(count_on_costs({.moves = "four", .simple = true}), 12);
  EXPECT_EQ(count_on_costs({.moves = "four", .hamiltonian = true}), 2);
  EXPECT_EQ(count_on_costs({.moves = "king", .shortest = true}), 1);
  EXPECT_EQ(count_on_costs({.budget = 9}), 3);
  EXPECT_EQ(count_on_costs({.total = 9}), 2);
  EXPECT_EQ(count_on_costs({.total_mod = 2}), 2);
  EXPECT_EQ(count_on_costs({.max_turns = 1}), 2);
  EXPECT_EQ(count_on_costs({.via = {{1, 1}}}), 4);
  EXPECT_EQ(count_on_costs({.mod = 4}), 2);
  EXPECT_EQ(count(Board::open(3, 3).with_closed({{1, 1}, {0, 1}}), {.breaks = 1}).integer(), 4);
}

TEST(Released, Results) {
  const Board costly = Board::open(2, 2).with_costs({1, 5, 2, 1});
  EXPECT_EQ(solve(costly, {.cheapest = true}).cost, 4);
  EXPECT_EQ(solve(costly, {.richest = true}).cost, 7);
  EXPECT_FALSE(solve(costly).method.empty());
  const Result shortest = solve(Board::open(2, 3), {.moves = "octile", .shortest = true});
  EXPECT_EQ(shortest.steps, 2);
  EXPECT_NEAR(shortest.length.value_or(0), 2.41421356, 1e-8);
  const Result cycling = solve(Board::open(1, 2), {.moves = "four"});
  EXPECT_TRUE(cycling.count.is_infinite());
  EXPECT_EQ(cycling.cycle.size(), 3);
}

TEST(Released, Counts) {
  const Count approximate = count(Board::open(3, 3), {.approx = true});
  const auto [mantissa, exponent] = approximate.approx();
  EXPECT_TRUE(approximate.is_approx());
  EXPECT_EQ(std::ldexp(mantissa, static_cast<int>(exponent)), 6);
  std::ostringstream text;
  text << Count() << ' ' << Count(Integer(7)) << ' ' << Count::infinite() << ' ' << Count(Approx{1.5, 1});
  EXPECT_EQ(text.str(), "0 7 infinite 3.00000000000e+00");
  EXPECT_EQ(approximate.to_string(), "6.00000000000e+00");
}

TEST(Released, AtlasesAndSeries) {
  const Board board = Board::open(3, 4);
  EXPECT_EQ(atlas(board).first(), (Cell{0, 0}));
  EXPECT_EQ(atlas(board).last(), (Cell{2, 3}));
  EXPECT_EQ(atlas(board).at({1, 1}).integer(), 2);
  EXPECT_EQ(atlas(board, {.of = Of::departures}).at({1, 1}).integer(), 3);
  EXPECT_EQ(atlas(board, {.of = Of::traffic, .mod = 5}).residue({1, 1}), 1);
  const std::vector<Count> terms = series(board, {.along = Cell{1, 1}, .terms = 3});
  ASSERT_EQ(terms.size(), 3);
  EXPECT_EQ(terms[2].integer(), 6);
}

TEST(Released, Routes) {
  const auto listed = [](const Options& options) {
    std::vector<Route> found;
    routes(Board::open(2, 2), options, [&](const Route& route) { return found.push_back(route), true; });
    return found;
  };
  const Route right_first{{0, 0}, {0, 1}, {1, 1}};
  const Route down_first{{0, 0}, {1, 0}, {1, 1}};
  EXPECT_EQ(listed({}), (std::vector{right_first, down_first}));
  EXPECT_EQ(listed({.first = 1}), std::vector<Route>{right_first});
  EXPECT_EQ(listed({.nth = 1}), std::vector<Route>{down_first});
  EXPECT_EQ(listed({.sample = 40, .seed = 1}).size(), 40);
  EXPECT_EQ(listed({.sample = 40, .seed = 1}), listed({.sample = 40, .seed = 1}));
}

TEST(Released, Alignments) {
  const AlignResult result = align("ab", "ba");
  EXPECT_EQ(result.count.integer(), 3);
  EXPECT_EQ(result.score, -2);
  EXPECT_EQ(align("rabbbit", "rabbit", {.subsequences = true}, {.mod = 2}).count.integer(), 1);
  std::vector<Alignment> found;
  alignments("cart", "cat", {}, {}, [&](const Alignment& one) { return found.push_back(one), true; });
  EXPECT_EQ(found, (std::vector<Alignment>{{"cart", "ca-t"}}));
}

TEST(Released, Errors) {
  using Kind = Error::Kind;
  const Board vast = Board::open(20'000, 20'000);
  EXPECT_EQ(kind_thrown_by([] { Board::open(-1, 1); }), Kind::input);
  EXPECT_EQ(kind_thrown_by([] { Board::from_file("no such file"); }), Kind::io);
  EXPECT_EQ(kind_thrown_by([&] { atlas(vast, {.memory = 1 << 20}); }), Kind::limit);
  Options long_job{.moves = "king", .end = {Cells::any}, .steps = 1'000'000, .mod = 7, .timeout = 0.01};
  EXPECT_EQ(kind_thrown_by([&] { count(Board::open(1000, 1000), long_job); }), Kind::limit);
  long_job.timeout.reset();
  long_job.progress = [](double /*done*/) { return false; };
  EXPECT_EQ(kind_thrown_by([&] { count(Board::open(1000, 1000), long_job); }), Kind::interrupted);
  EXPECT_EQ(Error(Kind::mismatch, "differ").kind(), Kind::mismatch);
}

}  // namespace
}  // namespace waycount
