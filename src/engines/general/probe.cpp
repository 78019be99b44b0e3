// Looks for a short cycle near a start, and then for any way from there to an end, nearest cell first.
#include "engines/general/probe.hpp"

#include <queue>

#include "engines/general/witness.hpp"
#include "engines/routes/selection.hpp"

namespace wc::general {
namespace {

constexpr size_t kStatesTriedForCycles = 16;
constexpr size_t kStatesAroundCycle = 1024;
constexpr int64_t kCellsTriedAsStarts = 4096;
constexpr size_t kEndsAimedAt = 8;
// Moves tried while states are hashed: under half a second. With a bit for each cell there is no limit.
constexpr int64_t kHashedEffort = 1 << 21;
constexpr double kMostUndrawnBits = 1 << 26;

// A ray counts as its shortest move: the others add nothing to where a route can go, unless a counter tells
// them apart.
template <class Visit>
void for_each_step(const Automaton& automaton, const State& state, Visit visit) {
  for (size_t move = 0; move < automaton.question().moves.size(); ++move) {
    const std::optional<State> over = automaton.take_off(state, move);
    if (const auto next = over ? automaton.land(*over) : std::nullopt) visit(*next, move);
  }
}

// Empty if none is found.
Route short_cycle_through(const Automaton& automaton, const State& first, Pulse& pulse) {
  StateTable states(automaton, 0);
  std::vector<StateId> parents{states.intern(first)};
  for (StateId id = 0; id < states.size() && states.size() < kStatesAroundCycle; ++id) {
    bool closes = false;
    for_each_step(automaton, states[id], [&](const State& next, size_t /*move*/) {
      pulse();
      const StateId found = states.intern(next);
      if (found == parents.size()) parents.push_back(id);
      closes = closes || found == 0;
    });
    if (!closes) continue;
    parents[0] = id;
    return cycle_back_from(0, parents, states);
  }
  return {};
}

// Searches share what they have seen: all of it is dead if they found no end.
class EndFinder {
 public:
  enum class Outcome { found, dead, gave_up };

  EndFinder(const Automaton& automaton, Context& context)
      : automaton_(automaton), question_(automaton.question()), context_(context), hashed_(automaton, 0) {
    const Board& board = question_.board;
    for (const Cell end : question_.end.cells) {
      const bool usable = question_.rules.breaks > 0 ? board.on_board(end) : board.is_open(end);
      if (usable && ends_.size() < kEndsAimedAt) ends_.push_back(end);
    }
    const double cells = automaton.reach().volume();
    if (!automaton.has_counters() && (board.drawn || cells <= kMostUndrawnBits) && !context.eager()) {
      bits_lease_ = context.reserve(cells / 8, kWhat);
      bits_.resize(automaton.reach().cells());
    }
    leaps_ = bits_.empty() && !board.drawn && !board.is_shaped() && !question_.rules.total_mod &&
             (question_.rules.via.empty() || !question_.rules.stop_at_end);
  }

  [[nodiscard]] bool has_end() const { return !question_.end.is_listed() || !ends_.empty(); }

  Outcome search_from(const State& first) {
    std::priority_queue<Lead> leads;
    const auto follow = [&](const State& state) {
      if (!is_new(state)) return;
      const Cell gap = gap_to_goal(state);
      leads.push({dot(gap, gap), state});
    };
    follow(first);
    while (!leads.empty()) {
      const State state = leads.top().state;
      leads.pop();
      if (automaton_.slot(state)) return Outcome::found;
      if (bits_.empty() && effort_ > kHashedEffort) return Outcome::gave_up;
      for_each_step(automaton_, state, [&](const State& next, size_t move) {
        follow(next);
        if (const auto far = leaps_ ? leap(next, question_.moves[move]) : std::nullopt) follow(*far);
      });
      effort_ += std::ssize(question_.moves.list);
      pulse_(std::ssize(question_.moves.list));
      const double bytes = hashed_.bytes() + 3.0 * sizeof(Lead) * static_cast<double>(leads.size());
      if (bytes > lease_.bytes()) context_.resize(lease_, 1.1 * bytes, kWhat);
    }
    return Outcome::dead;
  }

 private:
  static constexpr std::string_view kWhat = "the search for a route";

  struct Lead {
    Int128 distance;
    State state;
    /// The greatest is followed first. The `via` cells are aimed at from the highest bit down.
    bool operator<(const Lead& other) const {
      return state.visited != other.state.visited ? state.visited < other.state.visited
                                                  : distance > other.distance;
    }
  };

  // Marks the state as seen.
  bool is_new(const State& state) {
    if (bits_.empty()) {
      const size_t known = hashed_.size();
      return hashed_.intern(state) == known;
    }
    auto bit = bits_[automaton_.reach().index(state.cell)];
    const bool seen = bit;
    bit = true;
    return !seen;
  }

