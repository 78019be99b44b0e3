#include "engines/stages/ground.hpp"

namespace wc::stages {

Ground::Ground(const System& system, Context& context)
    : board(FlatBoard::plain(system, system.reach, context)) {
  const bool starts_anywhere = system.start.any || system.task == Task::departures;
  const double lists = (system.counter ? 1 : 0) + (system.objective ? 1 : 0) + (starts_anywhere ? 2 : 0) +
                       (system.end.any ? 2 : 0);
  lease = context.reserve((1 + 8 * lists) * static_cast<double>(board.length()), "the cells in reach");
  traits.assign(board.length(), 0);
  if (system.counter) costs.assign(board.length(), 0);
  if (system.objective) prices.assign(board.length(), 0);
  Pulse pulse(context);
  board.for_each([&](Cell cell, int64_t /*phase*/, int64_t at) {
    pulse();
    traits[at] = board.open()[at] != 0 ? kOpen : kClosed;
    if (system.layers->mark_at(cell) != nullptr) traits[at] |= kMarked;
    if (starts_anywhere || system.start.contains(cell, system.board.box)) {
      traits[at] |= kStart;
      starts.push_back(at);
    }
    if (system.end.contains(cell, system.board.box)) {
      traits[at] |= kEnd;
      ends.push_back(at);
    }
    if (system.objective) prices[at] = system.price(cell);
    if (!system.counter) return;
    const Counter& counter = *system.counter;
    const int64_t cost = system.board.cost(cell);
    // A dearer cell leaves every range of sums too.
    costs[at] =
        counter.is_cyclic() ? counter.reduced(cost % counter.modulus) : std::clamp(cost, -4 * kFar, 4 * kFar);
  });
}

}  // namespace wc::stages
