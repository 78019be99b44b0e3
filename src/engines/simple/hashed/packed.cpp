// A step changes only a few slots. Every other slot stays unused, full or an end, so states that differ in
// those never merge. The states are kept in buckets by that pattern, and a step takes one bucket at a time:
// its hash table stays in the cache, and threads share nothing.
#include "engines/simple/hashed/packed.hpp"

#include <cstring>
#include <deque>

#include "arith/rings.hpp"
#include "base/workers.hpp"
#include "engines/simple/hashed/packed_key.hpp"

namespace wc::simple {
namespace {

constexpr std::string_view kPackedStates = "the frontier's states";
constexpr size_t kStatesInABucket = 2048;
constexpr int kMostBucketBits = 11;
constexpr Work kWorkForAPackedState = 40 * kScalarAddition;
// The steps of a larger graph are not kept for the next term.
constexpr size_t kMostStepsCarried = 1 << 16;

// The states between two steps. Each is its key and then its count.
struct Buckets {
  /// Each thread that made them has a list for each bucket.
  std::vector<std::deque<uint64_t>> lists{};
  int bits = 0;
  size_t states = 1;
  size_t limbs = 1;
  /// No count has more bits in its last limb.
  int top_bits = 1;
  size_t steps_taken = 0;
  Integer finished{};

  [[nodiscard]] double bytes() const {
    return 9.0 * static_cast<double>(states * (limbs + 2)) + 700.0 * static_cast<double>(lists.size());
  }
};

// What one term of a series leaves to the next.
struct Carried {
  std::vector<Step> steps{};
  std::pair<bool, uint64_t> arithmetic{};
  size_t key_bytes = 0;
  std::optional<Buckets> saved{};
  bool terms_begin_alike = true;
};

// One thread's tables.
template <class Key>
class BucketWorker {
  using Pack = Packing<Key>;
  static constexpr size_t kKeyWords = sizeof(Key) / 8;
  static constexpr size_t kBatch = 256;

 public:
  BucketWorker(const Arithmetic& arithmetic, Context& context)
      : is_modular_(arithmetic.is_modular()), ring_{arithmetic.modulus}, context_(context) {}

  /// `next` is the step after this one.
  void begin(const Step& step, const Step& next, size_t limbs_in, Buckets& out, size_t worker) {
    step_ = &step;
    limbs_in_ = limbs_in;
    limbs_ = out.limbs;
    lists_ = &out.lists[worker << out.bits];
    bucket_bits_ = out.bits;
    untouched_ = Pack::kTops & ~Pack::top_of(next.slot);
    for (const Choice& choice : next.choices) {
      for (const Side& side : {choice.in, choice.out})
        untouched_ &= side.node >= 0 ? ~Pack::top_of(side.slot) : ~Key{0};
    }
    for (const Step::Cramped& other : next.cramped) untouched_ &= ~Pack::top_of(other.slot);
    required_ = 0;
    for (unsigned slot = 0; slot < Pack::kSlots; ++slot)
      required_ |= (step.required_slots >> slot & 1) != 0 ? Pack::top_of(slot) : 0;
    made_ = 0;
    tops_ = 0;
  }

  void take(Buckets& in, size_t bucket) {
    size_t words = 0;
    for (size_t list = bucket; list < in.lists.size(); list += size_t{1} << in.bits)
      words += in.lists[list].size();
    const size_t states = words / (kKeyWords + limbs_in_);
    size_ = 1;
    make_room(2 * states + 1, words);
    sources_.clear();
    for (size_t list = bucket; list < in.lists.size(); list += size_t{1} << in.bits) {
      sources_.insert(sources_.end(), in.lists[list].begin(), in.lists[list].end());
      in.lists[list].clear();
    }
    for (size_t first = 0; first < states; first += kBatch, pulse_(kBatch))
      take_batch(first, std::min(states, first + kBatch));
    hand_on();
  }

  void finish(Buckets& out) {
    out.states += made_;
    out.top_bits = std::max<int>(out.top_bits, std::bit_width(tops_));
    out.finished += std::exchange(finished_, 0);
    made_lease_ = Lease();
  }

 private:
  struct Entry {
    Key key;
    const uint64_t* count;
  };

