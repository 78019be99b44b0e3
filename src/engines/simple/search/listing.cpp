// Lists routes in order without counting them, so the first routes of a large board come at once. Stands that
// led to no route are remembered while there is room.
#include "engines/simple/search/memory.hpp"
#include "engines/simple/search/search.hpp"
#include "engines/simple/search/trail.hpp"
#include "passes/selection.hpp"

namespace wc::simple {
namespace {

class Listing : public RouteSource {
 public:
  Listing(System system, Graph graph, Context& context)
      : system_(std::move(system)),
        graph_(std::move(graph)),
        trail_(machine_, graph_, context),
        moves_(trail_.starts(trail_.limit())),
        graph_lease_(context.reserve(graph_.bytes(), "the board's graph")) {}

  bool next(Route& route, Context& context) override {
    Pulse pulse(context);
    context.poll();
    while (!is_over()) {
      // Only here may a poll throw, so that the caller can go on after it.
      pulse(1 + std::exchange(work_, 0));
      if (!step(context)) continue;
      route.clear();
      for (size_t i = 1; i < frames_.size(); ++i) route.push_back(graph_.nodes[frames_[i].node].cell);
      return true;
    }
    return false;
  }

  [[nodiscard]] std::string letters() const override {
    std::string names;
    for (size_t i = 1; i + 1 < frames_.size(); ++i)
      names += system_.moves[moves_[frames_[i].next_move].move].name;
    return names;
  }

  bool finds_within(int64_t routes, int64_t work, Context& context) {
    for (; routes > 0 && !is_over(); ++work_) {
      if (work_ > work) return false;
      routes -= int{step(context)};
    }
    return true;
  }

 private:
  struct Frame {
    int node = 0;
    size_t first_move = 0;
    size_t next_move = 0;
    // How often the next move has been made; one of multiplicity k is made k times.
    uint64_t copies = 0;
    bool has_route = false;
  };

  [[nodiscard]] bool is_over() const { return frames_.size() == 1 && frames_[0].next_move == moves_.size(); }

  // Says whether it has found a route.
  bool step(Context& context) {
    if (frames_.back().next_move < moves_.size()) return enter();
    leave(context);
    return false;
  }

  // Makes the next move, and says whether a route ends there.
  bool enter() {
    const Stand stand = moves_[frames_.back().next_move];
    trail_.push(stand.node);
    if (!trail_.surely_leads_on(stand) &&
        (!trail_.look_ahead(stand, key_, work_) || dead_.find(key_) || !trail_.may_cover(stand, work_))) {
      trail_.pop(stand.node);
      skip_move();
      return false;
    }
    frames_.push_back({stand.node, moves_.size(), moves_.size(), 0, trail_.slot(stand).has_value()});
    trail_.add_moves(stand, moves_);
    return frames_.back().has_route;
  }

  void leave(Context& context) {
    const Frame left = frames_.back();
    Frame& frame = frames_[frames_.size() - 2];
    const Stand stand = moves_[frame.next_move];
    if (!left.has_route) remember_dead(stand, context);
    frames_.pop_back();
    moves_.resize(left.first_move);
    trail_.pop(left.node);
    frame.has_route = frame.has_route || left.has_route;
    if (!left.has_route || frames_.size() == 1 || ++frame.copies == system_.moves[stand.move].ways)
      skip_move();
  }

  void skip_move() {
    ++frames_.back().next_move;
    frames_.back().copies = 0;
  }

  // The key is made again rather than kept, for a long route's keys would take quadratic memory.
  void remember_dead(const Stand& stand, Context& context) {
    if (dead_.bytes() > dead_lease_.bytes()) {
      dead_lease_ = Lease();
      if (!context.fits(2 * dead_.bytes())) dead_ = {};
      dead_lease_ = context.reserve(2 * dead_.bytes(), "the search's dead ends");
    }
    trail_.look_ahead(stand, key_, work_);
    dead_.add(key_, Memory::kDead);
  }

  System system_;
  Graph graph_;
  StateMachine machine_{system_};
  Trail trail_;
  // The first frame stands before the start.
  std::vector<Frame> frames_{Frame{}};
  std::vector<Stand> moves_;
  Memory dead_;
  std::string key_;
  int64_t work_ = 0;
  Lease graph_lease_;
  Lease dead_lease_;
};

}  // namespace

bool lists_lazily(const System& system) {
  return system.task == Task::routes && !routes::needs_ranks(system.selection) && !system.objective;
}

bool lists_within(const System& system, const Graph& graph, int64_t work) {
  // Later routes come at about the pace of the first few.
  constexpr int64_t kRoutesTried = 8;
  Context context;
  return Listing(system, graph, context)
      .finds_within(std::min(kRoutesTried, system.selection.first.value_or(kFar)), work, context);
}

std::shared_ptr<RouteSource> listing(const System& system, Graph graph, Context& context) {
  return std::make_shared<Listing>(system, std::move(graph), context);
}

}  // namespace wc::simple
