#include "model/walls.hpp"

namespace wc {

bool Walls::stop(Cell from, Cell step, Cell to) const {
  if (maze && step != Cell{}) {
    const Cell behind = step.row + step.col > 0 ? from : to;
    if (!(step.row == 0 ? maze->right : maze->down).is_open(behind.row, behind.col)) return true;
  }
  return std::binary_search(listed.begin(), listed.end(), Wall{std::min(from, to), std::max(from, to)});
}

void Walls::sort() {
  for (Wall& wall : listed) {
    if (wall.b < wall.a) std::swap(wall.a, wall.b);
  }
  std::sort(listed.begin(), listed.end());
  listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
}

double Walls::bytes() const {
  return static_cast<double>(listed.size() * sizeof(Wall)) +
         (maze ? 2 * BitGrid::bytes_for(maze->right.rows(), maze->right.cols()) : 0);
}

}  // namespace wc
