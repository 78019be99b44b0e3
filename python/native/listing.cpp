#include "listing.hpp"

namespace wc::python {

nb::object Listing::next() {
  if (running_) bad_input("this iterator is already running; give each thread its own");
  bool found = false;
  if (source_) {
    running_ = true;
    try {
      runner_.run([&](Context& context) { found = source_->next(route_, context); });
    } catch (...) {
      running_ = false;
      source_.reset();
      throw;
    }
    running_ = false;
  }
  // `list(routes)` runs no Python code between two routes, so nothing else would notice Ctrl-C.
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  if (found) return spell_(Route(std::move(route_)));
  source_.reset();
  throw nb::stop_iteration();
}

nb::object python_cell(Cell cell, const Board& board) {
  const Cell shown = board.shown(cell);
  if (board.axes == 3) return nb::make_tuple(shown.row, shown.col, shown.z);
  return nb::make_tuple(shown.row, shown.col);
}

nb::object python_route(const Route& route, const Board& board) {
  nb::list cells;
  for (const Cell cell : route) cells.append(python_cell(cell, board));
  return cells;
}

}  // namespace wc::python
