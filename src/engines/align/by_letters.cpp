// ways[j] counts the occurrences of B's first j letters in what has been read of A. A letter of A extends
// the prefixes that it continues, the longest first.
#include <boost/unordered/unordered_flat_map.hpp>

#include "arith/rings.hpp"
#include "engines/align/methods.hpp"

namespace wc::align {
namespace {

template <class Ring>
Answer count_occurrences(const Problem& problem, Ring ring, Context& context) {
  constexpr std::string_view kWhat = "the counts of the subsequences";
  // A count, a place in a list that doubles, and at worst a letter of its own.
  constexpr double kBytesPerLetter = 128;
  double bytes = kBytesPerLetter * static_cast<double>(problem.cols());
  Lease lease = context.reserve(bytes, kWhat);
  boost::unordered_flat_map<char32_t, std::vector<int64_t>> places;
  for (int64_t j = 0; j < problem.cols(); ++j) places[problem.b[j]].push_back(j);
  std::vector<typename Ring::Value> ways(problem.cols() + 1);
  ways[0] = ring.from(1);
  int64_t work = 0;
  for (int64_t i = 0; i < problem.rows(); ++i) {
    const auto found = places.find(problem.a[i]);
    if (found == places.end()) continue;
    // A longer prefix has not occurred yet, and a shorter one could not be finished.
    const auto shortest = std::ranges::lower_bound(found->second, problem.cols() - (problem.rows() - i));
    for (auto place = std::ranges::upper_bound(found->second, i); place > shortest;) {
      const int64_t j = *--place;
      const double before = Ring::heap_bytes(ways[j + 1]);
      ring.add(ways[j + 1], ways[j]);
      bytes += Ring::heap_bytes(ways[j + 1]) - before;
      work += 8 + static_cast<int64_t>(before);
    }
    constexpr int64_t kWorkBetweenReports = 1 << 20;
    if (work < kWorkBetweenReports) continue;
    work = 0;
    context.resize(lease, bytes, kWhat);
    context.report(static_cast<double>(i) / static_cast<double>(problem.rows()));
  }
  return {.count = Count(ways.back())};
}

}  // namespace

Answer count_by_letters(const Problem& problem, Context& context) {
  return with_ring(problem.arithmetic, [&](auto ring) { return count_occurrences(problem, ring, context); });
}

}  // namespace wc::align
