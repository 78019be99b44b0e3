#include "listing.hpp"

namespace wc::python {
namespace {

// Of a route: a string, a pair of strings, or a list of tuples of ints.
double bytes_of_item(nb::handle item) {
  constexpr double kCellBytes = 176;
  constexpr double kObjectBytes = 96;
  if (nb::isinstance<nb::tuple>(item)) return kObjectBytes + bytes_of_item(item[0]) + bytes_of_item(item[1]);
  const double each = nb::isinstance<nb::str>(item) ? PyUnicode_KIND(item.ptr()) : kCellBytes;
  return kObjectBytes + each * static_cast<double>(nb::len(item));
}

}  // namespace

nb::object Listing::next() {
  nb::object item = next_or_null();
  if (!item.is_valid()) throw nb::stop_iteration();
  return item;
}

nb::list Listing::rest() {
  Context caps(caps_);
  Lease held;
  nb::list items;
  for (nb::object item = next_or_null(); item.is_valid(); item = next_or_null()) {
    caps.resize(held, held.bytes() + bytes_of_item(item), "the list of routes");
    items.append(item);
  }
  return items;
}

nb::object Listing::next_or_null() {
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
  return {};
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
