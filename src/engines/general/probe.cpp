// Looks for a short cycle near a start, and then for any way from there to an end, nearest cell first.
#include "engines/general/probe.hpp"

#include <queue>

#include "passes/selection.hpp"
#include "passes/witness.hpp"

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
void for_each_step(const StateMachine& machine, const State& state, Visit visit) {
  for (size_t move = 0; move < machine.system().moves.size(); ++move) {
    const std::optional<State> over = machine.take_off(state, move);
    if (const auto next = over ? machine.land(*over) : std::nullopt) visit(*next, move);
  }
}

// Empty if none is found.
Route short_cycle_through(const StateMachine& machine, const State& first, Pulse& pulse) {
  StateTable states(machine, 0);
  std::vector<StateId> parents{states.intern(first)};
  for (StateId id = 0; id < states.size() && states.size() < kStatesAroundCycle; ++id) {
    bool closes = false;
    for_each_step(machine, states[id], [&](const State& next, size_t /*move*/) {
      pulse();
      const StateId found = states.intern(next);
      if (found == parents.size()) parents.push_back(id);
      closes = closes || found == 0;
    });
    if (!closes) continue;
    parents[0] = id;
    return network::cycle_back_from(0, parents, states);
  }
  return {};
}

// Searches share what they have seen: all of it is dead if they found no end.
class EndFinder {
 public:
  enum class Outcome { found, dead, gave_up };

  EndFinder(const StateMachine& machine, Context& context)
      : machine_(machine), system_(machine.system()), context_(context), hashed_(machine, 0) {
    const Board& board = system_.board;
    for (const Cell end : system_.end.cells) {
      const bool usable = system_.can_stand(end);
      if (usable && ends_.size() < kEndsAimedAt) ends_.push_back(end);
    }
    const double cells = machine.reach().volume();
    if (!machine.has_counters() && (board.drawn || cells <= kMostUndrawnBits) && !context.eager()) {
      bits_lease_ = context.reserve(cells / 8, kWhat);
      bits_.resize(machine.reach().cells());
    }
    leaps_ = bits_.empty() && !board.drawn && !board.is_shaped() && !system_.counter &&
             (system_.required.empty() || !system_.ends_absorb);
  }

  [[nodiscard]] bool has_end() const { return !system_.end.is_listed() || !ends_.empty(); }

  Outcome search_from(const State& first) {
    std::priority_queue<Lead> leads;
    const auto follow = [&](const State& state) {
      if (!is_new(state)) return;
      const Cell gap = gap_to_goal(state);
      leads.push({owed_by(state), dot(gap, gap), state});
    };
    follow(first);
    while (!leads.empty()) {
      const State state = leads.top().state;
      leads.pop();
      if (machine_.slot(state)) return Outcome::found;
      if (bits_.empty() && effort_ > kHashedEffort) return Outcome::gave_up;
      for_each_step(machine_, state, [&](const State& next, size_t move) {
        follow(next);
        if (const auto far = leaps_ ? leap(next, system_.moves[move]) : std::nullopt) follow(*far);
      });
      effort_ += std::ssize(system_.moves.list);
      pulse_(std::ssize(system_.moves.list));
      const double bytes = hashed_.bytes() + 3.0 * sizeof(Lead) * static_cast<double>(leads.size());
      if (bytes > lease_.bytes()) context_.resize(lease_, 1.1 * bytes, kWhat);
    }
    return Outcome::dead;
  }

 private:
  static constexpr std::string_view kWhat = "the search for a route";

  struct Lead {
    uint64_t owed;
    Int128 distance;
    State state;
    /// The greatest is followed first. The required cells are aimed at from the highest bit down.
    bool operator<(const Lead& other) const {
      return owed != other.owed ? owed > other.owed : distance > other.distance;
    }
  };

