#include "engines/simple/hashed/mates.hpp"

#include <algorithm>
#include <bit>

namespace wc::simple {
namespace {

constexpr int kSlots = kWidestFrontier + 1;
constexpr int kNoSlot = -1;
constexpr int kTaken = -2;

// An unused node is a fragment by itself. A terminal has no slot.
int far_end(const Mates& state, int slot) {
  if (slot == kNoSlot || state[slot] == kUnused) return slot;
  return state[slot] < kMate ? kNoSlot : (state[slot] - kMate) / 2;
}

enum class Joining { joined, closed, finished };

Joining join(int from, int to, bool symmetric, Mates& state) {
  const int tail = far_end(state, from);
  const int head = far_end(state, to);
  if (from != tail) state[from] = kFull;
  if (to != head) state[to] = kFull;
  if (tail != kNoSlot && tail == to) return Joining::closed;
  if (tail != kNoSlot) state[tail] = (head == kNoSlot ? kLoose : kMate + 2 * head) + int{!symmetric};
  if (head != kNoSlot) state[head] = tail == kNoSlot ? kLoose : kMate + 2 * tail;
  return tail == kNoSlot && head == kNoSlot ? Joining::finished : Joining::joined;
}

bool finish(const Step& step, Mates& state) {
  for (int slot = 0; slot < kSlots; ++slot) {
    if (state[slot] >= kLoose || (state[slot] == kUnused && (step.required_slots >> slot & 1) != 0))
      return false;
  }
  state = {};
  state.back() = kFinished;
  return step.may_finish;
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
  const int slot = slots_[node] = order_.slots.empty() ? std::countr_one(used_slots_) : order_.slots[node];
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

Step Taker::advance() {
  const int node = order_.nodes[taken_++];
  const Node& own = graph_.nodes[node];
  Step step{.slot = slot_for(node), .symmetric = graph_.symmetric, .closes_cycles = graph_.counts_cycles};
  slots_[node] = kTaken;
  starts_left_ -= int{own.start};
  ends_left_ -= int{own.end};
  std::vector<Side> ins;
  std::vector<Side> outs;
  for (const Link& link : graph_.links_of(node)) {
    if (slots_[link.node] == kTaken) continue;
    const Node& other = graph_.nodes[link.node];
    const int slot = slot_for(link.node);
    if (link.in != 0) ins.push_back({link.node, slot, link.in, is_passable(link.node), link.length});
    if (link.out != 0) outs.push_back({link.node, slot, link.out, is_passable(link.node), link.length});
    const int sides = --links_left_[link.node] + int{other.start || other.end};
    if (sides < 2) step.cramped.push_back({slot, sides, other.required});
  }
  if (own.start && !own.stop) ins.push_back({Side::kTerminal});
  if (own.end) outs.push_back({Side::kTerminal});
  list_choices(node, ins, outs, step);
  step.may_finish = required_ahead_ == 0;
  step.required_slots = required_slots_;
  step.flags_due = (starts_left_ == 0 ? kHasStart : 0) | (ends_left_ == 0 ? kHasEnd : 0);
  if (taken_ == graph_.size()) step.flags_due = kFinished;
  used_slots_ &= ~(1U << step.slot);
  required_slots_ &= ~(1U << step.slot);
  return step;
}

void Taker::list_choices(int node, const std::vector<Side>& ins, const std::vector<Side>& outs,
                         Step& step) const {
  const bool passable = is_passable(node);
  const auto add = [&](const Side& in, const Side& out) {
    if (passable || in.node == Side::kTerminal || out.node == Side::kTerminal)
      step.choices.push_back({in, out});
  };
  const auto last = [&] { return std::ssize(step.choices) - 1; };
  step.choices.assign(1, {});
  step.spans[kFull] = {0, 0};
  for (const Side& in : ins) {
    for (const Side& out : outs) {
      if (in.node != out.node && !(graph_.symmetric && out.node >= 0 && in.node > out.node)) add(in, out);
    }
  }
  step.spans[kUnused] = {int{graph_.nodes[node].required}, last()};
  for (const Side& out : outs) add({}, out);
  const int64_t last_head = last();
  for (const Side& in : ins) {
    if (!graph_.symmetric || in.node == Side::kTerminal) add(in, {});
  }
  step.spans[kLoose] = {step.spans[kUnused].hi + 1, graph_.symmetric ? last() : last_head};
  step.spans[kLoose + 1] = {last_head + 1, last()};
}

Span Step::choices_for(const Mates& state) const {
  const int code = state.back() == kFinished ? int{kFull} : state[slot];
  return spans[code < kLoose ? code : kLoose + code % 2];
}

bool Step::apply(const Choice& choice, Mates& state) const {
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
      if (code == kFull || !side.passable || (!symmetric && code % 2 == int{inward})) return false;
    }
    const Joining result =
        inward ? join(side.slot, slot, symmetric, state) : join(slot, side.slot, symmetric, state);
    if (result != Joining::joined)
      return (result == Joining::closed) == closes_cycles && finish(*this, state);
  }
  state[slot] = kUnused;
  for (const Cramped& other : cramped) {
    uint8_t& code = state[other.slot];
    if (code == kUnused ? other.required : code != kFull && other.sides == 0) return false;
    if (code == kUnused) code = kFull;
  }
  return (flags & flags_due) == flags_due;
}

Mates first_state(bool counts_cycles) {
  Mates state{};
  if (counts_cycles) state.back() = kHasStart | kHasEnd;
  return state;
}

int moves_missing(const Mates& state) {
  const auto ends =
      std::count_if(state.begin(), state.begin() + kSlots, [](uint8_t code) { return code >= kLoose; });
  const int terminals_to_come = 2 - std::popcount(unsigned{state.back()});
  return std::max(0, static_cast<int>(ends) - terminals_to_come + 1) / 2;
}

}  // namespace wc::simple
