// Each node takes two passes. The first finds the new states by hashing, with the range of lengths that each
// can have. The second adds runs of counts along the arrows, in one array without gaps.
#include "engines/simple/hashed/layers.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <cstring>

#include "arith/rings.hpp"

namespace wc::simple {
namespace {

constexpr std::string_view kFrontierStates = "the frontier's states";

template <class Items>
double bytes_of(const Items& items) {
  return static_cast<double>(items.capacity() * sizeof(items[0]));
}

}  // namespace

struct Layers::Index {
  using Entry = std::pair<const Mates, uint32_t>;

  boost::unordered_flat_map<Mates, uint32_t, MatesHash, std::equal_to<>, BufferAllocator<Entry>> numbers;
  Buffer<Mates> states;
  Lease lease;

  [[nodiscard]] double table_bytes() const {
    return static_cast<double>((numbers.bucket_count() + 64) * (sizeof(Entry) + 2));
  }
};

struct Layers::Candidate {
  Mates state;
  uint32_t from;
  uint32_t choice;
  int least;
  int most;
};

const uint64_t* Layer::count_at(uint32_t state, int length) const {
  const Lengths& own = lengths[state];
  if (length < own.least || length > own.most || (length - own.least) % stride != 0) return nullptr;
  return &counts[(own.first + (length - own.least) / stride) * words];
}

Integer Layer::integer_at(uint32_t state, int length) const {
  Integer value;
  if (const uint64_t* limbs = count_at(state, length)) {
    mpz_import(value.get_mpz_t(), words, -1, sizeof(uint64_t), 0, 0, limbs);
  }
  return value;
}

Layers::Layers(const Graph& graph, const Order& order, const Arithmetic& arithmetic, bool by_length,
               Context& context)
    : taker_(graph, order),
      arithmetic_(arithmetic),
      by_length_(by_length),
      most_steps_(graph.most_steps()),
      context_(context),
      states_{first_state(graph.counts_cycles)},
      index_(std::make_unique<Index>()) {
  current_.lengths.emplace_back();
  current_.stride = by_length ? length_stride(graph) : 1;
  if (arithmetic.is_approx()) {
    current_.words = 2;
    current_.counts.assign({std::bit_cast<uint64_t>(1.0), 0});
  } else {
    current_.counts.assign(1, arithmetic.is_exact() ? 1 : ModularRing{arithmetic.modulus}.from(1));
  }
}

Layers::~Layers() = default;

void Layers::charge(Layer& next, double coming_bytes) {
  context_.resize(index_->lease, bytes_of(states_) + bytes_of(index_->states) + index_->table_bytes(),
                  kFrontierStates);
  context_.resize(
      next.lease,
      bytes_of(next.arrows) + bytes_of(next.lengths) + bytes_of(next.choices) + sizeof(Layer) + coming_bytes,
      kFrontierStates);
}

void Layers::enter(std::span<const Candidate> candidates, Layer& next) {
  auto& [numbers, states, lease] = *index_;
  // Each table is charged before it grows, for its old block and its new one.
  const auto make_room = [&](auto& items, size_t first_size) {
    if (items.size() + candidates.size() <= items.capacity()) return;
    const size_t size = std::max(items.size() + items.size() / 2, first_size) + candidates.size();
    if (size > UINT32_MAX) over_limit("the frontier has over {} states; ask a smaller question", INT32_MAX);
    charge(next, static_cast<double>(size * sizeof(items[0])));
    items.reserve(size);
  };
  make_room(states, 0);
  make_room(next.lengths, states_.size() + states_.size() / 8);
  make_room(next.arrows, std::max(states_.size(), current_.arrows.size()) * 9 / 8);
  if (numbers.size() + candidates.size() > numbers.max_load()) {
    charge(next, 2 * index_->table_bytes());
    numbers.reserve(numbers.size() + candidates.size());
  }
  for (const auto& [state, from, choice, least, most] : candidates) {
    const auto [entry, is_new] = numbers.try_emplace(state, static_cast<uint32_t>(states.size()));
    if (is_new) {
      states.push_back(state);
      next.lengths.emplace_back();
    }
    if (by_length_) {
      Lengths& known = next.lengths[entry->second];
      known.least = is_new ? least : std::min(known.least, least);
      known.most = std::max(known.most, most);
    }
    Arrow& arrow = next.arrows.emplace_back();
    arrow = {from, entry->second, choice};
  }
}

// States are written byte by byte and hashed word by word, which stalls unless some time lies between.
void Layers::find_states(Layer& next) {
  index_->numbers.clear();
  index_->states.clear();
  std::array<Candidate, 64> waiting;
  size_t size = 0;
  for (uint32_t from = 0; from < states_.size(); ++from) {
    const Span suited = step_.choices_for(states_[from]);
    pulse_(1 + suited.size());
    for (auto choice = static_cast<uint32_t>(suited.lo); choice <= suited.hi; ++choice) {
      Candidate& found = waiting[size] = {states_[from], from, choice, 0, 0};
      if (!step_.apply(next.choices[choice], found.state)) continue;
      if (by_length_) {
        const int moves = next.choices[choice].moves();
        found.least = current_.lengths[from].least + moves;
        found.most = std::min(current_.lengths[from].most + moves, most_steps_ - moves_missing(found.state));
        if (found.least > found.most) continue;
      }
      if (++size == waiting.size()) enter({waiting.data(), std::exchange(size, 0)}, next);
    }
  }
  enter({waiting.data(), size}, next);
  states_.swap(index_->states);
}

// Makes sure that no sum along the arrows carries out of its limbs.
void Layers::widen(const Layer& next) {
  const size_t words = current_.words;
  uint64_t top = 0;
  for (size_t i = words - 1; i < current_.counts.size(); i += words) top |= current_.counts[i];
  size_t heaviest = 0;
  for (const Choice& choice : next.choices) {
    heaviest =
        std::max<size_t>(heaviest, std::bit_width(choice.in.ways - 1) + std::bit_width(choice.out.ways - 1));
  }
  const size_t wider = words + (std::bit_width(top) + heaviest + std::bit_width(next.arrows.size())) / 65;
  if (wider == words) return;
  const size_t size = current_.counts.size() / words;
  context_.resize(current_.lease, current_.lease.bytes() + 8.0 * size * wider, kFrontierStates);
  Buffer<uint64_t> counts(size * wider, 0);
  for (size_t i = 0; i < size; ++i) std::copy_n(&current_.counts[i * words], words, &counts[i * wider]);
  current_.counts = std::move(counts);
  current_.words = wider;
  context_.resize(current_.lease, current_.lease.bytes() - 8.0 * size * words, kFrontierStates);
}

void Layers::add_run(uint64_t* sums, const uint64_t* terms, size_t words, const Choice& choice) {
  const uint64_t in = choice.in.ways;
  const uint64_t out = choice.out.ways;
  if (arithmetic_.is_modular()) {
    const ModularRing ring{arithmetic_.modulus};
    for (size_t i = 0; i < words; ++i)
      ring.add_times(sums[i], in == 1 ? terms[i] : ring.multiply(terms[i], in), out);
  } else if (arithmetic_.is_approx()) {
    const auto read = [](const uint64_t* at) {
      return Approx{std::bit_cast<double>(at[0]), static_cast<int64_t>(at[1])};
    };
    for (size_t i = 0; i < words; i += 2) {
      Approx sum = read(sums + i);
      ApproxRing::add_times(
          sum, in == 1 ? read(terms + i) : ApproxRing::multiply(read(terms + i), ApproxRing::from(in)), out);
      sums[i] = std::bit_cast<uint64_t>(sum.mantissa);
      sums[i + 1] = sum.exponent;
    }
  } else if (in == 1 && out == 1) {
    // No count carries into the next, so a whole run adds as one number.
    mpn_add_n(sums, sums, terms, static_cast<mp_size_t>(words));
  } else {
    const Uint128 ways = Uint128{in} * out;
    mpn_addmul_1(sums, terms, static_cast<mp_size_t>(words), static_cast<uint64_t>(ways));
    if (words > 1)
      mpn_addmul_1(sums + 1, terms, static_cast<mp_size_t>(words - 1), static_cast<uint64_t>(ways >> 64));
  }
}

void Layers::add_counts(Layer& next) {
  const int halving = current_.stride - 1;
  uint64_t size = 0;
  for (Lengths& lengths : next.lengths) {
    lengths.first = size;
    size += ((lengths.most - lengths.least) >> halving) + 1;
  }
  const size_t words = next.words = current_.words;
  charge(next, 8.0 * size * words);
  next.counts.assign(size * words, 0);
  for (const Arrow& arrow : next.arrows) {
    const Choice& choice = next.choices[arrow.choice];
    const Lengths& from = current_.lengths[arrow.from];
    const Lengths& to = next.lengths[arrow.to];
    const int least = from.least + (by_length_ ? choice.moves() : 0);
    const size_t run = (std::min(from.most - from.least, to.most - least) >> halving) + 1;
    add_run(&next.counts[(to.first + ((least - to.least) >> halving)) * words],
            &current_.counts[from.first * words], run * words, choice);
    pulse_(1 + static_cast<int64_t>(run * words / 8));
  }
}

Layer Layers::advance() {
  step_ = taker_.advance();
  Layer next;
  next.choices = step_.choices;
  next.stride = current_.stride;
  find_states(next);
  if (arithmetic_.is_exact()) widen(next);
  add_counts(next);
  return std::exchange(current_, std::move(next));
}

}  // namespace wc::simple