  // Marks the state as seen.
  bool is_new(const State& state) {
    if (bits_.empty()) {
      const size_t known = hashed_.size();
      return hashed_.intern(state) == known;
    }
    auto bit = bits_[machine_.reach().index(state.cell)];
    const bool seen = bit;
    bit = true;
    return !seen;
  }

  [[nodiscard]] uint64_t owed_by(const State& state) const {
    uint64_t owed = 0;
    for (size_t i = 0; i < system_.automata.size(); ++i)
      owed |= system_.automata[i]->marks_owed(state.automata[i]);
    return owed;
  }

  [[nodiscard]] Cell gap_to_goal(const State& state) const {
    if (const uint64_t owed = owed_by(state); owed != 0)
      return system_.required[std::bit_width(owed) - 1] - state.cell;
    const Cell corner = system_.board.box.hi - state.cell;
    if (system_.end.any) return {};
    if (system_.end.last_row) return {corner.row, 0};
    if (system_.end.last_col) return {0, corner.col};
    return std::ranges::min(ends_, {}, [&](Cell end) { return dot(end - state.cell, end - state.cell); }) -
           state.cell;
  }

  // Repeats a move over open cells for as long as it comes nearer to the goal. It may overlook an end or a
  // required cell on its way, which hides routes but makes none up.
  std::optional<State> leap(State state, const Move& move) {
    const Cell step = move.step;
    if (move.guarded || step == Cell{}) return {};
    Int128 times = dot(gap_to_goal(state), step) / dot(step, step);
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t stride = coordinate(step, axis);
      const Span span = machine_.reach().span(axis);
      if (stride == 0) continue;
      times =
          std::min<Int128>(times, ((stride > 0 ? span.hi : span.lo) - coordinate(state.cell, axis)) / stride);
    }
    if (times <= 0) return {};
    const std::vector<Cell>& closed = system_.board.closed;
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
    return machine_.land(state);
  }

  const StateMachine& machine_;
  const System& system_;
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
StateTable states_near_starts(const StateMachine& machine) {
  const Ends& start = machine.system().start;
  const double starts = start.any ? std::min<double>(machine.reach().volume(), kCellsTriedAsStarts)
                                  : static_cast<double>(start.cells.size());
  StateTable near(machine, 0);
  for (int64_t i = 0; static_cast<double>(i) < starts && near.size() < kStatesTriedForCycles; ++i) {
    if (const auto state = machine.first(start.any ? machine.reach().cell_at(i) : start.cells[i]))
      near.intern(*state);
  }
  for (StateId id = 0; id < near.size() && near.size() < kStatesTriedForCycles; ++id) {
    for_each_step(machine, near[id], [&](const State& next, size_t /*move*/) { near.intern(next); });
  }
  return near;
}

}  // namespace

bool is_worth_probing(const System& system) {
  const bool settled =
      system.task == Task::count || (system.task == Task::routes && routes::needs_ranks(system.selection));
  return settled && !system.heading && !system.has(kLengths | kObjective | kMeasures) &&
         !system.remembers_moves() && (!system.counter || system.counter->is_cyclic());
}

std::optional<Route> probe(const StateMachine& machine, Context& context) {
  const System& system = machine.system();
  EndFinder finder(machine, context);
  if (!finder.has_end()) return Route{};
  const StateTable near = states_near_starts(machine);
  Pulse pulse(context);
  for (StateId id = 0; id < std::min(near.size(), kStatesTriedForCycles); ++id) {
    Route cycle = short_cycle_through(machine, near[id], pulse);
    if (cycle.empty()) continue;
    const EndFinder::Outcome outcome = finder.search_from(near[id]);
    if (outcome == EndFinder::Outcome::found) return cycle;
    if (outcome == EndFinder::Outcome::gave_up) return {};
  }
  if (system.start.any || (system.moves.has_rays() && machine.has_counters())) return {};
  for (const Cell start : system.start.cells) {
    if (const auto state = machine.first(start);
        state && finder.search_from(*state) != EndFinder::Outcome::dead)
      return {};
  }
  return Route{};
}

}  // namespace wc::general
