#include "system/state_table.hpp"

#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>

namespace wc {
namespace {

using Fields = std::array<uint64_t, sizeof(State) / sizeof(uint64_t)>;
constexpr StateId kUnseen = UINT32_MAX;

}  // namespace

// Finds the earlier state that has the same key as the last one.
class StateTable::Index {
 public:
  Index(const StateMachine& machine, double direct_bytes)
      : reach_(machine.reach()),
        flights_(machine.highest().flight + 1),
        places_(static_cast<size_t>(direct_bytes) / sizeof(StateId)),
        hashed_(0, Keys{this}, Keys{this}) {}

  StateId find_or_add(const StateTable& table, const State& state, StateId last) {
    table_ = &table;
    if (places_ == 0) return *hashed_.insert(last).first;
    if (direct_.empty()) direct_.assign(places_, kUnseen);
    StateId& known = direct_[reach_.index(state.cell) * flights_ + state.flight];
    return known == kUnseen ? known = last : known;
  }

  [[nodiscard]] double bytes() const {
    return static_cast<double>(direct_.size() * sizeof(StateId) +
                               3 * hashed_.bucket_count() * (sizeof(StateId) + 1));
  }

 private:
  struct Keys {
    const Index* index;
    [[nodiscard]] std::span<const uint64_t> key(StateId id) const {
      return std::span(index->table_->keys_).subspan(id * index->table_->words_, index->table_->words_);
    }
    size_t operator()(StateId id) const { return boost::hash_range(key(id).begin(), key(id).end()); }
    bool operator()(StateId a, StateId b) const { return std::ranges::equal(key(a), key(b)); }
  };

  const StateTable* table_ = nullptr;
  Box reach_;
  int64_t flights_;
  size_t places_;
  Buffer<StateId> direct_;
  boost::unordered_flat_set<StateId, Keys, Keys> hashed_;
};

double StateTable::direct_bytes(const StateMachine& machine, double most_direct_places) {
  const System& system = machine.system();
  const double places = machine.reach().volume() * static_cast<double>(machine.highest().flight + 1);
  const bool direct = !machine.has_counters() && !system.board.is_shaped() && places <= most_direct_places;
  return direct ? places * sizeof(StateId) : 0;
}

StateTable::StateTable(const StateMachine& machine, double most_direct_places)
    : lowest_(machine.lowest()),
      index_(std::make_unique<Index>(machine, direct_bytes(machine, most_direct_places))) {
  const auto lowest = std::bit_cast<Fields>(lowest_);
  const auto highest = std::bit_cast<Fields>(machine.highest());
  int used = 0;
  for (size_t i = 0; i < lowest.size(); ++i) {
    const auto bits = static_cast<int>(std::bit_width(highest[i] - lowest[i]));
    if (bits == 0) continue;
    if (used + bits > 64) {
      ++words_;
      used = 0;
    }
    fields_.push_back({i, words_ - 1, used, ~uint64_t{0} >> (64 - bits)});
    used += bits;
  }
}

StateTable::StateTable(StateTable&&) noexcept = default;
StateTable::~StateTable() = default;

StateId StateTable::append(const State& state) {
  const size_t first_word = keys_.size();
  const size_t next = words_ == 1 ? first_word : size();
  if (next == kUnseen) over_limit("this question has over {} states; ask a smaller one", kUnseen);
  const auto lowest = std::bit_cast<Fields>(lowest_);
  const auto values = std::bit_cast<Fields>(state);
  for (size_t word = 0; word < words_; ++word) keys_.push_back(0);
  for (const Field& field : fields_) {
    keys_[first_word + field.word] |= (values[field.index] - lowest[field.index]) << field.shift;
  }
  return static_cast<StateId>(next);
}

StateId StateTable::intern(const State& state) {
  const StateId next = append(state);
  const StateId id = index_->find_or_add(*this, state, next);
  if (id != next) keys_.resize(keys_.size() - words_);
  return id;
}

void StateTable::close() { index_.reset(); }

State StateTable::operator[](StateId id) const {
  auto values = std::bit_cast<Fields>(lowest_);
  for (const Field& field : fields_)
    values[field.index] += keys_[id * words_ + field.word] >> field.shift & field.mask;
  return std::bit_cast<State>(values);
}

double StateTable::bytes() const {
  const auto keys = static_cast<double>(keys_.capacity() * sizeof(uint64_t));
  return index_ ? 3 * keys + index_->bytes() : keys;
}

}  // namespace wc
