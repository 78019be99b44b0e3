// What each kernel for simple routes applies to, and what it costs. All but the strip judge by the trimmed
// graph.
#include "engines/simple/simple.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "arith/rings.hpp"
#include "engines/simple/backtracking/backtracking.hpp"
#include "engines/simple/frontier.hpp"
#include "engines/simple/hashed/hashed.hpp"
#include "engines/simple/hashed/strip.hpp"
#include "engines/simple/ranked/ranked.hpp"
#include "engines/simple/search/search.hpp"
#include "model/store_count.hpp"

namespace wc::simple {
namespace {

constexpr int kMostNodes = 1 << 21;
// These two are not even tried when the guess at their states is this far beyond the memory.
constexpr double kErrorOfSearchGuess = 1e3;
constexpr double kErrorOfHashedGuess = 4;
// Trimming a graph and choosing its sweep.
constexpr Work kWorkToPlanANode = 32 * kAllocation;

constexpr Arithmetic kOneResidue{Arithmetic::Kind::modular, {INT32_MAX}};

enum class Kernel { ranked, hashed, search, backtracking, strip };

bool is_open_box(const Board& board) {
  return !board.drawn && !board.is_shaped() && board.closed.empty() && board.walls.empty();
}

bool reaches_whole_window(const System& system) {
  if (!is_open_box(system.board)) return false;
  const auto has = [&](Cell step) {
    return std::ranges::find(system.moves, step, &Move::step) != system.moves.end();
  };
  return system.covers_board || (!system.lengths && system.board.axes == 2 && has({0, 1}) && has({1, 0}) &&
                                 has({0, -1}) && has({-1, 0}));
}

Graph graph_of(const System& system, Context& context) {
  if (system.counts_cycles && system.heading) return {};
  const bool is_too_large = system.window.volume() > kMostNodes && reaches_whole_window(system);
  const std::optional<Graph> graph = is_too_large ? std::nullopt : explore(system, kMostNodes, &context);
  if (!graph) {
    over_limit(
        "--simple: the routes reach over {} cells, or {} moves; give --max-steps, or a smaller board, or "
        "--mod for a narrow strip",
        kMostNodes, kLinksForEachNode * kMostNodes);
  }
  const Lease lease = context.reserve(graph->bytes(), "the board's graph");
  return trimmed(*graph);
}

bool carries(Kernel kernel, const System& system) {
  if (kernel == Kernel::search) return !system.counts_cycles;
  if (kernel == Kernel::backtracking && !system.counts_cycles && system.task != Task::count &&
      system.task != Task::series_by_steps)
    return false;
  // Moves between the same two cells make one link of a cycle.
  return (system.counts_cycles || system.only(kGraphFeatures)) &&
         (kernel != Kernel::ranked || is_four(system.moves));
}

bool needs_lengths(const System& system, const Graph& graph) {
  return graph.limits_steps() || system.task == Task::series_by_steps;
}

// How many counts like the question's own make up its answer.
double counts_needed(const System& system, const Graph& graph, Kernel kernel) {
  if (is_atlas(system.task)) return graph.size();
  if (system.task == Task::series_along) return std::min<double>(system.terms, graph.size());
  if (system.task != Task::routes) return 1;
  if (system.selection.sample && kernel == Kernel::hashed) return 2;
  // The board shrinks as the route grows.
  return 1 + graph.size() / 4.0 * static_cast<double>(system.selection.sample.value_or(1));
}

std::optional<Estimate> ranked_cost(const System& system, const Graph& graph, const Context& context) {
  if (graph.links.empty()) return Estimate{};
  const bool by_length = needs_lengths(system, graph);
  if (by_length && graph.size() > kMostSkipWeight) return {};
  Estimate estimate =
      ranked_estimate(cheapest_sweep(graph), by_length ? kOneResidue : system.arithmetic, context);
  if (by_length) estimate.work = sweeps_by_length(graph, system.arithmetic) * estimate.work;
  if (system.task == Task::routes) {
    // The counts along a route start anywhere.
    Graph anywhere = graph;
    for (Node& node : anywhere.nodes) node.start = true;
    estimate.bytes = std::max(estimate.bytes, ranked_estimate(cheapest_sweep(anywhere), {}, context).bytes);
  } else if (system.task != Task::count && system.task != Task::series_by_steps) {
    // With one cell as the end, instead of all at once, a sweep may need half the layers.
    estimate.least_bytes /= 2;
  }
  return estimate;
}

std::optional<Estimate> hashed_cost(const System& system, const Graph& graph, const Context& context) {
  if (system.task == Task::routes && graph.counts_cycles && !graph.symmetric) return {};
  const Graph cut = system.selection.sample ? graph : with_short_corridors(graph);
  const std::optional<Order> order = cheapest_order(cut, context.control().carried != nullptr);
  if (!order) return {};
  Estimate estimate = hashed_estimate(cut, *order, system.arithmetic, needs_lengths(system, graph),
                                      system.selection.sample.has_value(), context);
  // It gets the benefit of the doubt, unless the ranked frontier is sure to fit.
  const std::optional<Estimate> ranked = graph.planar && !context.fits(estimate.least_bytes)
                                             ? ranked_cost(system, graph, context)
                                             : std::nullopt;
  if (!ranked || !context.fits(ranked->least_bytes)) estimate.least_bytes /= kErrorOfHashedGuess;
  return estimate;
}

Estimate search_cost(const System& system, const Graph& graph) {
  Estimate estimate = search_estimate(system, graph);
  // Other rules, and one-way moves, prune in ways that the guess knows nothing of.
  const bool guess_holds = system.only(kGraphFeatures) && graph.symmetric && !lists_lazily(system);
  estimate.least_bytes = guess_holds ? std::min(estimate.least_bytes / kErrorOfSearchGuess, 2.0 * kFar) : 0;
  estimate.advice = "a narrower board or a lower --max-steps would fit";
  return estimate;
}

std::optional<Estimate> cost_of(Kernel kernel, const System& system, const Graph& graph,
                                const Context& context) {
  std::optional<Estimate> estimate = kernel == Kernel::ranked   ? ranked_cost(system, graph, context)
                                     : kernel == Kernel::hashed ? hashed_cost(system, graph, context)
                                     : kernel == Kernel::search ? search_cost(system, graph)
                                     : system.counts_cycles     ? walked_cycles_estimate(system, graph)
                                                                : short_routes_estimate(graph, context);
  if (!estimate) return {};
  if (kernel == Kernel::ranked || kernel == Kernel::hashed) {
    estimate->work =
        counts_needed(system, graph, kernel) * (estimate->work + graph.size() * kWorkToPlanANode);
  }
  const double answer = system.numbers() * Numbers::bytes_each(system.arithmetic);
  estimate->bytes +=
      graph.bytes() + answer +
      (system.arithmetic.is_exact() && system.numbers() > 0 ? graph.size() * (rough_bits(graph) / 8 + 48)
                                                            : 0);
  estimate->least_bytes += answer;
  estimate->bytes = std::max(estimate->bytes, estimate->least_bytes);
  return estimate;
}

// An open box that is far too wide is refused without building its graph.
bool is_vast_and_open(const System& system) {
  constexpr int64_t kHopelessWidth = 128;
  const Board& board = system.board;
  return is_four(system.moves) && system.only(kCycles | kNoRepeats | kClosed) &&
         system.task != Task::routes && is_open_box(board) &&
         std::min(board.box.rows(), board.box.cols()) >= kHopelessWidth &&
         (system.counts_cycles || system.start.cells != system.end.cells);
}

// In the order of `Kernel`.
constexpr std::array<Method, 5> kMethods{
    {{.name = "ranked-frontier",
      .scope = "--simple, --hamiltonian and --cycles with the moves four, steps, --via and --stop-at-end",
      .idea = "It sweeps the board and counts partial routes by how they cross the frontier. The crossings "
              "nest like brackets, so each state has a fixed place in an array, and a cell is a few vector "
              "additions."},
     {.name = "hashed-frontier",
      .scope = "--simple, --hamiltonian and --cycles with any moves, steps, --via and --stop-at-end, up to "
               "22 cells across",
      .idea = "It takes the cells one by one, and counts partial routes by which cells of the frontier their "
              "pieces connect. The states are kept in a hash table."},
     {.name = "search",
      .scope = "--simple and --hamiltonian with any other rules",
      .idea = "It extends routes depth first, drops those that can no longer reach an end, and merges those "
              "that have the same cells left to use."},
     {.name = "backtracking",
      .scope =
          "--cycles; and count and series with --simple and up to 200 steps, for moves that go both ways",
      .idea = "It walks the routes one by one. Of routes that are mirror images it walks one, and it counts "
              "their last few moves from a table."},
     {.name = "strip-frontier",
      .scope =
          "count with --simple, --hamiltonian or --cycles under --mod, on a long strip that is not drawn",
      .idea = "Within a stretch of the strip, the frontier's states change by the same transfer matrix again "
              "and again. It finds a "
              "recurrence for that matrix, checks it on every state, and jumps to the end of the stretch."}}};

constexpr std::array kAllMethods{&kMethods[0], &kMethods[1], &kMethods[2], &kMethods[3], &kMethods[4]};

struct ChargedGraph {
  Graph graph;
  Lease lease;
};

Answer short_routes_answer(const System& system, const Graph& graph, Context& context) {
  const std::vector<Integer> counts = short_routes_by_length(graph, context);
  const Lease lease =
      context.reserve(system.numbers() * Numbers::bytes_each(system.arithmetic), "the answer");
  Answer answer;
  answer.numbers = Numbers::zeros(system.arithmetic, static_cast<size_t>(system.numbers()));
  Integer total;
  for (int64_t moves = std::max<int64_t>(graph.steps.lo, 0); moves < std::ssize(counts); ++moves) {
    total += counts[moves];
    if (moves < system.terms) store_count(answer.numbers, moves, convert(counts[moves], system.arithmetic));
  }
  if (system.task == Task::count) answer.count = convert(total, system.arithmetic);
  return answer;
}

// Whether the strip's plan takes less time than the graph that the others need.
bool offer_strip(const SharedSystem& system, Offers& offers) {
  const Method& method = kMethods[static_cast<size_t>(Kernel::strip)];
  std::optional<Plan> plan = carries(Kernel::strip, *system) && offers.wants(method)
                                 ? strip_plan(system, method, offers.context())
                                 : std::nullopt;
  if (!plan) return false;
  const double cells = system->window.volume();
  const bool is_enough =
      cells > kMostNodes ||
      (!offers.context().eager() && plan->estimate.seconds() < (cells * kWorkToPlanANode).seconds());
  offers.add(std::move(*plan));
  return is_enough;
}

void offer_simple(const SharedSystem& system, Offers& offers) {
  if (!system->no_repeats || offer_strip(system, offers)) return;
  Context& context = offers.context();
  std::shared_ptr<ChargedGraph> charged;
  for (const Kernel kernel : {Kernel::ranked, Kernel::hashed, Kernel::search, Kernel::backtracking}) {
    const Method& method = kMethods[static_cast<size_t>(kernel)];
    if (!carries(kernel, *system) || !offers.wants(method)) continue;
    if (is_vast_and_open(*system)) {
      over_limit(
          "--simple: the frontier of this board would take more memory than any machine has; a board {} wide "
          "would fit, and so would a low --max-steps",
          widest_open_board(context));
    }
    if (!charged) {
      charged = std::make_shared<ChargedGraph>(ChargedGraph{graph_of(*system, context), {}});
      charged->lease = context.reserve(charged->graph.bytes(), "the board's graph");
    }
    context.poll();
    std::optional<Estimate> estimate = cost_of(kernel, *system, charged->graph, context);
    if (!estimate) continue;
    offers.add({&method, std::move(*estimate), [=](Context& own) {
                  if (kernel == Kernel::search) return search_answer(*system, charged->graph, own);
                  if (kernel == Kernel::backtracking)
                    return (system->counts_cycles ? walked_cycles : short_routes_answer)(*system,
                                                                                         charged->graph, own);
                  return frontier_answer(*system, charged->graph, {kernel == Kernel::ranked}, own);
                }});
  }
}

}  // namespace

const Engine kEngine{kAllMethods, kGraphFeatures | kAnyState | kObjective | kMeasures, offer_simple};

double count_bits(const System& system, Context& context) {
  const Graph graph = graph_of(system, context);
  const double rough = rough_bits(graph);
  if (!graph.planar || graph.links.empty() || graph.limits_steps()) return rough;
  const double tight = with_tight_bits(cheapest_sweep(graph), context).bits();
  // The lone routes come on top.
  return std::min(rough,
                  tight + std::log2(1 + static_cast<double>(lone_routes(graph).size()) * std::exp2(-tight)));
}

}  // namespace wc::simple
