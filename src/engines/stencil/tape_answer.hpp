// Turns counts that are held by place on a tape into an atlas, or a series along a line.
#pragma once

#include "system/flat_board.hpp"

namespace wc::steps {

/// read(phase, index, value) sets the value of an open cell, which is 0 until then.
template <class Ring, class Read>
Numbers gather(const System& system, Task task, const Tape& tape, const Ring& ring, Context& context,
               Read read) {
  const bool along = task == Task::series_along;
  const double size = along ? static_cast<double>(system.terms) : system.window.volume();
  double bytes = size * Numbers::bytes_each(system.arithmetic);
  Lease lease = context.reserve(bytes, "the answer");
  Numbers numbers = Numbers::zeros(system.arithmetic, static_cast<size_t>(size));
  Pulse pulse(context);
  const auto store = [&](int64_t slot, int64_t phase, int64_t index) {
    typename Ring::Value value{};
    read(phase, index, value);
    if (const double more = ring.heap_bytes(value); more > 0)
      context.resize(lease, bytes += more, "the answer");
    numbers.set(slot, std::move(value));
    pulse();
  };
  for (int64_t term = 0; along && term < system.terms; ++term, pulse()) {
    const std::optional<int64_t> position = tape.position(system.start.cells[0] + term * system.along);
    if (position) store(term, *position % tape.period(), *position / tape.period());
  }
  if (along) return numbers;
  tape.for_each(
      [&](Cell cell, int64_t phase, int64_t index) { store(system.window.index(cell), phase, index); });
  return numbers;
}

}  // namespace wc::steps
