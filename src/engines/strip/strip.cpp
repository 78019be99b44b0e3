// The counts on the last few lines make a vector, and each line of a stretch does the same linear thing to
// it. With V entries, a stretch of length n takes O(V) lines and O(log n) products of polynomials.
#include "engines/strip/strip.hpp"

#include "arith/iterate.hpp"
#include "arith/rings.hpp"
#include "system/stretches.hpp"

namespace wc::strip {
namespace {

constexpr Method kStrip{
    .name = "strip",
    .scope = "count under --mod, for moves that never go back along a long strip that is not drawn",
    .idea =
        "Within a stretch, each line across the strip changes the counts by the same transfer matrix. It "
        "finds a "
        "recurrence for that matrix, checks it on every count, and jumps to the end of the stretch."};
constexpr double kMostEntries = 1 << 16;

// The signs along the strip and across it by which every move leads to a later cell.
std::optional<std::pair<int, int>> directions_of(const Moves& moves, int axis) {
  for (const auto& [along, across] :
       {std::pair(1, 1), std::pair(1, -1), std::pair(-1, 1), std::pair(-1, -1)}) {
    const auto leads_on = [axis, along = along, across = across](const Move& move) {
      return std::pair(along * coordinate(move.step, axis), across * coordinate(move.step, 1 - axis)) >
             std::pair<int64_t, int64_t>(0, 0);
    };
    if (std::ranges::all_of(moves, leads_on)) return std::pair(along, across);
  }
  return {};
}

// The vector has the lines, the newest first, then the routes that have ended, and last a 1 for the starts to
// add.
class Transfer {
 public:
  Transfer(const System& system, const Stretches& strip, std::pair<int, int> directions)
      : system_(system),
        layers_(*system.layers),
        strip_(strip),
        ring_{system.arithmetic.modulus},
        directions_(std::move(directions)),
        line_(strip.width * layers_.size) {}

  [[nodiscard]] std::vector<uint64_t> first_vector() const {
    std::vector<uint64_t> vector(line_ * (strip_.reach + 1) + 1, 0);
    vector.push_back(ring_.from(1));
    return vector;
  }

  void look_at(int64_t along) {
    sites_.clear();
    for (int64_t i = 0; i < strip_.width; ++i) {
      const int64_t across = directions_.second > 0 ? i : strip_.width - 1 - i;
      const Cell cell = strip_.cell(along, across);
      if (!system_.can_stand(cell)) continue;
      const bool is_closed = !system_.board.is_open(cell);
      sites_.push_back({across, is_closed, system_.start.contains(cell, system_.board.box),
                        system_.end.contains(cell, system_.board.box),
                        layers_.landing(is_closed, layers_.mark_at(cell))});
    }
  }

  void operator()(std::vector<uint64_t>& vector) const {
    std::shift_right(vector.begin(), vector.end() - 2, line_);
    std::fill_n(vector.begin(), line_, 0);
    std::vector<uint64_t> arrived(layers_.size);
    for (const Site& site : sites_) {
      std::ranges::fill(arrived, 0);
      for (const Transition& transition : layers_.transitions) {
        const Cell step = system_.moves[transition.move].step;
        const int64_t from = site.across - coordinate(step, 1 - strip_.axis);
        if (from >= 0 && from < strip_.width)
          ring_.add_times(
              arrived[transition.to],
              vector[std::abs(coordinate(step, strip_.axis)) * line_ + from * layers_.size + transition.from],
              transition.ways);
      }
      for (const int layer : layers_.first) ring_.add(arrived[layer], site.is_start ? vector.back() : 0);
      uint64_t* const counts = &vector[site.across * layers_.size];
      for (const auto [from, to] : site.landing) ring_.add(counts[to], arrived[from]);
      if (!site.is_closed)
        std::copy(arrived.begin() + layers_.standing, arrived.end(), counts + layers_.standing);
      if (!site.is_end) continue;
      for (const int layer : layers_.last) ring_.add(vector[vector.size() - 2], counts[layer]);
      if (system_.ends_absorb) std::fill_n(counts, layers_.standing, 0);
    }
  }

 private:
  struct Site {
    int64_t across;
    bool is_closed;
    bool is_start;
    bool is_end;
    LayerMap landing;
  };

  const System& system_;
  const Layers& layers_;
  const Stretches& strip_;
  ModularRing ring_;
  std::pair<int, int> directions_;
  int64_t line_;
  std::vector<Site> sites_;
};

void offer_strip(const SharedSystem& system, Offers& offers) {
  std::optional<Stretches> strip =
      system->layers && offers.wants(kStrip) ? stretches_of(*system, offers.context()) : std::nullopt;
  const auto directions = strip ? directions_of(system->moves, strip->axis) : std::nullopt;
  if (!directions) return;
  const auto width = static_cast<double>(strip->width);
  const double entries = width * system->layers->size * static_cast<double>(strip->reach + 1) + 2;
  if (entries > kMostEntries) return;
  if (directions->first < 0) std::ranges::reverse(strip->spans);
  const Work line =
      kAllocation +
      (entries + 4 * width * static_cast<double>(system->layers->transitions.size())) * kScalarAddition;
  Estimate estimate{
      .work = 100 * kAllocation, .bytes = 8192 * entries + (1 << 20), .least_bytes = 64 * entries};
  for (const Span span : strip->spans)
    estimate.work += 4 * width * kAllocation + work_to_iterate(line, static_cast<double>(span.size()),
                                                               entries, system->arithmetic.modulus);
  offers.add({.method = &kStrip,
              .estimate = estimate,
              .run =
                  [system, strip = std::move(*strip), directions = *directions,
                   bytes = estimate.least_bytes](Context& context) {
                    const Lease lease = context.reserve(bytes, "the counts across the strip");
                    Transfer transfer(*system, strip, directions);
                    std::vector<uint64_t> vector = transfer.first_vector();
                    for (size_t i = 0; i < strip.spans.size(); ++i) {
                      context.report(static_cast<double>(i) / static_cast<double>(strip.spans.size()));
                      transfer.look_at(strip.spans[i].lo);
                      iterate(std::cref(transfer), strip.spans[i].size(), vector, system->arithmetic.modulus,
                              context);
                    }
                    return Answer{.count = Count(Integer(vector[vector.size() - 2]))};
                  },
              .uses_layers = true});
}

constexpr std::array kStripMethods{&kStrip};

}  // namespace

const Engine kEngine{kStripMethods, kShape | kRays | kLayered | kAbsorbingEnds | kTwins, offer_strip};

}  // namespace wc::strip
