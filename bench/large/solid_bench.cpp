// Forward moves on three axes, against the triple loop that a textbook would give.
#include "model/shapes.hpp"
#include "race.hpp"

namespace wc::bench {
namespace {

constexpr uint32_t kSolidModulus = 1'000'000'007;

// A step along one axis or along all three. Two planes are kept, each with a rim of zeros.
template <class Value, class Sum>
Value textbook_solid(int64_t side, Sum sum) {
  const int64_t width = side + 1;
  std::vector<Value> above(width * width);
  std::vector<Value> plane(width * width);
  for (int64_t row = 0; row < side; ++row) {
    above.swap(plane);
    for (int64_t col = 1; col <= side; ++col) {
      for (int64_t i = col * width + 1; i <= col * width + side; ++i) {
        sum(plane[i], above[i], plane[i - width], above[i - width - 1], plane[i - 1]);
        if (row == 0 && i == width + 1) plane[i] = 1;
      }
    }
  }
  return plane.back();
}

Answer count_solid(int64_t side, std::optional<Integer> modulus) {
  return ask(Verb::count, solid_board(side, side, side),
             {.moves = "1,0,0 0,1,0 0,0,1 1,1,1", .mod = std::move(modulus)});
}

void solid_modular(benchmark::State& state) {
  constexpr int64_t kSide = 400;
  const auto sum = [](uint32_t& to, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    to = (a + b + c + d) % kSolidModulus;
  };
  race(
      state, [&] { return textbook_solid<uint32_t>(kSide, sum); },
      [&] { return count_solid(kSide, Integer(kSolidModulus)); });
}
BENCHMARK(solid_modular)->Iterations(3)->Unit(benchmark::kMillisecond);

void solid_exact(benchmark::State& state) {
  constexpr int64_t kSide = 150;
  const auto sum = [](Integer& to, const Integer& a, const Integer& b, const Integer& c, const Integer& d) {
    to = a + b;
    to += c;
    to += d;
  };
  race(
      state, [&] { return textbook_solid<Integer>(kSide, sum); }, [&] { return count_solid(kSide, {}); });
}
BENCHMARK(solid_exact)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