  // Keeps the table at most half full.
  void make_room(size_t states, size_t source_words) {
    if (states > INT32_MAX) over_limit("the frontier has over {} states; ask a smaller question", INT32_MAX);
    room_ = std::bit_ceil(states);
    const auto bytes = static_cast<double>(2 * room_ * (sizeof(Key) + 8 * limbs_ + 8) + 16 * source_words);
    if (bytes > tables_lease_.bytes()) context_.resize(tables_lease_, bytes, kPackedStates);
    keys_.resize(room_);
    counts_.resize(size_ * limbs_);
    counts_.resize(room_ * limbs_, 0);
    table_.assign(2 * room_, 0);
    shift_ = 63 - std::countr_zero(room_);
    for (uint32_t state = 1; state < size_; ++state) {
      size_t place = Pack::hash(keys_[state]) >> shift_;
      while (table_[place] != 0) place = (place + 1) & (table_.size() - 1);
      table_[place] = state;
    }
  }

  // Sorting the states by what the node is lets each choice run as a loop without branches.
  void take_batch(size_t first, size_t end) {
    std::array<size_t, 3> sizes{};
    const auto slot = static_cast<unsigned>(step_->slot);
    for (size_t state = first; state < end; ++state) {
      const uint64_t* const words = &sources_[state * (kKeyWords + limbs_in_)];
      Key key = 0;
      std::memcpy(&key, words, sizeof key);
      const unsigned mate = Pack::mate(key, slot);
      const size_t code = kLoose - 2 * size_t{mate == slot} - size_t{mate == Pack::kNoMate};
      sorted_[code][sizes[code]++] = {key, words + kKeyWords};
    }
    for (size_t code = 0; code < sizes.size(); ++code) {
      for (int64_t choice = step_->spans[code].lo; choice <= step_->spans[code].hi && sizes[code] > 0;
           ++choice)
        enter(apply(step_->choices[choice], {sorted_[code].data(), sizes[code]}));
    }
  }

  std::span<const Entry> apply(const Choice choice, std::span<const Entry> states) {
    const Step& step = *step_;
    const auto slot = static_cast<unsigned>(step.slot);
    const bool may_finish = step.may_finish;
    const bool closes_cycles = step.closes_cycles;
    const Key due = Key{step.flags_due} << Pack::kFlagShift;
    const Side& last = choice.out.node == Side::kNone ? choice.in : choice.out;
    const Key joined = Pack::top_of(slot) | (last.node >= 0 ? Pack::top_of(last.slot) : 0);
    size_t size = 0;
    for (const Entry state : states) {
      typename Pack::Outcome outcome{state.key};
      Pack::join(slot, choice.in, kHasStart, outcome);
      Pack::join(slot, choice.out, kHasEnd, outcome);
      const Key key = outcome.key;
      if (may_finish) {
        const Key settled = Pack::full_in(key) | (Pack::unused_in(key) & ~required_) | joined;
        if ((int{outcome.is_legal} & int{closes_cycles ? outcome.is_closed : outcome.is_whole} &
             int{settled == Pack::kTops}) != 0)
          add_finished(state.count);
      }
      found_[size] = {Pack::with(Pack::with(key, slot, slot), Pack::kTerminal, 0), state.count};
      size +=
          int{outcome.is_legal} & int{!outcome.is_closed} & int{!outcome.is_whole} & int{(key & due) == due};
    }
    for (const Step::Cramped other : step.cramped) {
      const auto own = static_cast<unsigned>(other.slot);
      for (const Entry state : std::span(found_.data(), std::exchange(size, 0))) {
        const unsigned mate = Pack::mate(state.key, own);
        const int is_unused = mate == own;
        found_[size] = {state.key ^ Key{-is_unused & (own ^ Pack::kNoMate)} << Pack::kBits * own,
                        state.count};
        size += (is_unused & int{!other.required}) | int{mate == Pack::kNoMate} |
                ((1 - is_unused) & int{other.sides != 0});
      }
    }
    return {found_.data(), size};
  }

  void add_finished(const uint64_t* count) {
    mpz_t view;
    mpz_add(finished_.get_mpz_t(), finished_.get_mpz_t(),
            mpz_roinit_n(view, count, static_cast<mp_size_t>(limbs_in_)));
  }

