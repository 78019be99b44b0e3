// Moore's algorithm: start with one class for each output, and split the classes by where their letters lead
// until none splits. Time O(rounds * states * letters).
#include "model/expr/dfa.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

namespace wc::expr {
namespace {

// A long chain of states takes a round for each. Past this much work the states stay as they are.
constexpr double kMostEntriesRefined = 1 << 22;

std::vector<bool> reached_from(const Dfa& dfa, std::vector<int32_t> pending) {
  std::vector<bool> reached(dfa.states());
  while (!pending.empty()) {
    const int32_t state = pending.back();
    pending.pop_back();
    if (state == Dfa::kDead || reached[state]) continue;
    reached[state] = true;
    for (int32_t letter = 0; letter < dfa.letters; ++letter) pending.push_back(dfa.after(state, letter));
  }
  return reached;
}

std::vector<int32_t> classes_of(const Dfa& dfa) {
  std::vector<int32_t> classes = dfa.outputs;
  std::vector<int32_t> signature(dfa.letters + 1);
  const auto entries = static_cast<double>(dfa.next.size() + 8 * dfa.outputs.size());
  for (size_t known = 0, round = 0; static_cast<double>(round) * entries < kMostEntriesRefined; ++round) {
    boost::unordered_flat_map<std::vector<int32_t>, int32_t> numbers;
    std::vector<int32_t> finer(classes.size());
    for (int32_t state = 0; state < dfa.states(); ++state) {
      signature[dfa.letters] = classes[state];
      for (int32_t letter = 0; letter < dfa.letters; ++letter) {
        const int32_t to = dfa.after(state, letter);
        signature[letter] = to == Dfa::kDead ? Dfa::kDead : classes[to];
      }
      finer[state] = numbers.try_emplace(signature, numbers.size()).first->second;
    }
    classes = std::move(finer);
    if (numbers.size() == known || numbers.size() == classes.size()) return classes;
    known = numbers.size();
  }
  std::iota(classes.begin(), classes.end(), 0);
  return classes;
}

}  // namespace

void cut_dead_ends(Dfa& dfa) {
  std::vector<std::vector<int32_t>> sources(dfa.states());
  std::vector<int32_t> pending;
  for (int32_t state = 0; state < dfa.states(); ++state) {
    if (dfa.outputs[state] != 0) pending.push_back(state);
    for (int32_t letter = 0; letter < dfa.letters; ++letter) {
      if (const int32_t to = dfa.after(state, letter); to != Dfa::kDead) sources[to].push_back(state);
    }
  }
  std::vector<bool> lives(dfa.states());
  while (!pending.empty()) {
    const int32_t state = pending.back();
    pending.pop_back();
    if (!lives[state]) pending.insert(pending.end(), sources[state].begin(), sources[state].end());
    lives[state] = true;
  }
  for (int32_t& to : dfa.next) to = to != Dfa::kDead && lives[to] ? to : Dfa::kDead;
}

std::vector<int32_t> minimise(Dfa& dfa, const std::vector<int32_t>& entries) {
  const std::vector<int32_t> classes = classes_of(dfa);
  const std::vector<bool> reached = reached_from(dfa, entries);
  std::vector<int32_t> number_of_class(classes.size(), Dfa::kDead);
  std::vector<int32_t> kept;
  for (int32_t state = 0; state < dfa.states(); ++state) {
    if (!reached[state] || number_of_class[classes[state]] != Dfa::kDead) continue;
    number_of_class[classes[state]] = static_cast<int32_t>(kept.size());
    kept.push_back(state);
  }
  std::vector<int32_t> numbers(classes.size());
  for (size_t state = 0; state < numbers.size(); ++state) numbers[state] = number_of_class[classes[state]];
  Dfa small{dfa.letters};
  for (const int32_t state : kept) {
    small.outputs.push_back(dfa.outputs[state]);
    for (int32_t letter = 0; letter < dfa.letters; ++letter) {
      const int32_t to = dfa.after(state, letter);
      small.next.push_back(to == Dfa::kDead ? Dfa::kDead : numbers[to]);
    }
  }
  dfa = std::move(small);
  return numbers;
}

}  // namespace wc::expr
