// A column is on a best alignment when its score and the best score after it make up the best score before
// it.
#include "engines/align/trace.hpp"

#include "engines/align/onward_scores.hpp"

namespace wc::align {
namespace {

template <class Lane>
class Tracer {
 public:
  Tracer(const Problem& problem, Context& context)
      : problem_(problem), context_(context), layers_(problem.scores.layers()), scores_(problem, context) {}

  int64_t run(const std::function<void(const Slice&)>& visit) {
    if (problem_.subsequences && scores_.best() < problem_.cols()) return scores_.best();
    const int64_t places = (std::min(problem_.rows(), problem_.cols()) + 1) * layers_;
    const Lease lease = context_.reserve(kBytesPerPlace * static_cast<double>(places), "the alignments");
    for (Pending& pending : pending_) pending.numbers.assign(places, kAbsent);
    number(0, {0, kPair});
    const int64_t last = problem_.rows() + problem_.cols();
    Slice slice;
    for (int64_t d = 0; d <= last; ++d) {
      if (d < last && scores_.begins_block(d)) {
        scores_.load(d, corner_of_pending(d));
        context_.report(kShareOfScoring +
                        (1 - kShareOfScoring) * static_cast<double>(d) / static_cast<double>(last));
      }
      slice.diagonal = d;
      slice.nodes.clear();
      slice.nodes.swap(pending_[d % 3].nodes);
      for (const Slice::Node& node : slice.nodes) pending_[d % 3].numbers[place(d, node)] = kAbsent;
      slice.links.clear();
      if (d < last) link(slice);
      slice.later_nodes = {pending_[(d + 1) % 3].nodes.size(), pending_[(d + 2) % 3].nodes.size()};
      visit(slice);
    }
    return scores_.best();
  }

 private:
  static constexpr uint32_t kAbsent = UINT32_MAX;
  // Three numbers, and room for four nodes and three links in lists that double.
  static constexpr double kBytesPerPlace = 3 * 4 + 2 * (4 * sizeof(Slice::Node) + 3 * sizeof(Slice::Link));

  struct Pending {
    std::vector<Slice::Node> nodes;
    /// The number of the node at each place.
    std::vector<uint32_t> numbers;
  };

  [[nodiscard]] int64_t place(int64_t d, Slice::Node node) const {
    return (node.row - std::max<int64_t>(0, d - problem_.cols())) * layers_ + node.layer;
  }

  uint32_t number(int64_t d, Slice::Node node) {
    Pending& pending = pending_[d % 3];
    uint32_t& known = pending.numbers[place(d, node)];
    if (known == kAbsent) {
      known = static_cast<uint32_t>(pending.nodes.size());
      pending.nodes.push_back(node);
    }
    return known;
  }

  [[nodiscard]] Cell corner_of_pending(int64_t first) const {
    Cell corner{problem_.rows(), problem_.cols()};
    for (const int64_t d : {first, first + 1}) {
      for (const Slice::Node& node : pending_[d % 3].nodes)
        corner = {std::min(corner.row, node.row), std::min(corner.col, d - node.row)};
    }
    return corner;
  }

  void link(Slice& slice) {
    const int64_t d = slice.diagonal;
    const Scores& scores = problem_.scores;
    const auto& here = scores_.diagonal(d);
    const auto& next = scores_.diagonal(d + 1);
    const auto& after_next = scores_.diagonal(d + 2);
    for (uint32_t from = 0; from < slice.nodes.size(); ++from) {
      const auto [row, layer] = slice.nodes[from];
      const int64_t best = here.at(layer, row);
      // Past the end of a string this reads its terminator, and a score off the grid.
      const int64_t pair = problem_.a[row] == problem_.b[d - row] ? scores.match : scores.mismatch;
      if (pair + after_next.at(kPair, row + 1) == best)
        slice.links.push_back({from, number(d + 2, {row + 1, kPair}), kPair});
      for (const Column gap : {kGapInB, kGapInA}) {
        const Slice::Node to{gap == kGapInB ? row + 1 : row, layers_ == 1 ? kPair : gap};
        if (scores.of_gap(gap, layer) + next.at(to.layer, to.row) == best)
          slice.links.push_back({from, number(d + 1, to), gap});
      }
    }
  }

  const Problem& problem_;
  Context& context_;
  int layers_;
  OnwardScores<Lane> scores_;
  std::array<Pending, 3> pending_;
};

}  // namespace

int64_t trace(const Problem& problem, Context& context, const std::function<void(const Slice&)>& visit) {
  if (problem.score_bound() < 0x1p29) return Tracer<int32_t>(problem, context).run(visit);
  return Tracer<int64_t>(problem, context).run(visit);
}

}  // namespace wc::align
