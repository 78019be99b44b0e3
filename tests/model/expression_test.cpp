#include "model/expr/evaluate.hpp"
#include "model/expr/parser.hpp"
#include "support/random_rules.hpp"

namespace wc::test {
namespace {

expr::Node parsed(std::string_view text) {
  return parse("--allow", text,
               expr::Scope{.may_read = expr::kCell | expr::kLastCell | expr::kMove | expr::kMemory,
                           .move_names = "RD",
                           .counters = {"height"}});
}

std::string value_at_7(std::string_view text) {
  return expr::spell(evaluate(parsed(text), {.cell = {7, 0}}));
}

TEST(Expression, FollowsPythonsPrecedenceAndRounding) {
  for (const auto& [text, value] :
       std::vector<std::pair<std::string, std::string>>{{"-r // 2", "-4"},
                                                        {"-r % 3", "2"},
                                                        {"r % -3", "-2"},
                                                        {"-r^2", "-49"},
                                                        {"2^3^(r - 5)", "512"},
                                                        {"1 | r & 2 + 4", "7"},
                                                        {"1 < r < 7", "0"},
                                                        {"not r = 1", "1"},
                                                        {"1 if r else 2 if c else 3", "1"},
                                                        {"r or 1 // c", "1"},
                                                        {"c and 1 // c", "0"},
                                                        {"r in (7)", "1"},
                                                        {"'7' = r", "0"},
                                                        {"'BREAK'[r - 6]", "\"R\""},
                                                        {"'BREAK'[r]", "\"\""},
                                                        {"isqrt(r + 9223372036854775800)", "3037000499"},
                                                        {"r * 2^61", expr::spell(expr::kOverflow)},
                                                        {"r // c", expr::spell(expr::kDivisionByZero)}}) {
    EXPECT_EQ(value_at_7(text), value) << text;
  }
}

TEST(Expression, AnErrorPointsAtItsColumn) {
  std::string long_sum = "r";
  for (int i = 0; i < 2 * expr::kDeepestTree; ++i) long_sum += "+c";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"c <= r and", "column 11: expected a number"},
      {"r/2 < c", "column 2: numbers are integers here"},
      {"c < 2r", "column 6: expected an operator"},
      {"c < 1.5*r", "column 5: expected an integer"},
      {"x < 3", "column 1: unknown name 'x'"},
      {"1 < heigth", "column 5: unknown name 'heigth' (did you mean 'height'?)"},
      {"summ(r) < 3", "did you mean 'sum'?"},
      {"move = R", "the name of a move goes in quotes"},
      {"move != 3", "column 9: move is a name"},
      {"just('RX')", "column 8"},
      {"v < 1", "give them with --values"},
      {"r < z", "column 5: z needs three axes"},
      {"(r < c", "column 7: expected ')'"},
      {"r < c)", "column 6: this ')' closes nothing"},
      {"r < c \xff", "column 7: expected an operator"},
      {"r < 10^19", "does not fit 64 bits"},
      {"r < 9^9^9", "column 6: this number is too large"},
      {"__import__('os')", "unknown name"},
      {std::string(100'000, '('), "column 101: brackets"},
      {std::string(expr::kLongestExpression + 1, '1'), "the limit"},
      {long_sum, "2500"},
  };
  for (const auto& [text, expected] : cases)
    EXPECT_TRUE(mentions(error_of(Error::Kind::input, [&text = text] { parsed(text); }), expected.c_str()));
  for (const char* text : {"just('R{99999}')", "just('R.{20}')"})
    EXPECT_TRUE(mentions(error_of(Error::Kind::limit, [&] { parsed(text); }), "the limit"));
  EXPECT_TRUE(error_of(Error::Kind::input, [] { parsed("r <= <"); }).ends_with("\n  r <= <\n       ^"));
}

}  // namespace
}  // namespace wc::test
