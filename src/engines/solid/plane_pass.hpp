// One pass over the planes of a frame, in any ring. It keeps only the planes that the moves reach back to,
// and of each line only the span that is on the board. Threads take planes in turn, each trailing the last.
#pragma once

#include "arith/rings.hpp"
#include "base/workers.hpp"
#include "engines/budget/sum_kernel.hpp"
#include "engines/solid/roles.hpp"

namespace wc::solid {

template <class Ring>
class PlanePass {
 public:
  using Value = typename Ring::Value;
  /// Gets the counts that are to be read, from any of the threads: those of `first`, `first + step` and so
  /// on.
  using Reader = std::function<void(int worker, Cell first, Cell step, std::span<const Value> counts)>;

  /// `frame` leads the question's moves forward, whichever way the pass goes.
  PlanePass(const Question& question, const Box& box, const Frame& frame, bool backward, const Ring& ring,
            Context& context)
      : frame_(backward ? frame.reversed() : frame),
        roles_(question, box, frame_, backward, context),
        backward_(backward),
        ring_(ring),
        context_(context) {
    if constexpr (std::is_same_v<Ring, ModularRing>)
      add_vectors_ = budget::sum_kernel<uint64_t>(context.simd(), ring.modulus);
    for (const Move& move : frame.moves_in(box, question.moves)) {
      const bool in_line = move.step.row == 0 && move.step.col == 0;
      (in_line ? in_line_ : across_).push_back({move.step, move.ways, move.ray ? channels_++ : 0});
      planes_back_ = std::max(planes_back_, move.step.row);
      lines_ahead_ = std::max(lines_ahead_, -move.step.col);
    }
  }

  /// Reports progress from `share_before` to `share_before + share`.
  void run(int workers, const Reader& read, double share_before, double share) {
    const Span planes = roles_.planes();
    const Lease lease = context_.reserve(sizeof(Plane) * static_cast<double>(planes_back_ + workers), kWhat);
    planes_ = std::vector<Plane>(planes_back_ + workers);
    run_workers(context_, workers, [&](int number) {
      Worker worker{number, workers > 1, read, Pulse(context_)};
      for (int64_t plane = planes.lo + number; plane <= planes.hi; plane += workers) {
        sweep_plane(plane, worker);
        if ((plane - planes.lo) % (1 + planes.size() / 1024) == 0)
          context_.report(share_before + share * static_cast<double>(plane - planes.lo) /
                                             static_cast<double>(planes.size()));
      }
    });
    planes_.clear();
  }

 private:
  static constexpr std::string_view kWhat = "the planes of counts";
  static constexpr bool kExact = std::is_same_v<Value, Integer>;
  // Of 64-bit lanes. The kernel is given only whole vectors, because a line's neighbours lie right beside it.
  static constexpr int64_t kWidestVector = budget::kMostLanes / 2;

  struct Term {
    Cell step;
    uint64_t ways = 1;
    /// What it reads: the counts, which are channel 0, or a ray's running sums.
    int64_t channel = 0;
  };
  struct Source {
    const Value* values = nullptr;
    /// The places in the line that it feeds.
    Span part;

    [[nodiscard]] const Value* at(int64_t place) const { return values + (place - part.lo); }
  };
  struct Line {
    Span cells;
    /// Where its channels start in the plane's values, one after another.
    int64_t first = 0;
  };
  // Aligned so that threads share no cache line.
  struct alignas(64) Plane {
    Span lines;
    std::vector<Line> spans;
    Buffer<Value> values;
    std::vector<uint8_t> roles;
    Lease lease;
    Lease digits;
    /// Which plane this is, once its spans are set. It and all earlier planes are done before `done_before`.
    std::atomic<int64_t> number = INT64_MIN;
    std::atomic<int64_t> done_before = 0;
  };
  struct Worker {
    int number;
    bool shares;
    const Reader& read;
    Pulse pulse;
    /// Of the plane in hand, so far.
    double digits = 0;
  };

  Plane& plane_at(int64_t plane) { return planes_[(plane - roles_.planes().lo) % planes_.size()]; }

  void await_last_plane(int64_t plane, int64_t line, const Worker& worker) {
    if (!worker.shares || plane == roles_.planes().lo) return;
    const Plane& last = plane_at(plane - 1);
    wait_until(context_, [&] {
      return last.number.load(std::memory_order_acquire) == plane - 1 &&
             last.done_before.load(std::memory_order_acquire) > line;
    });
  }

  // What the list held is lost. It grows by a quarter at least, so that it does so seldom.
  template <class List>
  void make_room(Plane& plane, List& list, double size) {
    if (size <= static_cast<double>(list.size())) return;
    const auto each = static_cast<double>(sizeof(typename List::value_type));
    const double others = plane.lease.bytes() - each * static_cast<double>(list.size());
    size = std::max(size, 1.25 * static_cast<double>(list.size()));
    context_.resize(plane.lease, others + each * size, kWhat);
    list = List();
    list.resize(static_cast<size_t>(size));
  }