  [[nodiscard]] Cell gap_to_goal(const State& state) const {
    const std::vector<Cell>& via = question_.rules.via;
    for (size_t i = via.size(); i-- > 0;) {
      if ((state.visited >> i & 1) == 0) return via[i] - state.cell;
    }
    const Cell corner = question_.board.box.hi - state.cell;
    if (question_.end.any) return {};
    if (question_.end.last_row) return {corner.row, 0};
    if (question_.end.last_col) return {0, corner.col};
    return std::ranges::min(ends_, {}, [&](Cell end) { return dot(end - state.cell, end - state.cell); }) -
           state.cell;
  }

  // Repeats a move over open cells for as long as it comes nearer to the goal. It may overlook an end or a
  // `via` cell on its way, which hides routes but makes none up.
  std::optional<State> leap(State state, const Move& move) {
    const Cell step = move.step;
    if (move.guarded || step == Cell{}) return {};
    Int128 times = dot(gap_to_goal(state), step) / dot(step, step);
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t stride = coordinate(step, axis);
      const Span span = automaton_.reach().span(axis);
      if (stride == 0) continue;
      times =
          std::min<Int128>(times, ((stride > 0 ? span.hi : span.lo) - coordinate(state.cell, axis)) / stride);
    }
    if (times <= 0) return {};
    const std::vector<Cell>& closed = question_.board.closed;
    const Cell last = state.cell + static_cast<int64_t>(times) * step;
    const auto past = std::ranges::upper_bound(closed, std::max(state.cell, last));
    for (auto cell = std::ranges::lower_bound(closed, std::min(state.cell, last)); cell != past; ++cell) {
      const Cell offset = *cell - state.cell;
      const Int128 at = dot(offset, step) / dot(step, step);
      if (at > 0 && at <= times && static_cast<int64_t>(at) * step == offset) times = at - 1;
      ++effort_;
    }
    if (times == 0) return {};
    state.cell = state.cell + static_cast<int64_t>(times) * step;
    return automaton_.land(state);
  }

  const Automaton& automaton_;
  const Question& question_;
  Context& context_;
  Pulse pulse_{context_};
  std::vector<Cell> ends_;
  bool leaps_ = false;
  int64_t effort_ = 0;
  /// The states seen are in one of these two.
  std::vector<bool> bits_;
  StateTable hashed_;
  Lease bits_lease_;
  Lease lease_;
};

// Some starts, and the states that follow them, breadth first.
StateTable states_near_starts(const Automaton& automaton) {
  const Ends& start = automaton.question().start;
  const double starts = start.any ? std::min<double>(automaton.reach().volume(), kCellsTriedAsStarts)
                                  : static_cast<double>(start.cells.size());
  StateTable near(automaton, 0);
  for (int64_t i = 0; static_cast<double>(i) < starts && near.size() < kStatesTriedForCycles; ++i) {
    if (const auto state = automaton.first(start.any ? automaton.reach().cell_at(i) : start.cells[i]))
      near.intern(*state);
  }
  for (StateId id = 0; id < near.size() && near.size() < kStatesTriedForCycles; ++id) {
    for_each_step(automaton, near[id], [&](const State& next, size_t /*move*/) { near.intern(next); });
  }
  return near;
}

}  // namespace

bool is_worth_probing(const Question& question) {
  const bool settled = question.task == Task::count ||
                       (question.task == Task::routes && routes::needs_ranks(question.selection));
  return settled && !question.heading && question.rules.only(kStopAtEnd | kBreaks | kVia | kTotalMod);
}

std::optional<Route> probe(const Automaton& automaton, Context& context) {
  const Question& question = automaton.question();
  EndFinder finder(automaton, context);
  if (!finder.has_end()) return Route{};
  const StateTable near = states_near_starts(automaton);
  Pulse pulse(context);
  for (StateId id = 0; id < std::min(near.size(), kStatesTriedForCycles); ++id) {
    Route cycle = short_cycle_through(automaton, near[id], pulse);
    if (cycle.empty()) continue;
    const EndFinder::Outcome outcome = finder.search_from(near[id]);
    if (outcome == EndFinder::Outcome::found) return cycle;
    if (outcome == EndFinder::Outcome::gave_up) return {};
  }
  if (question.start.any || (question.moves.has_rays() && automaton.has_counters())) return {};
  for (const Cell start : question.start.cells) {
    if (const auto state = automaton.first(start);
        state && finder.search_from(*state) != EndFinder::Outcome::dead)
      return {};
  }
  return Route{};
}

}  // namespace wc::general
