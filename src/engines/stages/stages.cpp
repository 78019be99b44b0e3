#include "engines/stages/stages.hpp"

#include "engines/stages/answers.hpp"
#include "engines/stages/pass.hpp"
#include "passes/ranking.hpp"
#include "system/bounds.hpp"

namespace wc::stages {
namespace {

constexpr Method kStages{
    .name = "stages",
    .scope =
        "moves that cycle, under rules that keep a route from coming back to a state, like --max-turns, "
        "--steps, or --budget when every cell costs something",
    .idea =
        "It sorts the layers into stages that a route never returns to. Within a stage the moves all point "
        "one "
        "way, so one pass along the board adds each state's count to those that it leads to."};

// Beyond this, a state's index could overflow; and no memory holds a stage.
constexpr double kMostStates = 0x1p50;

// The most sheets that a pass holds at one time of its clock, if it frees each stage's.
double sheets_in_use(const Schedule& schedule) {
  const Layers& layers = schedule.layers;
  // Landing may lead anywhere.
  if (schedule.clock != Clock::none || !layers.on_closed.empty() || !layers.marks.empty()) return layers.size;
  std::vector<std::vector<int>> onward(layers.size);
  for (const Transition& transition : layers.transitions) onward[transition.from].push_back(transition.to);
  std::vector<bool> is_made(layers.size);
  int64_t held = 0;
  int64_t most = 0;
  const auto make = [&](int layer) {
    held += is_made[layer] ? 0 : 1;
    is_made[layer] = true;
  };
  std::ranges::for_each(layers.first, make);
  for (const Stage& stage : schedule.stages) {
    std::ranges::for_each(stage.layers, make);
    for (const int layer : stage.layers) std::ranges::for_each(onward[layer], make);
    most = std::max(most, held);
    held -= std::ssize(stage.layers);
  }
  return static_cast<double>(most);
}

Estimate estimate_of(const System& system, const Schedule& schedule) {
  const Box& box = system.reach;
  const auto layers = static_cast<double>(schedule.layers.size);
  const auto times = static_cast<double>(schedule.times.size());
  const auto sums = static_cast<double>(schedule.sums.size());
  const double cells = cells_on_board(system.board, box);
  const double positions = most_positions(system.moves, box);
  const bool keeps = system.task == Task::traffic || system.task == Task::routes;
  const double times_held =
      schedule.clock == Clock::sum ? static_cast<double>(system.board.costs->range().hi) + 1 : 2;
  const double sheets =
      (keeps ? times * layers : 0) +
      (system.task == Task::routes ? 0 : std::min(times, times_held) * sheets_in_use(schedule));

  // Without a clock, a route is a choice of moves and of a stage for each.
  const auto side = static_cast<double>(std::max({box.rows(), box.cols(), box.depth()}));
  const auto stages = static_cast<double>(schedule.stages.size());
  const double moves = std::min(most_moves(system), schedule.clock == Clock::none ? stages * side : INFINITY);
  const double most_limbs = (moves * std::log2(growth_per_move(system.moves, box)) + 128) / 64;
  const double likely_limbs =
      schedule.clock == Clock::none ? std::min(most_limbs, stages / 16) : most_limbs / 4;
  const bool exact = system.arithmetic.is_exact();
  const double value = Numbers::bytes_each(system.arithmetic) * (system.objective && !exact ? 2 : 1) +
                       (system.objective ? 8 : 0);
  const double digits = exact ? 8 * most_limbs + 48 : 0;

  const double hops = static_cast<double>(schedule.layers.transitions.size()) / layers;
  const Work addition = exact ? kBigAddition + likely_limbs * kLimbAddition
                              : (leaves_in_bulk(system) && !keeps ? 1 : 3) * kScalarAddition;
  const Work state = 4 * kScalarAddition + hops * addition + value * kFreshByte +
                     (exact ? kAllocation + 8 * likely_limbs * kFreshByte : Work{});
  const double passes = system.task == Task::traffic ? 2.5 : 1;
  const double empty_sheets = kBytesOfAnEmptySheet * times * layers;
  const double answer = system.numbers() * value;
  return {
      .work = 200 * kAllocation + cells * 10 * kScalarAddition +
              passes * times * layers * (4 * kAllocation + (cells + 4 * FlatBoard::kGrain) * sums * state),
      .bytes =
          positions * (Ground::kMostBytesForEachPosition + (sheets * sums + 1) * (value + digits)) +
          4 * empty_sheets + 3 * (answer + system.numbers() * (digits + value)) +
          (system.task == Task::routes
               ? 8 * moves * sizeof(Cell) + 2 * digits * static_cast<double>(system.start.cells.size() + 1)
               : 0) +
          1024.0 * static_cast<double>(schedule.layers.transitions.size()) + 3 * bytes_of_copy(system),
      // Walls may keep routes out of some sheets, but hardly out of most.
      .least_bytes = empty_sheets + answer + cells * sums * value * sheets / (keeps ? 2 : 4),
      .advice = exact && system.task != Task::routes ? "try --mod" : "",
      .is_firm = false};
}

void offer_stages(const SharedSystem& system, Offers& offers) {
  // Moves that cannot cycle are the sweep's, and octile lengths are no whole numbers.
  if (!system->layers || (system->heading && !system->lengths) ||
      (system->has(kBestLength) && system->has(kGuards)) || !system->has(kLengths | kCounter | kAutomata) ||
      (system->task == Task::routes && !routes::can_rank(*system)) || !offers.wants(kStages))
    return;
  std::optional<Schedule> forward = schedule_of(*system, false);
  std::optional<Schedule> backward = forward ? schedule_of(*system, true) : std::nullopt;
  if (!backward) return;
  const double states = most_positions(system->moves, system->reach) * forward->layers.size *
                        static_cast<double>(forward->times.size()) *
                        static_cast<double>(forward->sums.size());
  // No route has more moves than there are states.
  if (states > kMostStates || (system->objective && states * system->largest_price() > 0.25 * kNeutralMerit))
    return;
  const auto schedules =
      std::make_shared<const Schedules>(Schedules{std::move(*forward), std::move(*backward)});
  offers.add({.method = &kStages,
              .estimate = estimate_of(
                  *system, system->task == Task::departures ? schedules->backward : schedules->forward),
              .run = [=](Context& context) { return answer_in_stages(system, schedules, context); },
              .uses_layers = true,
              .pays_for_all_states = true});
}

constexpr std::array kStageMethods{&kStages};

}  // namespace

const Engine kEngine{
    kStageMethods, kAnyGeometry | kLayered | kObjective | kLengths | kCounter | kAbsorbingEnds, offer_stages};

}  // namespace wc::stages