  void lay_out(Plane& plane, int64_t number, Worker& worker) {
    plane.lines = roles_.lines_in(number);
    make_room(plane, plane.spans, static_cast<double>(plane.lines.size()));
    double values = 0;
    int64_t longest = 0;
    for (int64_t i = 0; i < plane.lines.size(); ++i, worker.pulse()) {
      const Span cells = roles_.cells_in(number, plane.lines.lo + i);
      // Past this the values do not fit, and the place is never used.
      plane.spans[i] = {cells, static_cast<int64_t>(std::min(values, 0x1p52))};
      values += static_cast<double>(cells.size()) * static_cast<double>(channels_);
      longest = std::max(longest, cells.size());
    }
    make_room(plane, plane.values, values);
    make_room(plane, plane.roles, static_cast<double>(longest));
  }

  void sweep_plane(int64_t number, Worker& worker) {
    Plane& plane = plane_at(number);
    lay_out(plane, number, worker);
    await_last_plane(number, INT64_MIN, worker);
    plane.done_before.store(INT64_MIN + 1, std::memory_order_relaxed);
    plane.number.store(number, std::memory_order_release);
    worker.digits = 0;
    for (int64_t line = plane.lines.lo; line <= plane.lines.hi; ++line) {
      await_last_plane(number, line + lines_ahead_, worker);
      sweep_line(plane, number, line, worker);
      if (worker.shares) plane.done_before.store(line + 1, std::memory_order_release);
    }
    await_last_plane(number, INT64_MAX - 1, worker);
    plane.done_before.store(INT64_MAX, std::memory_order_release);
    worker.pulse();
  }

  // What lies one step of the term before the cells of a line.
  Source source_of(const Term& term, Cell corner, int64_t size) {
    const Cell from = corner - term.step;
    if (from.row < roles_.planes().lo) return {};
    const Plane& plane = plane_at(from.row);
    if (!plane.lines.contains(from.col)) return {};
    const auto [cells, first] = plane.spans[from.col - plane.lines.lo];
    const Span part = overlap(cells, {from.z, from.z + size - 1});
    if (part.empty()) return {};
    return {&plane.values[first + term.channel * cells.size() + (part.lo - cells.lo)],
            {part.lo - from.z, part.hi - from.z}};
  }

  // `sums` may be `a`.
  void add_lists(Value* sums, const Value* a, const Value* b, int64_t size, Worker& worker) const {
    int64_t i = 0;
    if constexpr (std::is_same_v<Ring, ModularRing>) {
      i = size & -kWidestVector;
      if (i > 0) add_vectors_(sums, std::array{a, b}, i, ring_.modulus);
    }
    for (const Ring ring = ring_; i < size; ++i) {
      if constexpr (kExact) {
        sums[i] = a[i] + b[i];
        worker.pulse(static_cast<int64_t>(mpz_size(sums[i].get_mpz_t()) / 8));
      } else {
        ring.add(sums[i] = a[i], b[i]);
      }
    }
  }

  void add_source(Value* sums, const Source& source, Span within, uint64_t ways, Worker& worker) const {
    const Span part = overlap(source.part, within);
    if (part.empty()) return;
    if (ways == 1) return add_lists(sums + part.lo, sums + part.lo, source.at(part.lo), part.size(), worker);
    for (int64_t i = part.lo; i <= part.hi; ++i, worker.pulse(kExact ? 16 : 1))
      ring_.add_times(sums[i], *source.at(i), ways);
  }

  // Sets every channel of a line to what flows into it from other lines.
  void gather_line(Value* counts, Cell corner, int64_t size, Worker& worker) {
    // Where the first two terms both reach, their sum needs no zeros to start from.
    Span paired;
    if (across_.size() >= 2 && across_[0].ways == 1 && across_[1].ways == 1) {
      const Source a = source_of(across_[0], corner, size);
      const Source b = source_of(across_[1], corner, size);
      if (const Span both = overlap(a.part, b.part); !both.empty()) {
        paired = both;
        add_lists(counts + both.lo, a.at(both.lo), b.at(both.lo), both.size(), worker);
      }
    }
    std::for_each(counts, counts + paired.lo, set_zero<Value>);
    std::for_each(counts + paired.hi + 1, counts + size * channels_, set_zero<Value>);
    for (size_t k = 0; k < across_.size(); ++k) {
      const Term& term = across_[k];
      const Span done = k < 2 ? paired : Span{};
      if (done.size() == size && term.channel == 0) continue;
      const Source source = source_of(term, corner, size);
      add_source(counts, source, {0, done.lo - 1}, term.ways, worker);
      add_source(counts, source, {done.hi + 1, size - 1}, term.ways, worker);
      if (term.channel != 0) add_source(counts + term.channel * size, source, source.part, 1, worker);
    }
  }

