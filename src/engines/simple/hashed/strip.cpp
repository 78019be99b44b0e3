// A short model of the strip keeps only a few lines of each long stretch. A node's slot depends on its line
// modulo a period, so in the middle of a stretch the steps of one period lead from states to states of the
// same kind: they are a transfer matrix, and are taken once more for each period that the model leaves out.
#include "engines/simple/hashed/strip.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "arith/iterate.hpp"
#include "arith/rings.hpp"
#include "engines/simple/hashed/mates.hpp"
#include "system/stretches.hpp"

namespace wc::simple {
namespace {

constexpr int kMostModelNodes = 1 << 19;

// The period that begins at a line of the model comes this many more times.
struct Repeat {
  int64_t line = 0;
  int64_t times = 0;
};

struct Model {
  Graph graph;
  int axis = 0;
  int64_t period = 1;
  std::vector<Repeat> repeats{};

  [[nodiscard]] int64_t line_of(int node) const { return coordinate(graph.nodes[node].cell, axis); }
};

std::optional<Model> model_of(const System& system, const Stretches& strip, Context& context) {
  Model model{.graph = {}, .axis = strip.axis, .period = strip.reach + 1};
  if (model.period * strip.width > kWidestFrontier + 1) return {};
  // A step looks at its neighbours' neighbours. The line after that keeps a start or an end from being the
  // last.
  const int64_t margin = 2 * strip.reach + 1;
  std::vector<int64_t> lines;
  for (const Span span : strip.spans) {
    const int64_t times = std::max<int64_t>(span.size() - 2 * margin - model.period, 0) / model.period;
    if (times > 0) model.repeats.push_back({std::ssize(lines) + margin, times});
    lines.insert(lines.end(), span.size() - times * model.period, span.lo);
  }
  if (std::ssize(lines) * strip.width > kMostModelNodes) return {};
  const auto real = [&](Cell cell) {
    return strip.cell(lines[coordinate(cell, strip.axis)], coordinate(cell, 1 - strip.axis));
  };
  System plain = system;
  plain.window = {{}, strip.cell(std::ssize(lines) - 1, strip.width - 1)};
  BitGrid cells(plain.window.rows(), plain.window.cols());
  Pulse pulse(context);
  for_each_cell(plain.window, [&](Cell cell) {
    cells.set_open(cell.row, cell.col, system.board.is_open(real(cell))), pulse(64);
  });
  plain.board = Board::from_drawing(std::move(cells));
  plain.start = {.any = true};
  plain.required.clear();
  std::optional<Graph> graph = explore(plain, kMostModelNodes, &context);
  if (!graph) return {};
  model.graph = std::move(*graph);
  for (Node& node : model.graph.nodes) {
    const Cell cell = real(node.cell);
    node.start = !system.counts_cycles && system.start.contains(cell, system.board.box);
    node.end = !system.counts_cycles && system.end.contains(cell, system.board.box);
    node.stop = system.ends_absorb && node.end;
    node.required = system.covers_board || std::ranges::binary_search(system.required, cell);
  }
  return model;
}

// The states that some steps lead to, one after another, with the arrows between them.
class Stages {
 public:
  using States = std::vector<Mates>;

  /// With `loops`, the last step leads back to the first states, which grow until they hold all that it
  /// finds.
  Stages(std::span<const Step> steps, const States& first, bool loops, Modulus modulus, Context& context)
      : stages_(steps.size() + (loops ? 0 : 1)), arrows_(steps.size()), ring_{modulus} {
    for (const Mates& state : first) stages_[0].number_of(state);
    std::vector<uint32_t> done(steps.size(), 0);
    double bytes = 0;
    do {
      for (size_t i = 0; i < steps.size(); ++i) {
        for (; done[i] < stages_[i].states.size(); ++done[i]) {
          const Mates from = stages_[i].states[done[i]];
          const Span suited = steps[i].choices_for(from);
          for (const Choice& choice : std::span(steps[i].choices).subspan(suited.lo, suited.size())) {
            if (Mates to = from; steps[i].apply(choice, to))
              arrows_[i].push_back({done[i], stages_[(i + 1) % stages_.size()].number_of(to),
                                    ring_.multiply(choice.in.ways, choice.out.ways)});
          }
          if ((bytes += 256 + 48 * static_cast<double>(suited.size())) <= lease_.bytes()) continue;
          context.resize(lease_, bytes + (1 << 16), "the frontier's states");
          context.poll();
        }
      }
    } while (done[0] < stages_[0].states.size());
  }

  [[nodiscard]] const States& last_states() const { return stages_[arrows_.size() % stages_.size()].states; }