  // An empty place names state 0, which holds the key that is sought. So one test ends the search either way.
  void enter(std::span<const Entry> states) {
    if (size_ + states.size() >= room_) make_room(2 * (size_ + states.size()), sources_.size());
    Key* const keys = keys_.data();
    uint32_t* const table = table_.data();
    const size_t mask = table_.size() - 1;
    const int shift = shift_;
    const ModularRing ring = ring_;
    auto size = static_cast<uint32_t>(size_);
    for (const auto [key, count] : states) {
      keys[0] = key;
      size_t place = Pack::hash(key) >> shift;
      while (keys[table[place]] != key) place = (place + 1) & mask;
      const auto is_new = static_cast<uint32_t>(table[place] == 0);
      const uint32_t state = table[place] |= -is_new & size;
      keys[size] = key;
      size += is_new;
      if (is_modular_) {
        const uint64_t sum = counts_[state];
        counts_[state] =
            sum + *count - (-uint64_t{*count > ring.modulus.largest - sum} & ring.modulus.word());
      } else {
        uint64_t* const sum = &counts_[state * limbs_];
        mpn_add(sum, sum, static_cast<mp_size_t>(limbs_), count, static_cast<mp_size_t>(limbs_in_));
      }
    }
    size_ = size;
  }

  void hand_on() {
    made_ += size_ - 1;
    context_.resize(made_lease_, 9.0 * static_cast<double>(made_ * (kKeyWords + limbs_)), kPackedStates);
    for (size_t state = 1; state < size_; ++state) {
      const Key key = keys_[state];
      const Key pattern = (Pack::unused_in(key) & untouched_) | (Pack::full_in(key) & untouched_) >> 1;
      std::deque<uint64_t>& list = lists_[Pack::hash(pattern) >> 1 >> (63 - bucket_bits_)];
      for (const uint64_t word : std::bit_cast<std::array<uint64_t, kKeyWords>>(key)) list.push_back(word);
      for (size_t limb = 0; limb < limbs_; ++limb) list.push_back(counts_[state * limbs_ + limb]);
      tops_ |= counts_[(state + 1) * limbs_ - 1];
    }
  }

  bool is_modular_;
  ModularRing ring_;
  Context& context_;
  Pulse pulse_{context_};
  const Step* step_ = nullptr;
  size_t limbs_in_ = 1;
  size_t limbs_ = 1;
  std::deque<uint64_t>* lists_ = nullptr;
  int bucket_bits_ = 0;
  Key untouched_ = 0;
  Key required_ = 0;
  size_t made_ = 0;
  uint64_t tops_ = 0;
  Integer finished_;
  Lease made_lease_;
  Lease tables_lease_;

  std::vector<uint64_t> sources_;
  std::array<std::array<Entry, kBatch>, 3> sorted_;
  std::array<Entry, kBatch + 1> found_;
  /// The bucket's new states, from 1 on, and the hash table of their numbers.
  size_t size_ = 1;
  size_t room_ = 0;
  int shift_ = 0;
  std::vector<Key> keys_;
  std::vector<uint64_t> counts_;
  std::vector<uint32_t> table_;
};

template <class Key>
class PackedSweep {
 public:
  PackedSweep(const Graph& graph, const Order& order, const Arithmetic& arithmetic, Context& context)
      : taker_(graph, order), size_(order.nodes.size()), arithmetic_(arithmetic), context_(context) {
    const Key first = Packing<Key>::kAllUnused | Key{first_state(graph.counts_cycles).back()}
                                                     << Packing<Key>::kFlagShift;
    std::deque<uint64_t>& list = buckets_.lists.emplace_back();
    for (const uint64_t word : std::bit_cast<std::array<uint64_t, sizeof(Key) / 8>>(first))
      list.push_back(word);
    list.push_back(arithmetic.is_modular() ? ModularRing{arithmetic.modulus}.from(1) : 1);
  }

  Integer run(Share share) {
    if (const auto& carried = context_.control().carried; carried && size_ <= kMostStepsCarried)
      resume(*carried);
    double done = 0;
    for (Step step = step_at(buckets_.steps_taken); buckets_.steps_taken < size_ && buckets_.states > 0;) {
      if (carried_ != nullptr && buckets_.steps_taken + 1 == steps_in_common_ &&
          context_.fits(8 * buckets_.bytes()))
        carried_->saved = buckets_;
      Step next = step_at(buckets_.steps_taken + 1);
      take(step, next);
      step = std::move(next);
      // The nodes to come are guessed to be like this one.
      const auto states = static_cast<double>(buckets_.states + 1);
      const auto taken = static_cast<double>(buckets_.steps_taken);
      done += states;
      share.report(context_, std::min(done / (done + states * (static_cast<double>(size_) - taken)),
                                      taken / static_cast<double>(size_)));
    }
    return buckets_.finished;
  }

