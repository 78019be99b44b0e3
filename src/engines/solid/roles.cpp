#include "engines/solid/roles.hpp"

#include <cstring>

namespace wc::solid {

double Roles::bytes(const Question& question) {
  const size_t cells =
      question.board.closed.size() + question.start.cells.size() + 2 * question.end.cells.size();
  // A growing list holds its old cells beside twice as many new.
  return 3 * sizeof(std::pair<Cell, Role>) *
         (static_cast<double>(cells) + static_cast<double>(question.terms));
}

Roles::Roles(const Question& question, const Box& box, const Frame& frame, bool backward, Context& context)
    : question_(question),
      frame_(frame),
      slices_(question.board, box, frame.order),
      lease_(context.reserve(bytes(question), "the cells that the question lists")) {
  for (const Cell cell : question.board.closed) listed_.emplace_back(frame.to_frame(cell), kShut);
  mark(backward ? question.end : question.start, kSeed);
  if (question.rules.stop_at_end) mark(question.end, kStop);
  if (question.task == Task::count) mark(question.end, kRead);
  if (is_atlas(question.task)) everywhere_ |= kRead;
  for (int64_t term = 0; term < question.terms; ++term)
    listed_.emplace_back(frame.to_frame(question.start.cells[0] + term * question.along), kRead);
  std::sort(listed_.begin(), listed_.end());
}

void Roles::mark(const Ends& ends, Role role) {
  if (ends.any) everywhere_ |= role;
  for (const Cell cell : ends.cells) listed_.emplace_back(frame_.to_frame(cell), role);
  for (const int axis : {0, 1}) {
    Box face = question_.board.box;
    coordinate(face.lo, axis) = coordinate(face.hi, axis);
    if (axis == 0 ? ends.last_row : ends.last_col) boxes_.emplace_back(frame_.to_frame(face), role);
  }
}

bool Roles::fill(int64_t plane, int64_t line, Span cells, uint8_t* roles) const {
  std::memset(roles, kShut, cells.size());
  slices_.for_each_run(frame_.sign.row * plane, frame_.sign.col * line, frame_.turn(cells, 2), [&](Span run) {
    std::memset(roles + (frame_.turn(run, 2).lo - cells.lo), everywhere_, run.size());
  });
  int seen = everywhere_;
  for (const auto& [box, role] : boxes_) {
    if (!box.span(0).contains(plane) || !box.span(1).contains(line)) continue;
    seen |= role;
    const Span part = overlap(cells, box.span(2));
    for (int64_t z = part.lo; z <= part.hi; ++z) roles[z - cells.lo] |= role;
  }
  const Cell last{plane, line, cells.hi};
  for (auto at =
           std::ranges::lower_bound(listed_, Cell{plane, line, cells.lo}, {}, &std::pair<Cell, Role>::first);
       at != listed_.end() && at->first <= last; ++at) {
    roles[at->first.z - cells.lo] |= at->second;
    seen |= at->second;
  }
  return (seen & kRead) != 0;
}

}  // namespace wc::solid
