// A depth-first search of the automaton. It remembers the states that led to no route, so it searches each
// dead end once, and it sees only as much of the board as the routes asked for need.
#include "engines/general/listing.hpp"

#include <cmath>

#include "engines/general/cost_bounds.hpp"
#include "engines/general/general.hpp"
#include "engines/general/slack.hpp"
#include "engines/routes/selection.hpp"

namespace wc::general {
namespace {

// A table with a place for every cell is cleared before the first route, so it must stay small.
constexpr double kMostPlacesWhenLazy = 1 << 24;

struct Visit {
  State state;
  StateId id = 0;
  bool fruitful = false;
  size_t move = 0;
  /// Over the cell that the move is being tried to; nothing before the first move.
  std::optional<State> over{};
  uint64_t copies_left = 0;
};
// The path doubles as it grows, and the route is a copy of its cells.
constexpr double kBytesPerVisit = 3 * sizeof(Visit) + sizeof(Cell);

class LazyListing : public RouteSource {
 public:
  LazyListing(const Question& question, Context& context)
      : question_(without_slack(question)), automaton_(question_), states_(automaton_, kMostPlacesWhenLazy) {
    bound_costs(automaton_, context);
    charge(context);
  }

  bool next(Route& route, Context& context) override {
    for (int64_t turn = 1;; ++turn) {
      if (turn % kTurnsBetweenCharges == 0) charge(context);
      if (path_.empty() && !has_start()) return false;
      const std::optional<State> state = path_.empty() ? automaton_.first(take_start()) : take_move();
      if (!state || !enter(*state) || !automaton_.slot(*state)) continue;
      route.clear();
      for (Visit& visit : path_) {
        visit.fruitful = true;
        route.push_back(visit.state.cell);
      }
      if (states_.bytes() > lease_.bytes()) charge(context);
      return true;
    }
  }

 private:
  static constexpr int64_t kTurnsBetweenCharges = 1024;

  void charge(Context& context) {
    context.poll();
    context.resize(lease_, states_.bytes() + kBytesPerVisit * static_cast<double>(path_.size()),
                   "listing the routes");
  }

  [[nodiscard]] bool has_start() const {
    const Ends& start = question_.start;
    return start.any ? static_cast<double>(starts_taken_) < automaton_.reach().volume()
                     : starts_taken_ < std::ssize(start.cells);
  }
  Cell take_start() {
    return question_.start.any ? automaton_.reach().cell_at(starts_taken_++)
                               : question_.start.cells[starts_taken_++];
  }

  bool enter(const State& state) {
    const StateId id = states_.intern(state);
    if (id == dead_.size()) dead_.push_back(false);
    if (!dead_[id]) path_.push_back({state, id});
    if (dead_[id] && !path_.empty()) path_.back().copies_left = 0;
    return !dead_[id];
  }

  // Tries the last state's next move, or backs up if it has none left.
  std::optional<State> take_move() {
    Visit& last = path_.back();
    if (last.copies_left == 0) {
      if (last.over) last.over = automaton_.fly_on(*last.over);
      while (!last.over && last.move < question_.moves.size())
        last.over = automaton_.take_off(last.state, last.move++);
      if (!last.over) {
        dead_[last.id] = !last.fruitful;
        path_.pop_back();
        return {};
      }
      last.copies_left = question_.moves[last.move - 1].ways;
    }
    std::optional<State> landed = automaton_.land(*last.over);
    last.copies_left = landed ? last.copies_left - 1 : 0;
    return landed;
  }

  Question question_;
  Automaton automaton_;
  StateTable states_;
  std::vector<bool> dead_;
  std::vector<Visit> path_;
  int64_t starts_taken_ = 0;
  Lease lease_;
};

// The moves that even the shortest route must have.
double fewest_moves(const Question& question) {
  const Rules& rules = question.rules;
  if (rules.steps) return rules.at_most || question.heading ? 0 : static_cast<double>(*rules.steps);
  if (question.moves.has_rays() || !question.start.is_single() || !question.end.is_single()) return 0;
  const auto length = [](Cell step) { return std::sqrt(static_cast<double>(dot(step, step))); };
  double longest = 1;
  for (const Move& move : question.moves) longest = std::max(longest, length(move.step));
  return length(question.end.cells[0] - question.start.cells[0]) / longest;
}

std::optional<Estimate> assess_listing(const Question& question, const Context& /*context*/) {
  if (question.task != Task::routes || routes::needs_ranks(question.selection)) return {};
  const Rules& rules = question.rules;
  if (!rules.only(~(kSimple | kShortest | kCheapest | kRichest)) || !(question.heading || rules.steps))
    return {};
  const Estimate whole = estimate_states(question);
  const double least_bytes = fewest_moves(question) * sizeof(Visit);
  // Dead ends make the time unknown: from that of one route to that of every state.
  const double routes = static_cast<double>(question.selection.first.value_or(1));
  return Estimate{
      .seconds = std::min(whole.seconds / 2, 1e-5 + 3e-8 * (routes + 10) * fewest_moves(question)),
      .bytes = std::max(whole.bytes, 4 * least_bytes),
      .least_bytes = least_bytes};
}

}  // namespace

const Engine kListing{
    .name = "listing",
    .scope =
        "routes and routes --first, with moves that cannot cycle or a limit on steps, and no best routes",
    .idea = "It walks the routes depth first, in order, and remembers the dead ends. It counts nothing.",
    .assess = assess_listing,
    .run = [](const Question& question, Context& context) {
      return Answer{
          .routes = routes::first_of(std::make_shared<LazyListing>(question, context), question.selection)};
    }};

}  // namespace wc::general
