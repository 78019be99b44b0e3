#include "engines/simple/hashed/mates.hpp"

#include <algorithm>
#include <bit>

namespace wc::simple {
namespace {

// The end of a fragment is kLoose if the other end is a terminal, and else kMate + 2 * the other's slot.
// With one-way moves a tail, which awaits a move in, has 1 added.
enum Code : uint8_t { kUnused = 0, kFull = 1, kLoose = 2, kMate = 4 };
enum Flag : uint8_t { kHasStart = 1, kHasEnd = 2, kFinished = 4 };

constexpr int kSlots = kWidestFrontier + 1;
constexpr int kNoSlot = -1;
constexpr int kTaken = -2;

// An unused node is a fragment by itself. A terminal has no slot.
int far_end(const Mates& state, int slot) {
  if (slot == kNoSlot || state[slot] == kUnused) return slot;
  return state[slot] < kMate ? kNoSlot : (state[slot] - kMate) / 2;
}

}  // namespace

Taker::Taker(const Graph& graph, const Order& order)
    : graph_(graph),
      order_(order),
      starts_(graph.count(&Node::start)),
      ends_(graph.count(&Node::end)),
      starts_left_(starts_),
      ends_left_(ends_),
      required_ahead_(graph.count(&Node::required)),
      slots_(graph.size(), kNoSlot) {
  for (int node = 0; node < graph.size(); ++node)
    links_left_.push_back(static_cast<int>(graph.links_of(node).size()));
}

int Taker::slot_for(int node) {
  if (slots_[node] != kNoSlot) return slots_[node];
  const int slot = slots_[node] = std::countr_one(used_slots_);
  const bool required = graph_.nodes[node].required;
  used_slots_ |= 1U << slot;
  required_slots_ |= uint32_t{required} << slot;
  required_ahead_ -= int{required};
  return slot;
}

bool Taker::is_passable(int node) const {
  const Node& own = graph_.nodes[node];
  return !own.stop && !(own.start && starts_ == 1) && !(own.end && ends_ == 1);
}

void Taker::advance() {
  if (slot_ != kNoSlot) {
    used_slots_ &= ~(1U << slot_);
    required_slots_ &= ~(1U << slot_);
  }
  const int node = order_.nodes[taken_++];
  const Node& own = graph_.nodes[node];
  slot_ = slot_for(node);
  slots_[node] = kTaken;
  starts_left_ -= int{own.start};
  ends_left_ -= int{own.end};
  std::vector<Side> ins;
  std::vector<Side> outs;
  cramped_.clear();
  for (const Link& link : graph_.links_of(node)) {
    if (slots_[link.node] == kTaken) continue;
    const Node& other = graph_.nodes[link.node];
    const int slot = slot_for(link.node);
    if (link.in != 0) ins.push_back({link.node, slot, link.in, is_passable(link.node)});
    if (link.out != 0) outs.push_back({link.node, slot, link.out, is_passable(link.node)});
    const int sides = --links_left_[link.node] + int{other.start || other.end};
    if (sides < 2) cramped_.push_back({slot, sides, other.required});
  }
  if (own.start && !own.stop) ins.push_back({Side::kTerminal});
  if (own.end) outs.push_back({Side::kTerminal});
  list_choices(node, ins, outs);
}

void Taker::list_choices(int node, const std::vector<Side>& ins, const std::vector<Side>& outs) {
  const bool passable = is_passable(node);
  const auto add = [&](const Side& in, const Side& out) {
    if (passable || in.node == Side::kTerminal || out.node == Side::kTerminal) choices_.push_back({in, out});
  };
  const auto last = [&] { return std::ssize(choices_) - 1; };
  choices_.assign(1, {});
  spans_[kFull] = {0, 0};
  for (const Side& in : ins) {
    for (const Side& out : outs) {
      if (in.node != out.node && !(graph_.symmetric && out.node >= 0 && in.node > out.node)) add(in, out);
    }
  }
  spans_[kUnused] = {int{graph_.nodes[node].required}, last()};
  for (const Side& out : outs) add({}, out);
  const int64_t last_head = last();
  for (const Side& in : ins) {
    if (!graph_.symmetric || in.node == Side::kTerminal) add(in, {});
  }
  spans_[kLoose] = {spans_[kUnused].hi + 1, graph_.symmetric ? last() : last_head};
  spans_[kLoose + 1] = {last_head + 1, last()};
}

Span Taker::choices_for(const Mates& state) const {
  const int code = state.back() == kFinished ? int{kFull} : state[slot_];
  return spans_[code < kLoose ? code : kLoose + code % 2];
}

Taker::Result Taker::join(int from, int to, Mates& state) const {
  const int tail = far_end(state, from);
  const int head = far_end(state, to);
  if (tail != kNoSlot && tail == to) return Result::failed;
  if (from != tail) state[from] = kFull;
  if (to != head) state[to] = kFull;
  if (tail != kNoSlot) state[tail] = (head == kNoSlot ? kLoose : kMate + 2 * head) + int{!graph_.symmetric};
  if (head != kNoSlot) state[head] = tail == kNoSlot ? kLoose : kMate + 2 * tail;
  return tail == kNoSlot && head == kNoSlot ? Result::finished : Result::joined;
}

bool Taker::finish(Mates& state) const {
  for (int slot = 0; slot < kSlots; ++slot) {
    if (state[slot] >= kLoose || (state[slot] == kUnused && (required_slots_ >> slot & 1) != 0)) return false;
  }
  state = {};
  state.back() = kFinished;
  return required_ahead_ == 0;
}

bool Taker::apply(const Choice& choice, Mates& state) const {
  uint8_t& flags = state.back();
  if (flags == kFinished) return true;
  for (const bool inward : {true, false}) {
    const Side& side = inward ? choice.in : choice.out;
    if (side.node == Side::kNone) continue;
    if (side.node == Side::kTerminal) {
      const Flag role = inward ? kHasStart : kHasEnd;
      if ((flags & role) != 0) return false;
      flags |= role;
    } else if (const int code = state[side.slot]; code != kUnused) {
      if (code == kFull || !side.passable || (!graph_.symmetric && code % 2 == int{inward})) return false;
    }
    const Result result = inward ? join(side.slot, slot_, state) : join(slot_, side.slot, state);
    if (result != Result::joined) return result == Result::finished && finish(state);
  }
  state[slot_] = kUnused;
  for (const Cramped& other : cramped_) {
    uint8_t& code = state[other.slot];
    if (code == kUnused ? other.required : code != kFull && other.sides == 0) return false;
    if (code == kUnused) code = kFull;
  }
  return (starts_left_ > 0 || (flags & kHasStart) != 0) && (ends_left_ > 0 || (flags & kHasEnd) != 0);
}

int Taker::moves_missing(const Mates& state) {
  const auto ends =
      std::count_if(state.begin(), state.begin() + kSlots, [](uint8_t code) { return code >= kLoose; });
  const int terminals_to_come = 2 - std::popcount(unsigned{state.back()});
  return std::max(0, static_cast<int>(ends) - terminals_to_come + 1) / 2;
}

}  // namespace wc::simple
