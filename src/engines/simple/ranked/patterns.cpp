// A pattern is a word of two bits a strand, the leftmost lowest. Its rank is its place in the sorted list of
// its family. Words are touched only to build the tables, which all occupancies of the frontier then share.
#include "engines/simple/ranked/patterns.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace wc::simple {
namespace {

enum Strand : uint64_t { kOpens = 1, kCloses = 2, kLooseEnd = 3 };

constexpr uint64_t kFinishedCycle = UINT64_MAX;

// Sizes are tabulated up to here. Half of this is already beyond any memory.
constexpr int kMostStrands = 64;

struct Sizes {
  // By loose strands, buried strands and length.
  std::array<std::array<std::array<double, kMostStrands + 1>, 3>, 3> patterns{};
  std::array<std::array<double, kMostStrands + 1>, kMostStrands + 1> choose{};
};

Sizes count_sizes() {
  Sizes sizes;
  // The prefixes of one length, by depth, loose strands and buried strands.
  using Prefixes = std::array<std::array<std::array<double, 4>, 4>, kMostStrands + 2>;
  Prefixes now{};
  now[0][0][0] = 1;
  for (int length = 0; length <= kMostStrands; ++length) {
    Prefixes next{};
    for (int loose = 0; loose < 3; ++loose) {
      for (int buried = 0; buried < 3; ++buried) {
        for (int most = buried; most < 3; ++most)
          sizes.patterns[loose][most][length] += now[0][loose][buried];
        for (int depth = 0; depth <= length; ++depth) {
          const double ways = now[depth][loose][buried];
          next[depth + 1][loose][buried] += ways;
          if (depth > 0) next[depth - 1][loose][buried] += ways;
          next[depth][loose + 1][buried + int{depth > 0}] += ways;
        }
      }
    }
    now = next;
    sizes.choose[length][0] = 1;
    for (int k = 1; k <= length; ++k) {
      sizes.choose[length][k] = sizes.choose[length - 1][k - 1] + sizes.choose[length - 1][k];
    }
  }
  for (auto& finished : sizes.patterns[2]) finished[0] = 1;
  return sizes;
}

const Sizes& sizes() {
  static const Sizes kSizes = count_sizes();
  return kSizes;
}

uint64_t strand_at(uint64_t word, int place) { return word >> 2 * place & 3; }

uint64_t with_strand(uint64_t word, int place, uint64_t strand) {
  return word ^ (strand_at(word, place) ^ strand) << 2 * place;
}

// Replaces `removed` strands by the `added` ones of `piece`.
uint64_t spliced(uint64_t word, int place, int removed, uint64_t piece, int added) {
  const uint64_t low = word & ((uint64_t{1} << 2 * place) - 1);
  return low | (word >> 2 * place >> 2 * removed << 2 * added | piece) << 2 * place;
}

// -1 for a loose strand.
int partner_of(uint64_t word, int place) {
  const uint64_t own = strand_at(word, place);
  if (own == kLooseEnd) return -1;
  for (int depth = 1; depth > 0;) {
    place += own == kOpens ? 1 : -1;
    const uint64_t strand = strand_at(word, place);
    depth += strand == own ? 1 : strand == kLooseEnd ? 0 : -1;
  }
  return place;
}

std::optional<uint64_t> changed(uint64_t word, Change change, int place) {
  if (change == Change::open) return spliced(word, place, 0, kOpens | kCloses << 2, 2);
  if (change == Change::begin) return spliced(word, place, 0, kLooseEnd, 1);
  // The two far ends that are now connected. A finished route with strands left over is in no family.
  const int one = partner_of(word, place);
  const int other = change == Change::join ? partner_of(word, place + 1) : -1;
  if (other == place) return std::nullopt;
  const auto [first, second] = std::minmax(one, other);
  if (first >= 0) word = with_strand(word, first, kOpens);
  if (second >= 0) word = with_strand(word, second, first >= 0 ? kCloses : kLooseEnd);
  return spliced(word, place, change == Change::join ? 2 : 1, 0, 0);
}

int strands_gained(Change change) {
  return change == Change::open ? 2 : change == Change::begin ? 1 : change == Change::cap ? -1 : -2;
}

uint32_t code_of(Family family) { return family.closes ? 3 : family.loose * 4 + family.buried; }

}  // namespace

