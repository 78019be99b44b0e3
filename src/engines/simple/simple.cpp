// What each engine for simple routes applies to, and what it costs. All three judge by the trimmed graph.
#include "engines/simple/simple.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engines/simple/frontier.hpp"
#include "engines/simple/hashed/hashed.hpp"
#include "engines/simple/ranked/ranked.hpp"
#include "engines/simple/search/search.hpp"

namespace wc::simple {
namespace {

// Studying a graph of this size takes some tens of milliseconds and a few megabytes.
constexpr int kMostNodesWhilePlanning = 1 << 14;
constexpr int kMostNodes = 1 << 21;
// These two are not even tried when the guess at their states is this far beyond the memory.
constexpr double kErrorOfSearchGuess = 1e3;
constexpr double kErrorOfHashedGuess = 4;
// Trimming a graph and choosing its sweep.
constexpr double kSecondsToPlanANode = 1e-6;

constexpr Arithmetic kOneResidue{Arithmetic::Kind::modular, {INT32_MAX}};

enum class Method { ranked, hashed, search };

bool is_open_box(const Board& board) { return !board.drawn && !board.is_shaped() && board.closed.empty(); }

bool reaches_whole_window(const Question& question) {
  if (!is_open_box(question.board)) return false;
  const auto has = [&](Cell step) {
    return std::ranges::find(question.moves, step, &Move::step) != question.moves.end();
  };
  return question.rules.hamiltonian || (!question.rules.steps && question.board.axes == 2 && has({0, 1}) &&
                                        has({1, 0}) && has({0, -1}) && has({-1, 0}));
}

Graph graph_of(const Question& question, Context& context) {
  const bool is_too_large = question.window.volume() > kMostNodes && reaches_whole_window(question);
  const std::optional<Graph> graph = is_too_large ? std::nullopt : explore(question, kMostNodes, &context);
  if (!graph) {
    over_limit("--simple: the routes reach over {} cells, or {} moves; give --max-steps, or a smaller board",
               kMostNodes, kLinksForEachNode * kMostNodes);
  }
  const Lease lease = context.reserve(graph->bytes(), "the board's graph");
  return trimmed(*graph);
}

bool carries(Method method, const Question& question) {
  if (!question.rules.simple) return false;
  if (method == Method::search) return true;
  return question.rules.only(kGraphRules) && (method == Method::hashed || is_four(question.moves));
}

bool needs_lengths(const Question& question, const Graph& graph) {
  return graph.limits_steps() || question.task == Task::series_by_steps;
}

// How many counts like the question's own make up its answer.
double counts_needed(const Question& question, const Graph& graph, Method method) {
  if (is_atlas(question.task)) return graph.size();
  if (question.task == Task::series_along) return std::min<double>(question.terms, graph.size());
  if (question.task != Task::routes) return 1;
  if (question.selection.sample && method == Method::hashed) return 2;
  // The board shrinks as the route grows.
  return 1 + graph.size() / 4.0 * static_cast<double>(question.selection.sample.value_or(1));
}

std::optional<Estimate> ranked_cost(const Question& question, const Graph& graph, const Context& context) {
  if (graph.links.empty()) return Estimate{.least_bytes = 0};
  const bool by_length = needs_lengths(question, graph);
  if (by_length && graph.size() > kMostSkipWeight) return {};
  Estimate estimate =
      ranked_estimate(cheapest_sweep(graph), by_length ? kOneResidue : question.arithmetic, context);
  if (by_length) estimate.seconds *= sweeps_by_length(graph, question.arithmetic);
  if (question.task == Task::routes) {
    // The counts along a route start anywhere.
    Graph anywhere = graph;
    for (Node& node : anywhere.nodes) node.start = true;
    estimate.bytes = std::max(estimate.bytes, ranked_estimate(cheapest_sweep(anywhere), {}, context).bytes);
  } else if (question.task != Task::count && question.task != Task::series_by_steps) {
    // With one cell as the end, instead of all at once, a sweep may need half the layers.
    *estimate.least_bytes /= 2;
  }
  return estimate;
}

std::optional<Estimate> hashed_cost(const Question& question, const Graph& graph, const Context& context) {
  const std::optional<Order> order = cheapest_order(graph);
  if (!order) return {};
  Estimate estimate = hashed_estimate(graph, *order, question.arithmetic, needs_lengths(question, graph),
                                      question.selection.sample.has_value(), context);
  // It gets the benefit of the doubt, unless the ranked frontier is sure to fit.
  const std::optional<Estimate> ranked = graph.planar && !context.fits(*estimate.least_bytes)
                                             ? ranked_cost(question, graph, context)
                                             : std::nullopt;
  if (!ranked || !context.fits(*ranked->least_bytes)) *estimate.least_bytes /= kErrorOfHashedGuess;
  return estimate;
}

Estimate search_cost(const Question& question, const Graph& graph) {
  Estimate estimate = search_estimate(question, graph);
  // Other rules, and one-way moves, prune in ways that the guess knows nothing of.
  const bool guess_holds = question.rules.only(kGraphRules) && graph.symmetric && !lists_lazily(question);
  estimate.least_bytes = guess_holds ? std::min(*estimate.least_bytes / kErrorOfSearchGuess, 2.0 * kFar) : 0;
  estimate.advice = "a narrower board or a lower --max-steps would fit";
  return estimate;
}

std::optional<Estimate> cost_of(Method method, const Question& question, const Graph& graph,
                                const Context& context) {
  std::optional<Estimate> estimate = method == Method::ranked   ? ranked_cost(question, graph, context)
                                     : method == Method::hashed ? hashed_cost(question, graph, context)
                                                                : search_cost(question, graph);
  if (!estimate) return {};
  if (method != Method::search) {
    estimate->seconds =
        (estimate->seconds + kSecondsToPlanANode * graph.size()) * counts_needed(question, graph, method);
  }
  const double others = graph.bytes() + question.numbers() * Numbers::bytes_each(question.arithmetic);
  estimate->bytes += others + (question.arithmetic.is_exact() && question.numbers() > 0
                                   ? graph.size() * (rough_bits(graph) / 8 + 48)
                                   : 0);
  *estimate->least_bytes += others;
  estimate->bytes = std::max(estimate->bytes, *estimate->least_bytes);
  return estimate;
}

Answer answer_by(Method method, const Question& question, Graph graph, Context& context) {
  const Lease lease = context.reserve(graph.bytes(), "the board's graph");
  if (method == Method::search) return search_answer(question, std::move(graph), context);
  return frontier_answer(question, graph, {method == Method::ranked}, context);
}

template <Method kMethod>
std::optional<Estimate> assess_method(const Question& question, const Context& context) {
  if (!carries(kMethod, question)) return {};
  const std::optional<Graph> graph = explore(question, kMostNodesWhilePlanning);
  return graph ? cost_of(kMethod, question, trimmed(*graph), context) : std::nullopt;
}

template <Method kMethod>
Answer run_method(const Question& question, Context& context) {
  return answer_by(kMethod, question, graph_of(question, context), context);
}

// An open box that is far too wide is refused without building its graph.
bool is_vast_and_open(const Question& question) {
  constexpr int64_t kHopelessWidth = 128;
  const Board& board = question.board;
  return is_four(question.moves) && question.rules.only(kSimple) && question.task != Task::routes &&
         is_open_box(board) && std::min(board.box.rows(), board.box.cols()) >= kHopelessWidth &&
         question.start.cells != question.end.cells;
}

std::optional<Estimate> assess_survey(const Question& question, const Context& context) {
  if (!question.rules.simple) return {};
  // A window this small holds too few links as well, unless there are very many moves.
  const double moves = question.moves.has_rays() ? question.window.volume() : question.moves.size();
  if (question.window.volume() * std::max(1.0, 2 * moves / kLinksForEachNode) <= kMostNodesWhilePlanning)
    return {};
  if (explore(question, kMostNodesWhilePlanning)) return {};
  if (is_vast_and_open(question)) {
    Estimate estimate{.seconds = kFar, .bytes = kFar, .least_bytes = kFar};
    estimate.advice =
        fmt::format("a board {} wide would fit, and so would a low --max-steps", widest_open_board(context));
    return estimate;
  }
  return Estimate{
      .seconds = kSecondsToPlanANode * 10 * std::min<double>(question.window.volume(), kMostNodes),
      .bytes = kFar,
      .least_bytes = question.numbers() * Numbers::bytes_each(question.arithmetic)};
}

Answer run_survey(const Question& question, Context& context) {
  Graph graph = graph_of(question, context);
  std::vector<std::pair<Method, Estimate>> options;
  for (const Method method : {Method::ranked, Method::hashed, Method::search}) {
    context.poll();
    if (!carries(method, question)) continue;
    if (auto estimate = cost_of(method, question, graph, context))
      options.emplace_back(method, std::move(*estimate));
  }
  const auto& [method, estimate] = *std::ranges::min_element(options, {}, [&](const auto& option) {
    const bool fits = context.fits(*option.second.least_bytes);
    return std::pair(!fits, fits ? option.second.seconds : *option.second.least_bytes);
  });
  if (!context.fits(*estimate.least_bytes)) {
    over_limit("this question needs at least {} of memory, over the cap of {}; {}",
               spell_bytes(*estimate.least_bytes), spell_bytes(context.memory_cap()),
               estimate.advice.empty() ? "raise --memory" : estimate.advice);
  }
  return answer_by(method, question, std::move(graph), context);
}

}  // namespace

const Engine kRankedFrontier{
    .name = "ranked-frontier",
    .scope =
        "--simple and --hamiltonian with the moves four, steps, --via and --stop-at-end, where routes reach "
        "up to 16384 cells",
    .idea =
        "It sweeps the board and counts partial routes by how they cross the frontier. The crossings nest "
        "like brackets, so each state has a fixed place in an array, and a cell is a few vector additions.",
    .assess = assess_method<Method::ranked>,
    .run = run_method<Method::ranked>};

const Engine kHashedFrontier{
    .name = "hashed-frontier",
    .scope =
        "--simple and --hamiltonian with any moves, steps, --via and --stop-at-end, where routes reach up to "
        "16384 cells, 22 across",
    .idea =
        "It takes the cells one by one, and counts partial routes by which cells of the frontier their "
        "pieces connect. The states are kept in a hash table.",
    .assess = assess_method<Method::hashed>,
    .run = run_method<Method::hashed>};

const Engine kSearch{
    .name = "search",
    .scope = "--simple and --hamiltonian with any other rules, where routes reach up to 16384 cells",
    .idea =
        "It extends routes depth first, drops those that can no longer reach an end, and merges those that "
        "have the same cells left to use.",
    .assess = assess_method<Method::search>,
    .run = run_method<Method::search>};

const Engine kSurvey{
    .name = "survey",
    .scope = "--simple and --hamiltonian where routes reach over 16384 cells",
    .idea =
        "It cuts away the cells that no simple route can use, and then picks the ranked frontier, the hashed "
        "frontier or the search for what is left.",
    .assess = assess_survey,
    .run = run_survey};

double count_bits(const Question& question, Context& context) {
  const Graph graph = graph_of(question, context);
  const double rough = rough_bits(graph);
  if (!graph.planar || graph.links.empty() || graph.limits_steps()) return rough;
  const double tight = with_tight_bits(cheapest_sweep(graph), context).bits();
  // The lone routes come on top.
  return std::min(rough,
                  tight + std::log2(1 + static_cast<double>(lone_routes(graph).size()) * std::exp2(-tight)));
}

}  // namespace wc::simple
