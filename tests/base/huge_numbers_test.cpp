// What is computed or spelled in pieces agrees with GMP's single call, and can be stopped between them.
#include <gtest/gtest.h>

#include "engines/sparse/big_products.hpp"
#include "io/output/decimal.hpp"
#include "support/questions.hpp"

namespace wc {
namespace {

struct HeldOutput : io::Output {
  void flush() override {}
};

std::string spelled_in_pieces(const Integer& number, Control control) {
  Context context(std::move(control));
  HeldOutput output;
  io::write_decimal(output, number, context);
  return output.text();
}

TEST(HugeNumbers, BinomialsAgreeWithGmp) {
  Context context;
  // Like sides, unlike sides, and each just past the size that GMP is given.
  for (const auto& [a, b] : {std::pair<int64_t, int64_t>{0, 0},
                             {1 << 20, (1 << 20) + 1},
                             {2'000'000, 140'000},
                             {4097, 70'000},
                             {1'000'000'000'000'000'000, 5000}}) {
    Integer expected;
    mpz_bin_uiui(expected.get_mpz_t(), a + b, std::min(a, b));
    EXPECT_TRUE(sparse::binomial(a, b, context) == expected) << a << ", " << b;
  }
}

TEST(HugeNumbers, PowersAgreeWithGmp) {
  Context context;
  for (const uint64_t base : {uint64_t{1}, uint64_t{2}, uint64_t{3}, uint64_t{96}, UINT64_MAX}) {
    for (const uint64_t times : {0, 1, 2, 1023, 1024}) {
      Integer expected;
      mpz_ui_pow_ui(expected.get_mpz_t(), base, times);
      EXPECT_EQ(sparse::power_in_pieces(base, times, context), expected) << base << "^" << times;
    }
  }
}

TEST(HugeNumbers, DigitsAgreeWithGmpAtEverySeam) {
  gmp_randclass random(gmp_randinit_default);
  Integer power = 1;
  for (int digits = 0; digits < 300; ++digits, power *= 10) {
    for (const Integer& number :
         {Integer(power - 1), power, Integer(power + 1), Integer(random.get_z_range(power))}) {
      EXPECT_EQ(spelled_in_pieces(number, {.eager = true}), number.get_str());
    }
  }
  const Integer large = random.get_z_bits(4'000'000);
  EXPECT_TRUE(spelled_in_pieces(large, {}) == large.get_str());
}

TEST(HugeNumbers, EachStopsAtTheTimeout) {
  const Control hasty{.timeout = 0.001};
  const auto expect_timeout = [](const std::function<void()>& work) {
    EXPECT_NE(test::error_of(Error::Kind::limit, work).find("timeout"), std::string::npos);
  };
  Context context(hasty);
  expect_timeout([&] { sparse::binomial(100'000'000, 100'000'000, context); });
  expect_timeout([&] { sparse::binomial(kFar, 1'000'000, context); });
  expect_timeout([&] { sparse::power_in_pieces(3, 1'000'000'000, context); });
  expect_timeout([&] { spelled_in_pieces(Integer(1) << 100'000'000, hasty); });
}

TEST(HugeNumbers, DigitsAreChargedToTheCap) {
  const auto spell = [] { spelled_in_pieces(Integer(1) << 40'000'000, {.memory = 10e6}); };
  EXPECT_NE(test::error_of(Error::Kind::limit, spell).find("spelling the count"), std::string::npos);
}

}  // namespace
}  // namespace wc