  void operator()(std::vector<uint64_t>& counts) const {
    std::vector<uint64_t> next;
    for (size_t i = 0; i < arrows_.size(); ++i, counts.swap(next)) {
      next.assign(stages_[(i + 1) % stages_.size()].states.size(), 0);
      for (const Hop& hop : arrows_[i]) ring_.add_times(next[hop.to], counts[hop.from], hop.ways);
    }
  }

 private:
  struct Stage {
    States states;
    boost::unordered_flat_map<Mates, uint32_t, MatesHash> numbers;

    uint32_t number_of(const Mates& state) {
      const auto [entry, is_new] = numbers.try_emplace(state, static_cast<uint32_t>(states.size()));
      if (is_new) states.push_back(state);
      return entry->second;
    }
  };
  struct Hop {
    uint32_t from;
    uint32_t to;
    uint64_t ways;
  };

  std::vector<Stage> stages_;
  std::vector<std::vector<Hop>> arrows_;
  ModularRing ring_;
  Lease lease_;
};

Order order_for(const Model& model) {
  Order order = order_along(model.graph, model.axis == 0 ? Cell{1, 0} : Cell{0, 1}).value();
  for (const Node& node : model.graph.nodes)
    order.slots.push_back(static_cast<int>(coordinate(node.cell, 1 - model.axis) * model.period +
                                           coordinate(node.cell, model.axis) % model.period));
  return order;
}

// Of the routes of one move or more.
uint64_t count_along(const Model& model, Modulus modulus, Context& context) {
  const Order order = order_for(model);
  Taker taker(model.graph, order);
  Stages::States states{first_state(model.graph.counts_cycles)};
  std::vector<uint64_t> counts{ModularRing{modulus}.from(1)};
  size_t taken = 0;
  const auto is_before = [&](int64_t line) {
    return taken < order.nodes.size() && model.line_of(order.nodes[taken]) < line;
  };
  const auto take = [&](std::span<const Step> steps, int64_t times) {
    const Stages stages(steps, states, times > 1, modulus, context);
    states = stages.last_states();
    if (times > 1) counts.resize(states.size(), 0);
    iterate(std::cref(stages), times, counts, modulus, context);
    context.report(static_cast<double>(taken) / static_cast<double>(order.nodes.size()));
  };
  const auto take_until = [&](int64_t line) {
    for (; is_before(line); ++taken) take(std::array{taker.advance()}, 1);
  };
  for (const auto [line, times] : model.repeats) {
    take_until(line);
    std::vector<Step> steps;
    for (; is_before(line + model.period); ++taken) steps.push_back(taker.advance());
    if (!steps.empty()) take(steps, times + 1);
  }
  take_until(kFar);
  const auto finished =
      std::ranges::find_if(states, [](const Mates& state) { return state.back() == kFinished; });
  return finished == states.end() ? 0 : counts[finished - states.begin()];
}

Count count_on_strip(const System& system, Model model, Context& context) {
  if (!std::ranges::all_of(system.required, [&](Cell cell) { return system.board.is_open(cell); })) return {};
  const Lease lease = context.reserve(2 * model.graph.bytes(), "the board's graph");
  const Modulus modulus = system.arithmetic.modulus;
  Integer count = count_along(model, modulus, context);
  for (const int node : lone_routes(model.graph)) {
    const auto repeat =
        std::ranges::upper_bound(model.repeats, model.line_of(node) - model.period, {}, &Repeat::line);
    count += 1 + (repeat != model.repeats.end() && repeat->line <= model.line_of(node) ? repeat->times : 0);
  }
  if (model.graph.counts_cycles && !model.graph.symmetric) {
    // Those that can be walked both ways were counted twice.
    model.graph = two_way_part(model.graph);
    count += modulus.integer() - count_along(model, modulus, context);
  }
  return convert(count, system.arithmetic);
}

}  // namespace

std::optional<Plan> strip_plan(const SharedSystem& system, const Method& method, Context& context) {
  const std::optional<Stretches> strip =
      system->has(kRays | kLengths) ? std::nullopt : stretches_of(*system, context);
  std::optional<Model> model = strip ? model_of(*system, *strip, context) : std::nullopt;
  if (!model) return {};
  const double states = order_for(*model).peak + 2;
  const auto steps = static_cast<double>(model->period * strip->width);
  Estimate estimate{.work = model->graph.size() * (60 * kAllocation + 6 * states * kProbe),
                    .bytes = context.memory_cap(),
                    .least_bytes = 100 * steps * states,
                    .advice = "a narrower strip would fit",
                    .is_firm = false};
  for (const Repeat repeat : model->repeats)
    estimate.work += work_to_iterate(steps * (kAllocation + 6 * states * kScalarAddition),
                                     static_cast<double>(repeat.times), states, system->arithmetic.modulus);
  return Plan{&method, std::move(estimate), [system, model = std::move(*model)](Context& own) {
                return Answer{.count = count_on_strip(*system, model, own)};
              }};
}

}  // namespace wc::simple