  // Going forward, a route may arrive where routes stop. Going backward, only the empty route leaves there.
  void play_role(Value& count, uint8_t role, Cell cell, Worker& worker) const {
    if ((role & kShut) != 0) return set_zero(count);
    if ((role & kStop) != 0 && backward_) set_zero(count);
    if ((role & kSeed) != 0) ring_.add(count, ring_.from(1));
    if ((role & kStop) == 0) return;
    if ((role & kRead) != 0) worker.read(worker.number, frame_.to_board(cell), {}, {&count, 1});
    if (!backward_) set_zero(count);
  }

  // All but the cells where routes stop, which have been read.
  void read_line(const Value* counts, const uint8_t* roles, Cell corner, int64_t size, Worker& worker) const {
    constexpr int64_t kMostAtOnce = 1 << 10;
    const auto is_read = [&](int64_t i) { return (roles[i] & (kRead | kShut | kStop)) == kRead; };
    for (int64_t i = 0; i < size;) {
      const int64_t first = i++;
      if (!is_read(first)) continue;
      while (i < std::min(size, first + kMostAtOnce) && is_read(i)) ++i;
      worker.read(worker.number, frame_.to_board(corner + Cell{0, 0, first}), frame_.to_board({0, 0, 1}),
                  {counts + first, counts + i});
      worker.pulse((i - first) * (kExact ? 16 : 1));
    }
  }

  void sweep_line(Plane& plane, int64_t number, int64_t line, Worker& worker) {
    const auto [cells, first] = plane.spans[line - plane.lines.lo];
    const int64_t size = cells.size();
    worker.pulse(1 + size);
    if (size == 0) return;
    const Cell corner{number, line, cells.lo};
    Value* const counts = &plane.values[first];
    uint8_t* const roles = plane.roles.data();
    const bool has_reads = roles_.fill(number, line, cells, roles);
    gather_line(counts, corner, size, worker);
    const Ring ring = ring_;
    for (int64_t i = 0; i < size; ++i) {
      if constexpr (!kExact) i = add_along_plain_cells(counts, roles, i, size - 1);
      for (const Term& term : in_line_) {
        if (i < term.step.z) continue;
        const Value& before = counts[term.channel * size + i - term.step.z];
        ring.add_times(counts[i], before, term.ways);
        if (term.channel != 0) counts[term.channel * size + i] = before;
      }
      if ((roles[i] & ~kRead) != 0) play_role(counts[i], roles[i], corner + Cell{0, 0, i}, worker);
      for (Value* sum = counts + size + i; sum < counts + size * channels_; sum += size) {
        (roles[i] & kShut) != 0 ? set_zero(*sum) : ring.add(*sum, counts[i]);
      }
      if constexpr (kExact) charge_digits(plane, counts[i], worker);
    }
    if (has_reads) read_line(counts, roles, corner, size, worker);
  }

  // The common case, with the running sum in a register: jumps only, of which one goes to the next cell
  // of the line. It returns the first cell from `i` on that it leaves undone, which is at most `last`.
  int64_t add_along_plain_cells(Value* counts, const uint8_t* roles, int64_t i, int64_t last) const {
    if (i == 0 || channels_ > 1 || in_line_.size() != 1 || in_line_[0].step.z != 1 || in_line_[0].ways != 1)
      return i;
    const Ring ring = ring_;
    for (Value sum = counts[i - 1]; i < last && (roles[i] & ~kRead) == 0; ++i) {
      ring.add(sum, counts[i]);
      counts[i] = sum;
    }
    return i;
  }

  void charge_digits(Plane& plane, const Value& count, Worker& worker) {
    const double bytes = Ring::heap_bytes(count) * static_cast<double>(channels_);
    worker.pulse(static_cast<int64_t>(bytes) / 64);
    if ((worker.digits += bytes) > plane.digits.bytes())
      context_.resize(plane.digits, 1.1 * worker.digits,
                      "the exact counts (--mod and --approx keep them small)");
  }

  Frame frame_;
  Roles roles_;
  bool backward_;
  Ring ring_;
  Context& context_;
  budget::SumKernel<uint64_t> add_vectors_ = nullptr;
  std::vector<Term> in_line_;
  std::vector<Term> across_;
  int64_t channels_ = 1;
  int64_t planes_back_ = 1;
  int64_t lines_ahead_ = 0;
  std::vector<Plane> planes_;
};

}  // namespace wc::solid
