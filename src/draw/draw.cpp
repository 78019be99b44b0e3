#include "draw/draw.hpp"

#include <map>

#include "draw/bar_chart.hpp"
#include "draw/layout.hpp"
#include "io/output/wording.hpp"
#include "plan/brief.hpp"
#include "plan/flow.hpp"
#include "plan/planner.hpp"

namespace wc::draw {
namespace {

// More would hide the board.
constexpr int64_t kMostRoutesDrawn = 1000;
// A cell of a route is held, and then spelled up to twice in a string that grows by doubling.
constexpr double kBytesForARouteCell = sizeof(Cell) + 2 * 12 * 3;
constexpr int64_t kMostTilesWithArrows = 16;
constexpr int64_t kMostLongArrows = 100;

// Of a ray's moves from one cell, only the shortest gets an arrow: the others would lie over it.
std::vector<std::pair<Cell, Cell>> arrows_of(const Question& question, Context& context) {
  std::map<std::pair<Cell, Cell>, Cell> shortest;
  plan::briefly(context, [&](Context& brief) {
    for (const auto& [from, to] : plan::moves_on_routes(question, brief)) {
      const Cell step = to - from;
      if (step == Cell{} || step.z != 0) continue;
      Cell& known = shortest.try_emplace({from, question.board.wraps() ? step : direction_of(step)}, step)
                        .first->second;
      if (dot(step, step) < dot(known, known)) known = step;
    }
  });
  std::vector<std::pair<Cell, Cell>> arrows;
  arrows.reserve(shortest.size());
  for (const auto& [way, step] : shortest) arrows.emplace_back(way.first, way.first + step);
  return arrows;
}

// Arrows between neighbours never cross a cell, but a knight's weave a net over the board.
void thin_out_arrows(Scene& scene) {
  const auto is_long = [](const auto& arrow) {
    return dot(arrow.second - arrow.first, arrow.second - arrow.first) > 2;
  };
  if (std::ranges::count_if(scene.arrows, is_long) <= kMostLongArrows) return;
  scene.arrows_at_ends = true;
  std::erase_if(scene.arrows, [&](const auto& arrow) {
    return !std::ranges::binary_search(scene.question.start.cells, arrow.first) &&
           !std::ranges::binary_search(scene.question.end.cells, arrow.second);
  });
}

std::vector<Route> sampled_routes(const Board& board, Options options, Lease& lease, Context& context) {
  if (!selection_of(options).sample) return {};
  if (*options.sample > kMostRoutesDrawn) {
    bad_input("--sample: a picture holds at most {} routes; ask for fewer", kMostRoutesDrawn);
  }
  options.mod.reset();
  options.approx = false;
  options.sum = options.mean = "";
  const Question question = make_question(Verb::routes, board, options, context);
  const Answer answer = plan::solve(question, context);
  std::vector<Route> routes;
  for (Route route; answer.routes->next(route, context);) {
    context.resize(lease, lease.bytes() + kBytesForARouteCell * static_cast<double>(route.size()),
                   "drawing the routes of --sample");
    routes.push_back(route);
  }
  return routes;
}

std::string chart(const Board& board, Options options, Kind kind, Context& context) {
  if (options.mod || options.sample)
    bad_input("--by draws a bar chart, which cannot show --mod or --sample; drop it");
  options.approx = true;
  const Question question = make_question(Verb::count, board, options, context);
  return bar_chart(plan::solve(question, context, options.method),
                   caption_of(question, io::shortened(options.moves)), options.by, kind);
}

}  // namespace

Kind kind_of_path(std::string_view path) {
  std::string ending(path.substr(path.size() - std::min<size_t>(path.size(), 4)));
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (ending == ".png") return Kind::png;
  if (ending == ".svg" || path.empty() || path == "-" || path.starts_with("/dev/")) return Kind::svg;
  bad_input("cannot tell what kind of picture {} is; end its name in .svg or .png", in_quotes(path));
}

std::string picture(const Board& board, const Options& options, Kind kind, Context& context) {
  if (!options.by.empty()) return chart(board, options, kind, context);
  Question asked = make_question(Verb::atlas, board, options, context);
  Lease held_routes;
  std::vector<Route> routes = sampled_routes(board, options, held_routes, context);
  // Wide floats give the colours, and tell a cell without routes from one whose residue is 0.
  Question approximate = asked;
  approximate.arithmetic = {Arithmetic::Kind::approx};
  const bool modular = asked.arithmetic.is_modular();
  Answer counts = plan::solve(approximate, context, modular ? "" : options.method);
  context.inform(fmt::format("method: {}", counts.method));
  const Lease held = context.reserve(asked.numbers() * sizeof(Approx), "the atlas");
  std::optional<Numbers> residues;
  if (modular) residues = plan::solve(asked, context, options.method).numbers;
  const Lease held_residues =
      context.reserve(modular ? asked.numbers() * Numbers::bytes_each(asked.arithmetic) : 0, "the atlas");

  // A cycle has no ends to mark.
  if (asked.rules.cycles) asked.start = asked.end = {.any = true};
  Scene scene{.question = asked,
              .moves = io::shortened(options.moves),
              .statistic = io::shortened(options.sum + options.mean),
              .sheet = Sheet(asked, counts.numbers, residues ? &*residues : nullptr, context)};
  scene.residues = std::move(residues);
  scene.routes = std::move(routes);
  scene.cycle = std::move(counts.cycle);
  if (scene.routes.empty() && std::max(scene.sheet.rows(), scene.sheet.cols()) <= kMostTilesWithArrows) {
    scene.arrows = arrows_of(asked, context);
    thin_out_arrows(scene);
  }
  return paint(scene, kind, context);
}

}  // namespace wc::draw
