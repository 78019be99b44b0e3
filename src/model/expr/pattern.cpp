// either = chain {"|" chain};  chain = {item {"*" | "+" | "?" | "{m,n}"}};
// item = name | "." | "[" ["^"] names "]" | "(" either ")" | "^"
// Thompson's construction gives a nondeterministic automaton, and the subset construction a deterministic
// one.
#include "model/expr/pattern.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <charconv>
#include <utility>

#include "base/unicode.hpp"

namespace wc::expr {
namespace {

constexpr int kDeepestGroups = 100;
// In states of the nondeterministic automaton that are visited: about a third of a second.
constexpr int64_t kMostSubsetWork = int64_t{1} << 23;
constexpr int kNowhere = -1;
constexpr int kNoLimit = -1;

struct NfaState {
  /// A bit for each letter that leads to `next`. With none, `next` and `other` are reached at no cost.
  uint64_t letters = 0;
  bool only_at_start = false;
  int next = kNowhere;
  int other = kNowhere;
};

// A part of a pattern is a run of states. It is entered at the first, and left by going to the one after the
// last, so parts are joined by writing one after the other.
using Nfa = std::vector<NfaState>;

void append(Nfa& whole, const Nfa& part) {
  const int shift = static_cast<int>(whole.size());
  for (NfaState state : part) {
    for (int* to : {&state.next, &state.other}) *to += *to == kNowhere ? 0 : shift;
    whole.push_back(state);
  }
}

class PatternParser {
 public:
  PatternParser(std::string_view text, std::string_view names, const Complaint& complaint)
      : text_(text), move_names_(names), complaint_(complaint) {
    for (const char name : names) {
      if (text.find(name) != std::string_view::npos) names_ += name;
    }
  }

  Pattern whole() {
    if (text_.empty()) reject(0, "the pattern is empty; spell moves by their names, like RRD");
    const Nfa nfa = either(0);
    if (at_ < text_.size()) reject(at_, "this ')' closes nothing");
    Pattern pattern{names_, determinised(nfa)};
    minimise(pattern.dfa, {0});
    return pattern;
  }

 private:
  [[noreturn]] void reject(size_t at, std::string_view cause) const {
    bad_input("{}", complaint_(at, cause));
  }
  void check_size(double states) const {
    if (states <= kLongestPattern) return;
    over_limit("{}",
               complaint_(at_ - 1, fmt::format("written out, this pattern has over {} parts, the limit; "
                                               "count the moves with --let instead",
                                               kLongestPattern)));
  }
  [[nodiscard]] char ahead() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool take(char sign) { return ahead() == sign && ++at_ > 0; }
  [[nodiscard]] uint64_t every_letter() const { return (uint64_t{2} << names_.size()) - 1; }

  Nfa either(int depth) {
    Nfa all = chain(depth);
    while (take('|')) {
      const Nfa right = chain(depth);
      const int left_size = static_cast<int>(all.size());
      Nfa both{{.next = 1, .other = left_size + 2}};
      append(both, all);
      both.push_back({.next = left_size + 2 + static_cast<int>(right.size())});
      append(both, right);
      all = std::move(both);
      check_size(static_cast<double>(all.size()));
    }
    return all;
  }

  Nfa chain(int depth) {
    Nfa all;
    while (at_ < text_.size() && ahead() != '|' && ahead() != ')') {
      append(all, repeats_of(item(depth)));
      check_size(static_cast<double>(all.size()));
    }
    return all;
  }

  Nfa repeats_of(Nfa part) {
    while (true) {
      const size_t at = at_;
      int least = ahead() == '+' ? 1 : 0;
      int most = ahead() == '?' ? 1 : kNoLimit;
      if (take('{')) {
        least = ahead() == ',' ? 0 : amount();
        most = !take(',') ? least : ahead() == '}' ? kNoLimit : amount();
        if (!take('}')) reject(at_, "expected '}', as in R{3} or R{2,5}");
        if (most != kNoLimit && most < least) reject(at, "the first of these numbers is the larger");
      } else if (!take('*') && !take('+') && !take('?')) {
        return part;
      }
      check_size((std::max(least, most) + 1.0) * static_cast<double>(std::max<size_t>(part.size(), 1)));
      part = repeated(part, least, most);
    }
  }

  static Nfa repeated(const Nfa& part, int least, int most) {
    Nfa all;
    for (int i = 0; i < least; ++i) append(all, part);
    const int first = static_cast<int>(all.size());
    const int optional = most == kNoLimit ? 1 : most - least;
    const int past = first + optional * (static_cast<int>(part.size()) + 1) + (most == kNoLimit ? 1 : 0);
    for (int i = 0; i < optional; ++i) {
      all.push_back({.next = static_cast<int>(all.size()) + 1, .other = past});
      append(all, part);
    }
    if (most == kNoLimit) all.push_back({.next = first});
    return all;
  }