double Family::patterns(int strands) const {
  if (closes && strands == 0) return 2;
  return sizes().patterns[loose][buried][std::min(strands, kMostStrands - (strands & 1))];
}

double Family::states(int ports, int strands) const {
  const int tabulated = std::min(ports, kMostStrands);
  double total = 0;
  for (int k = 0; k <= tabulated; ++k) total += sizes().choose[tabulated][k] * patterns(strands + k);
  // Beyond the tables, it is enough that a wider frontier has more.
  return total * (1 + ports - tabulated);
}

const std::vector<uint64_t>& PatternTables::words(Family family, int strands) {
  const auto [entry, is_new] = words_.try_emplace(code_of(family) << 8 | strands);
  std::vector<uint64_t>& list = entry->second;
  if (!is_new) return list;
  list.reserve(static_cast<size_t>(family.patterns(strands)));
  // From the right, the lowest strand first, so that the words come out sorted.
  struct Suffix {
    uint64_t word;
    int left, depth, loose, buried;
  };
  std::vector<Suffix> stack{{0, strands, 0, strands == 0 ? 0 : family.loose, family.buried}};
  while (!stack.empty()) {
    const auto [word, left, depth, loose, buried] = stack.back();
    stack.pop_back();
    if (depth < 0 || loose < 0 || buried < 0 || depth + loose > left) continue;
    if (left == 0) {
      list.push_back(word);
      continue;
    }
    stack.push_back({word << 2 | kLooseEnd, left - 1, depth, loose - 1, buried - int{depth > 0}});
    stack.push_back({word << 2 | kCloses, left - 1, depth + 1, loose, buried});
    stack.push_back({word << 2 | kOpens, left - 1, depth - 1, loose, buried});
  }
  if (family.closes && strands == 0) list.push_back(kFinishedCycle);
  return list;
}

const std::vector<RankPair>& PatternTables::table(Family from, Family to, int strands, Change change,
                                                  int place) {
  const uint32_t key =
      code_of(from) << 24 | code_of(to) << 20 | static_cast<uint32_t>(change) << 16 | strands << 8 | place;
  const auto [entry, is_new] = tables_.try_emplace(key);
  std::vector<RankPair>& pairs = entry->second;
  if (!is_new) return pairs;
  const std::vector<uint64_t>& sources = words(from, strands);
  const std::vector<uint64_t>& targets = words(to, strands + strands_gained(change));
  pairs.reserve(sources.size());
  for (uint32_t rank = 0; rank < sources.size(); ++rank) {
    if (sources[rank] == kFinishedCycle) continue;
    const bool closes = from.closes && change == Change::join && strands == 2;
    const std::optional<uint64_t> word = closes ? kFinishedCycle : changed(sources[rank], change, place);
    if (!word) continue;
    const auto found = std::lower_bound(targets.begin(), targets.end(), *word);
    if (found != targets.end() && *found == *word) {
      pairs.push_back({rank, static_cast<uint32_t>(found - targets.begin())});
    }
  }
  return pairs;
}

double PatternTables::bytes(Family family, int most_strands) {
  // Two changes stay in the family, and two lead to each of up to two others.
  const double changes = family.loose == 2 ? 2 : 6;
  constexpr double kBytesOfAnEntry = 128;
  double total = 0;
  for (int strands = 0; strands <= std::min(most_strands, kMostStrands); ++strands) {
    total += (changes * (strands + 1) + 1) * (sizeof(RankPair) * family.patterns(strands) + kBytesOfAnEntry);
  }
  return total;
}

}  // namespace wc::simple
