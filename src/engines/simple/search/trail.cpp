// The future of a partial route depends only on its counters and on the cells that it can still use. A flood
// from its last cell finds those: it stops at visited cells, and where the rules no longer let a walk reach
// an end. The visited cells that stopped it decide the rest, so they are the key. Under a tight limit they
// are only the last few of the route, and very many routes share them.
#include "engines/simple/search/trail.hpp"

#include <algorithm>

namespace wc::simple {
namespace {

// A fine flood that meets each node more often than this would tell little more than a coarse one.
constexpr size_t kPlacesWorthAFlood = 4;

}  // namespace

Trail::Trail(const StateMachine& machine, const Graph& graph, Context& context)
    : machine_(machine),
      graph_(graph),
      coarse_(coarse_chart(machine.system(), graph, context)),
      fine_(fine_chart(machine, graph, context)),
      has_counters_(has_counters(machine.system())),
      has_exact_steps_(machine.system().lengths && machine.system().lengths->lo > 0),
      reads_choices_(machine.system().measures && machine.system().measures->reads_choices()),
      visited_(graph.size()),
      required_left_(graph.count(&Node::required)),
      met_(std::max(graph.size(), finest().size())),
      queue_(met_.size()) {}

int Trail::limit() const {
  const std::optional<Span> lengths = machine_.system().lengths;
  // A series needs the limit even if no route passes it, because that keeps the lengths apart.
  const bool takes_any = machine_.system().task != Task::series_by_steps && lengths && lengths->lo == 0;
  if (!lengths || (takes_any && lengths->hi >= graph_.size() - 1)) return kNoLimit;
  return static_cast<int>(std::min<int64_t>(lengths->hi, graph_.size()));
}

int Trail::fewest_moves() const {
  int fewest = kUnreachable;
  for (const int place : finest().start_of) {
    if (place >= 0) fewest = std::min(fewest, finest().to_end[place]);
  }
  return std::max(fewest, graph_.count(&Node::required) - 1);
}

std::vector<Stand> Trail::starts(int limit) const {
  std::vector<Stand> stands;
  for (int node = 0; node < graph_.size(); ++node) {
    const int place = finest().start_of[node];
    if (place < 0 || finest().to_end[place] > limit) continue;
    if (const auto state = machine_.first(graph_.nodes[node].cell))
      stands.push_back({*state, node, place, 0, limit});
  }
  return stands;
}

void Trail::add_moves(const Stand& from, std::vector<Stand>& stands) const {
  const Chart& chart = finest();
  const int left = from.left - int{from.left != kNoLimit};
  const int64_t choices = !reads_choices_ ? 0 : machine_.choices(from.state, [&](Cell cell) {
    const int node = graph_.find(cell);
    return node >= 0 && visited_[node] != 0;
  });
  for (int arc = chart.first_arc[from.place]; arc < chart.first_arc[from.place + 1]; ++arc) {
    const int place = chart.targets[arc];
    const int node = chart.node_of[place];
    if (visited_[node] != 0 || chart.to_end[place] > left) continue;
    std::optional<State> state = machine_.take_off(from.state, chart.moves[arc]);
    if (!state) continue;
    // The chart knows that a ray's way is clear.
    const Cell step = machine_.system().moves[chart.moves[arc]].step;
    if (state->flight != 0)
      state->flown = static_cast<int64_t>(dot(graph_.nodes[node].cell - state->cell, step) / dot(step, step));
    state->cell = graph_.nodes[node].cell;
    const std::optional<State> landed = machine_.land(*state);
    if (!landed) continue;
    const MoveLabels labels = machine_.labels(from.state, *landed, chart.moves[arc], choices);
    if (labels.weight != 0) stands.push_back({*landed, node, place, chart.moves[arc], left, labels});
  }
}

void Trail::push(int node) {
  visited_[node] = 1;
  route_.push_back(node);
  nearest_.push_back(std::min(nearest_.back(), coarse_.to_end[node]));
  required_left_ -= int{graph_.nodes[node].required};
}

void Trail::pop(int node) {
  visited_[node] = 0;
  route_.pop_back();
  nearest_.pop_back();
  required_left_ += int{graph_.nodes[node].required};
}

std::optional<int64_t> Trail::slot(const Stand& stand) const {
  return required_left_ == 0 ? machine_.slot(stand.state) : std::nullopt;
}

// It gives up after `most` places. With fewer than `clear` moves left it can meet no visited cell.
Trail::Flood Trail::flood(const Chart& chart, int place, int left, size_t most, int clear, std::string& key) {
  // Writing to the key might change any member, for all the compiler knows.
  const int* first_arc = chart.first_arc.data();
  const int* targets = chart.targets.data();
  const int* to_end = chart.to_end.data();
  const int* node_of = chart.node_of.data();
  const uint8_t* visited = visited_.data();
  uint64_t* met = met_.data();
  int* queue = queue_.data();
  const uint64_t number = met[place] = ++floods_;
  queue[0] = place;
  size_t size = 1;
  for (size_t next = 0; next < size && --left >= 0;) {
    if (size > most) return {};
    if (next > 0 && left < clear) return {{queue, size}, true};
    for (const size_t end = size; next < end; ++next) {
      for (int arc = first_arc[queue[next]], last = first_arc[queue[next] + 1]; arc < last; ++arc) {
        const int target = targets[arc];
        if (met[target] == number) continue;
        // A place that is too far now is too far later.
        met[target] = number;
        if (to_end[target] > left) continue;
        if (visited[node_of[target]] != 0) {
          append_number(key, node_of[target]);
        } else {
          queue[size++] = target;
        }
      }
    }
  }
  return {{queue, size}};
}

bool Trail::can_visit_required(std::span<const int> usable) const {
  int required = 0;
  int dead_ends = 0;
  const auto is_free = [&](const Link& link) { return visited_[link.node] == 0 || link.node == usable[0]; };
  for (const int node : usable.subspan(1)) {
    if (!graph_.nodes[node].required) continue;
    ++required;
    // A route can only stop in a dead end.
    if (std::ranges::count_if(graph_.links_of(node), is_free) < 2 &&
        (++dead_ends > 1 || !graph_.nodes[node].end))
      return false;
  }
  return required == required_left_;
}

bool Trail::surely_leads_on(const Stand& stand) {
  constexpr size_t kNodesNearby = 32;
  const System& system = machine_.system();
  if (route_.size() < 2 || !graph_.symmetric || required_left_ > 0 || system.has(kLengths | kAbsorbingEnds) ||
      !system.only(kGraphFeatures))
    return false;
  const int behind = route_[route_.size() - 2];
  const uint64_t number = met_[stand.node] = ++floods_;
  queue_[0] = stand.node;
  for (size_t next = 0, size = 1; next < std::min(size, kNodesNearby); ++next) {
    for (const Link& link : graph_.links_of(queue_[next])) {
      if (visited_[link.node] == 0 && std::exchange(met_[link.node], number) != number)
        queue_[size++] = link.node;
    }
  }
  return !graph_.nodes[behind].end && std::ranges::all_of(graph_.links_of(behind), [&](const Link& link) {
    return visited_[link.node] != 0 || met_[link.node] == number;
  });
}

bool Trail::may_cover(const Stand& stand, int64_t& work) {
  if (required_left_ == 0) return true;
  if (!cover_test_) cover_test_.emplace(graph_);
  work += graph_.size();
  return cover_test_->passes(visited_, stand.node, required_left_,
                             [&](int node) { return graph_.nodes[node].end; });
}

bool Trail::look_ahead(const Stand& stand, std::string& key, int64_t& work) {
  const auto begin_key = [&](bool is_fine) {
    key.clear();
    append_number(key, 2 * stand.node + int{is_fine});
    if (stand.left != kNoLimit) append_number(key, stand.left);
    if (has_counters_) append_counters(key, stand.state);
    if (!reads_choices_) return;
    // A visited cell takes a choice away even where no route could have gone on through it.
    std::vector<int> visited = route_;
    std::ranges::sort(visited);
    append_number(key, visited.size());
    for (const int node : visited) append_number(key, node);
  };
  const auto reaches_an_end = [&](const Chart& chart, const Flood& found) {
    const std::span<const int> usable = found.usable;
    work += std::ssize(usable);
    return found.is_clear ||
           (!(has_exact_steps_ && std::ssize(usable) <= stand.left) &&
            std::any_of(usable.rbegin(), usable.rend(), [&](int place) { return chart.to_end[place] == 0; }));
  };
  if (fine_) {
    begin_key(true);
    const Flood found = flood(*fine_, stand.place, stand.left, kPlacesWorthAFlood * graph_.size(), 0, key);
    if (!found.usable.empty()) return reaches_an_end(*fine_, found);
  }
  begin_key(false);
  const int clear = required_left_ == 0 ? nearest_.back() : 0;
  const Flood found = flood(coarse_, stand.node, stand.left, SIZE_MAX, clear, key);
  return reaches_an_end(coarse_, found) && (required_left_ == 0 || can_visit_required(found.usable));
}

}  // namespace wc::simple