  int amount() {
    int value = 0;
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
    if (!is_digit(ahead())) reject(at_, "expected a number, as in R{3} or R{2,5}");
    at_ = end - text_.data();
    return error == std::errc{} ? value : INT32_MAX;
  }

  Nfa item(int depth) {
    const size_t at = at_;
    if (take('^')) return {{.only_at_start = true, .next = 1}};
    if (take('.')) return {{.letters = every_letter(), .next = 1}};
    if (take('(')) {
      if (depth == kDeepestGroups) reject(at, fmt::format("brackets nest over {} deep", kDeepestGroups));
      Nfa inner = either(depth + 1);
      if (!take(')')) reject(at, "this '(' is not closed");
      return inner;
    }
    if (!take('[')) return {{.letters = letter(), .next = 1}};
    const bool negated = take('^');
    uint64_t letters = letter();
    while (!take(']')) {
      if (at_ == text_.size()) reject(at, "this '[' is not closed");
      letters |= letter();
    }
    return {{.letters = negated ? every_letter() & ~letters : letters, .next = 1}};
  }

  uint64_t letter() {
    const char name = ahead();
    if (const size_t place = names_.find(name); place != std::string::npos)
      return ++at_, uint64_t{1} << place;
    if (name == '$') reject(at_, "a pattern always ends at the last move, so it needs no $");
    if (!is_letter(name)) reject(at_, "expected the name of a move, or one of . [ ( ^");
    if (move_names_.empty()) reject(at_, "no move has a name; give them names like --moves 'U=1,1 D=1,-1'");
    reject(at_, fmt::format("no move is named {}; the names are {}", name, fmt::join(move_names_, ", ")));
  }

  // The states that wait for a letter, and the one past the last, which is a match.
  std::vector<int> closure(const Nfa& nfa, std::vector<int> pending, bool at_start) {
    std::vector<int> found;
    ++closures_;
    while (!pending.empty()) {
      const int state = pending.back();
      pending.pop_back();
      if (state == kNowhere || std::exchange(met_[state], closures_) == closures_) continue;
      ++work_;
      if (state == std::ssize(nfa) || nfa[state].letters != 0) {
        found.push_back(state);
      } else if (at_start || !nfa[state].only_at_start) {
        pending.insert(pending.end(), {nfa[state].other, nfa[state].next});
      }
    }
    std::ranges::sort(found);
    return found;
  }

  Dfa determinised(const Nfa& nfa) {
    met_.assign(nfa.size() + 1, 0);
    Dfa dfa{static_cast<int32_t>(names_.size()) + 1};
    std::vector<std::vector<int>> subsets{closure(nfa, {0}, true)};
    boost::unordered_flat_map<std::vector<int>, int32_t> numbers{{subsets[0], 0}};
    for (size_t i = 0; i < subsets.size(); ++i) {
      if (subsets.size() > kMostPatternStates || work_ > kMostSubsetWork) {
        over_limit("{}",
                   complaint_(0, fmt::format("this pattern needs too large an automaton (the limit is {} "
                                             "states); count the moves with --let instead",
                                             kMostPatternStates)));
      }
      dfa.outputs.push_back(std::ranges::binary_search(subsets[i], std::ssize(nfa)) ? 1 : 0);
      for (int32_t letter = 0; letter < dfa.letters; ++letter) {
        // A match may begin after any move.
        std::vector<int> moved{0};
        for (const int state : subsets[i]) {
          if (state < std::ssize(nfa) && (nfa[state].letters >> letter & 1) != 0)
            moved.push_back(nfa[state].next);
        }
        const auto [entry, is_new] =
            numbers.try_emplace(closure(nfa, std::move(moved), false), subsets.size());
        if (is_new) subsets.push_back(entry->first);
        dfa.next.push_back(entry->second);
      }
    }
    return dfa;
  }

  std::string_view text_;
  std::string_view move_names_;
  const Complaint& complaint_;
  /// Those that the text holds.
  std::string names_;
  size_t at_ = 0;
  std::vector<int64_t> met_;
  int64_t closures_ = 0;
  int64_t work_ = 0;
};

}  // namespace

Pattern parse_pattern(std::string_view text, std::string_view names, const Complaint& complaint) {
  return PatternParser(text, names, complaint).whole();
}

}  // namespace wc::expr
