#include "model/region.hpp"

#include "model/condition.hpp"
#include "support/questions.hpp"

namespace wc::test {
namespace {

// A condition's text, and its meaning apart from the parser.
struct Condition {
  std::string text;
  std::function<bool(Cell)> holds;
};

Condition random_condition(Random& random, int depth) {
  if (depth == 0 || random.one_in(4)) {
    const Cell normal{random.between(-3, 3), random.between(-3, 3), random.between(-1, 1)};
    const int64_t limit = random.between(-40, 40);
    const std::string sign = random.pick({"<", "<=", ">", ">=", "==", "!="});
    return {fmt::format("{}*r + z*{} {} {} - ({} * c)", normal.row, normal.z, sign, limit, normal.col),
            [=](Cell cell) {
              const Int128 value = dot(normal, cell);
              return value == limit ? sign.back() == '=' && sign[0] != '!'
                                    : sign[0] == '!' || sign[0] == (value < limit ? '<' : '>');
            }};
  }
  const Condition a = random_condition(random, depth - 1);
  if (random.one_in(6)) return {"not (" + a.text + ")", [=](Cell cell) { return !a.holds(cell); }};
  const Condition b = random_condition(random, depth - 1);
  if (random.one_in(2))
    return {"(" + a.text + " or " + b.text + ")", [=](Cell cell) { return a.holds(cell) || b.holds(cell); }};
  return {a.text + " and " + b.text, [=](Cell cell) { return a.holds(cell) && b.holds(cell); }};
}

bool is_covered(const std::vector<Polyhedron>& pieces, Cell cell) {
  return std::ranges::any_of(pieces, [&](const Polyhedron& piece) {
    return std::ranges::all_of(piece,
                               [&](const HalfSpace& side) { return dot(side.normal, cell) <= side.limit; });
  });
}

TEST(Region, RowsAndCoversAgreeWithEachCell) {
  Random random(4);
  for (int trial = 0; trial < trials(400); ++trial) {
    const Condition condition = random_condition(random, 3);
    SCOPED_TRACE(condition.text);
    Board board;
    board.box = {{-20, -70}, {20, 70}};
    board.region = parse_region(condition.text, 3);
    const auto exact = board.region->cover(1 << 16);
    const auto loose = board.region->cover(2);
    ASSERT_LE(loose.size(), 2);
    const int64_t row = random.between(-21, 21);
    const Span cols{random.between(-90, 0), random.between(0, 90)};
    std::array<uint64_t, 3> words{};
    board.open_bits(row, cols, words.data());
    Span extent;
    for (Cell cell{row, -90}; cell.col <= 90; ++cell.col) {
      const bool inside = condition.holds(cell) && board.box.contains(cell);
      ASSERT_EQ(board.on_board(cell), inside);
      if (inside) extent = hull(extent, {cell.col, cell.col});
      const int64_t bit = cell.col - cols.lo;
      ASSERT_TRUE(!cols.contains(cell.col) || (words[bit / 64] >> bit % 64 & 1) == uint64_t{inside});
      const Cell deep{row, cell.col, 7};
      ASSERT_EQ(is_covered(exact, deep), condition.holds(deep));
      ASSERT_TRUE(!condition.holds(deep) || is_covered(loose, deep));
    }
    ASSERT_TRUE(extent.empty() ? board.row_span(row).empty() : board.row_span(row) == extent);
  }
}

TEST(Region, ComparesExactlyAtTheLimits) {
  const auto region = parse_region("10^18*r - (10^18 - 1)*c <= 1e18", 2);
  EXPECT_TRUE(region->contains({kFar, kFar}));
  EXPECT_FALSE(region->contains({kFar, kFar - 1}));
  EXPECT_EQ(region->extent({kFar - 1}, 1, {-kFar, kFar}), (Span{kFar - 1, kFar}));
  EXPECT_TRUE(parse_region("r < 10^100 and -10^100 < c", 2)->contains({kFar, -kFar}));
  EXPECT_TRUE(parse_region("10^30*r <= 10^30*c", 2)->contains({1, 1}));
}

TEST(Region, ReadsChainsPrecedenceAndOneBasedCells) {
  EXPECT_EQ(parse_region("-3 <= r - c <= 3", 2)->extent({10}, 1, {0, 99}), (Span{7, 13}));
  EXPECT_EQ(parse_region("c = 1 or c > 5 and c < 2*(r+1)", 2)->extent({4}, 1, {0, 99}), (Span{1, 9}));
  EXPECT_EQ(parse_region("c <= 2*r", 2, 1)->extent({0}, 1, {0, 99}), (Span{0, 1}));
}

TEST(Region, AnyConditionOnTheCellServes) {
  std::string many = "r < 1";
  for (int i = 0; i < kMostComparisons; ++i) many += " or r < 1";
  for (const std::string text :
       {"r*c < 4", "r^2 < 4", "abs(r) < 3", "not r + c", "10^19*r < c + 1", many.c_str()}) {
    EXPECT_TRUE(parse_region(text, 2)->contains({0, 0})) << text;
    EXPECT_FALSE(parse_region(text, 2)->contains({3, 2})) << text;
  }
}

}  // namespace
}  // namespace wc::test
