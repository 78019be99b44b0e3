// Measures the table of base/work.hpp, which prices every plan.
#include "arith/rings.hpp"
#include "passes/lane_kernel.hpp"
#include "race.hpp"

namespace wc::bench {
namespace {

const Modulus kPrime = Modulus::of(1'000'000'007);

// Each of these does some operations of one kind, and says how many.
using Trial = std::function<double()>;

// The four-way stencil, on lines that stay in the cache.
Trial vector_additions() {
  constexpr int64_t kCells = 2048;
  constexpr int64_t kWidth = 96;
  const LaneKernels kernels = lanes::kernels_for(default_simd(), Arithmetic::modulo(kPrime), false);
  LineProgram program;
  program.add_sum(0, {{0, -kWidth}, {0, -1}, {0, 1}, {0, kWidth}});
  return [=, in = Buffer<uint32_t>(kCells + 2 * kWidth, 1), out = Buffer<uint32_t>(kCells),
          open = Buffer<int8_t>(kCells, -1)]() mutable {
    constexpr int kLines = 20'000;
    const auto* source = reinterpret_cast<const std::byte*>(&in[kWidth]);
    for (int line = 0; line < kLines; ++line)
      kernels.make_line(program, kPrime, reinterpret_cast<std::byte*>(out.data()), &source, {open.data()},
                        {0, kCells - 1});
    return program.additions() * kLines * kCells / static_cast<double>(kernels.lanes);
  };
}

// Calls operation(a, b) along a list that stays in the cache.
template <class Value, class Operation>
Trial along_a_list(const Value& value, double each, Operation operation) {
  return [=, own = operation, list = std::vector<Value>(64, value)]() mutable {
    const auto rounds = static_cast<int>(200'000 / each) + 1;
    for (int round = 0; round < rounds; ++round) {
      for (size_t i = 0; i < list.size(); ++i) own(list[i], value);
      benchmark::ClobberMemory();
    }
    return each * rounds * static_cast<double>(list.size());
  };
}

Trial probes() {
  return [table = std::vector<uint64_t>(1 << 25, 1)] {
    constexpr int kReads = 1 << 21;
    std::mt19937_64 random(1);
    uint64_t sum = 0;
    for (int i = 0; i < kReads; ++i) sum += table[random() % table.size()];
    benchmark::DoNotOptimize(sum);
    return double{kReads};
  };
}

double fresh_bytes() {
  Buffer<char> bytes(128 << 20);
  std::ranges::fill(bytes, 1);
  benchmark::DoNotOptimize(bytes.data());
  return static_cast<double>(bytes.size());
}

// In the order of kRates.
Trial trial_for(size_t kind) {
  const ModularRing ring{kPrime};
  const ModularRing wide{Modulus::of(UINT64_MAX - 58)};
  const auto limbs = [](int count) { return Integer((Integer(1) << (64 * count - 40)) - 1); };
  const auto add = [](Integer& sum, const Integer& term) { sum += term; };
  switch (kind) {
    case 0: return vector_additions();
    case 1:
      return along_a_list(uint64_t{12345}, 1, [=](uint64_t& sum, uint64_t term) {
        ring.add(sum, term);
        benchmark::DoNotOptimize(sum);
      });
    case 2:
      return along_a_list(uint64_t{UINT64_MAX / 3}, 1,
                          [=](uint64_t& a, uint64_t b) { a = wide.multiply(a, b); });
    case 3: return along_a_list(limbs(2), 1, add);
    case 4: return along_a_list(limbs(256), 256, add);
    case 5:
      return along_a_list(limbs(16), 256,
                          [product = Integer()](Integer& a, const Integer& b) mutable { product = a * b; });
    case 6: return probes();
    case 7: return fresh_bytes;
    default:
      return along_a_list(std::vector<int>(8), 1, [](std::vector<int>& old, const std::vector<int>& list) {
        old = std::vector(list);
      });
  }
}

void rate(benchmark::State& state) {
  const auto kind = static_cast<size_t>(state.range(0));
  const Trial trial = trial_for(kind);
  double nanoseconds = INFINITY;
  for ([[maybe_unused]] auto turn : state) {
    double operations = 0;
    const auto run = [&] { return operations = trial(); };
    const double seconds = seconds_of(run);
    nanoseconds = std::min(nanoseconds, 1e9 * seconds / operations);
  }
  state.SetLabel(fmt::format(R"({{"{}", {:.2g}}}, where the table has {})", kRates[kind].name, nanoseconds,
                             kRates[kind].nanoseconds));
}
BENCHMARK(rate)->DenseRange(0, kRates.size() - 1)->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wc::bench
