#include "api/access.hpp"

namespace waycount {

size_t Atlas::Parts::index(Cell cell) const {
  if (!box.contains(cell))
    wc::bad_input("the cell {} is outside the atlas", wc::spell(cell, cell.z == 0 ? axes : 3));
  return static_cast<size_t>(box.index(cell));
}

Cell Atlas::first() const { return parts_->box.lo; }
Cell Atlas::last() const { return parts_->box.hi; }
Count Atlas::at(Cell cell) const { return parts_->numbers.at(parts_->index(cell)); }

uint64_t Atlas::residue(Cell cell) const {
  const size_t i = parts_->index(cell);
  const wc::Numbers& numbers = parts_->numbers;
  if (numbers.is_infinite(i)) wc::bad_input("the count at {} is infinite", wc::spell(cell, parts_->axes));
  if (const auto* narrow = std::get_if<wc::Buffer<uint32_t>>(&numbers.values)) return (*narrow)[i];
  if (const auto* wide = std::get_if<wc::Buffer<uint64_t>>(&numbers.values)) return (*wide)[i];
  // An atlas of means has whole Counts, since some may be none.
  if (const Count count = numbers.at(i); parts_->is_modular) return count.integer().get_ui();
  wc::bad_input("this atlas was counted without mod, so it has no residues; call at");
}

}  // namespace waycount