 private:
  // Each is asked for once, in order.
  Step step_at(size_t place) {
    return place >= size_ ? Step{} : carried_ != nullptr ? carried_->steps[place] : taker_.advance();
  }

  // The saved states are in buckets for the step after them, so that step must be in common too.
  void resume(std::any& holder) {
    if (!holder.has_value()) holder = Carried{};
    carried_ = std::any_cast<Carried>(&holder);
    steps_lease_ = context_.reserve(2048.0 * static_cast<double>(size_), "the frontier's steps");
    std::vector<Step> steps(size_);
    std::ranges::generate(steps, [&] { return taker_.advance(); });
    const std::pair arithmetic(arithmetic_.is_modular(), arithmetic_.modulus.largest);
    if (carried_->arithmetic == arithmetic && carried_->key_bytes == sizeof(Key))
      steps_in_common_ = std::ranges::mismatch(steps, carried_->steps).in1 - steps.begin();
    std::optional<Buckets>& saved = carried_->saved;
    if (saved && saved->steps_taken < steps_in_common_) buckets_ = std::move(*saved);
    const bool is_alike = carried_->steps.empty() || 2 * steps_in_common_ >= carried_->steps.size();
    *carried_ = {std::move(steps), arithmetic, sizeof(Key), {}, is_alike};
  }

  void take(const Step& step, const Step& next) {
    context_.resize(
        lease_, buckets_.bytes() + (carried_ != nullptr && carried_->saved ? carried_->saved->bytes() : 0),
        kPackedStates);
    const int64_t items = int64_t{1} << buckets_.bits;
    const int threads = static_cast<int>(std::min<int64_t>(
        items,
        context_.threads_for((static_cast<double>(buckets_.states) * kWorkForAPackedState).seconds())));
    // A sum has at most one term for each state and choice.
    const bool may_carry = !arithmetic_.is_modular() &&
                           buckets_.top_bits + std::bit_width(buckets_.states * step.choices.size()) > 64;
    Buckets out{
        .bits = std::min<int>(std::bit_width(buckets_.states / (context_.eager() ? 4 : kStatesInABucket)),
                              kMostBucketBits),
        .states = 0,
        .limbs = buckets_.limbs + size_t{may_carry},
        .steps_taken = buckets_.steps_taken + 1,
        .finished = buckets_.finished};
    out.lists.resize(static_cast<size_t>(threads) << out.bits);
    while (std::ssize(workers_) < threads) workers_.emplace_back(arithmetic_, context_);
    for (int worker = 0; worker < threads; ++worker)
      workers_[worker].begin(step, next, buckets_.limbs, out, worker);
    parallel_for(context_, threads, items,
                 [&](int64_t bucket, int worker) { workers_[worker].take(buckets_, bucket); });
    for (int worker = 0; worker < threads; ++worker) workers_[worker].finish(out);
    buckets_ = std::move(out);
  }

  Taker taker_;
  size_t size_;
  Arithmetic arithmetic_;
  Context& context_;
  Buckets buckets_;
  Lease lease_;
  Lease steps_lease_;
  std::deque<BucketWorker<Key>> workers_;
  Carried* carried_ = nullptr;
  size_t steps_in_common_ = 0;
};

}  // namespace

bool can_pack(const Graph& graph) {
  return graph.symmetric && std::ranges::all_of(graph.links, [](const Link& link) { return link.out == 1; });
}

Integer packed_count(const Graph& graph, const Order& order, const Arithmetic& arithmetic, Context& context,
                     Share share) {
  // The node that is being taken has a slot too. Tests take the wide keys for every other width.
  const bool is_narrow =
      order.width < Packing<uint64_t>::kSlots && !(context.eager() && order.width % 2 == 1);
  return is_narrow ? PackedSweep<uint64_t>(graph, order, arithmetic, context).run(share)
                   : PackedSweep<Uint128>(graph, order, arithmetic, context).run(share);
}

double share_left_to_take(const Order& order, const Context& context) {
  constexpr double kLinesRetaken = 5;
  const std::shared_ptr<std::any>& holder = context.control().carried;
  const Carried* const carried = std::any_cast<Carried>(holder.get());
  if (!holder || order.nodes.size() > kMostStepsCarried ||
      (carried != nullptr && !carried->terms_begin_alike))
    return 1;
  return std::min(1.0, kLinesRetaken * order.width / static_cast<double>(order.nodes.size() + 1));
}

}  // namespace wc::simple
