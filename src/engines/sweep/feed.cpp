#include "engines/sweep/feed.hpp"

#include <algorithm>

namespace wc::sweep {
namespace {

// Moves the marks that lie in the band to `spots`, and says whether there were any.
bool take_marks(std::vector<Cell>& marks, const Band& band, std::vector<Spot>& spots) {
  for (const Cell mark : marks) {
    if (mark.row < band.first_row + band.rows) spots.push_back({mark.row - band.first_row, mark.col});
  }
  return std::erase_if(marks, [&](Cell mark) { return mark.row < band.first_row + band.rows; }) > 0;
}

}  // namespace

bool starts_everywhere(const Layout& layout) {
  return (layout.backward ? layout.system->end : layout.system->start).any;
}

bool ends_everywhere(const Layout& layout) {
  return layout.is_kept() ? layout.system->start.any
                          : layout.system->task == Task::count && layout.system->end.any;
}

double Feed::bytes(const Layout& layout, int64_t height) {
  const System& system = *layout.system;
  const size_t spots = system.start.cells.size() + system.end.cells.size() + system.terms;
  const double edges =
      system.end.is_listed() || system.end.any
          ? 0
          : (layout.frame.is_solid() ? height : 1) * layout.width + static_cast<double>(height);
  return (system.board.stream ? 2 : 1) * BitGrid::bytes_for(height + 2, static_cast<int64_t>(layout.width)) +
         4 * sizeof(Spot) * (static_cast<double>(spots + height) + edges);
}

Feed::Feed(const Layout& layout, int64_t height, Context& context)
    : layout_(layout),
      board_(layout.system->board),
      height_(height),
      context_(context),
      box_(layout.frame.box()) {
  const System& system = *layout.system;
  list(origins_, layout.backward ? system.end : system.start);
  next_row_ = layout.part.lo;
  if (layout.is_kept()) {
    const auto start = [&](int64_t n) { return system.start.cells[n]; };
    if (!system.start.any) list_numbered(std::ssize(system.start.cells), start);
  } else if (system.task == Task::series_along) {
    list_numbered(system.terms, [&](int64_t n) { return system.start.cells[0] + n * system.along; });
  } else if (system.task == Task::count || (!layout.backward && layout.stops())) {
    list(goals_, system.end);
  }
}

void Feed::add(Spots& spots, Cell cell, int64_t slot) const {
  // A stacked frame has no place for a cell that is off the board.
  if (!box_.contains(cell) || (layout_.frame.is_solid() && !board_.on_board(cell))) return;
  const Cell at = layout_.frame.to_frame(cell);
  if (layout_.part.contains(at.row)) spots.listed.push_back({at.row, at.col, slot});
}

void Feed::list_numbered(int64_t goals, const std::function<Cell(int64_t)>& goal) {
  for (int64_t n = 0; n < goals; ++n) add(goals_, goal(n), n);
  std::ranges::sort(goals_.listed);
}

void Feed::list(Spots& spots, const Ends& ends) const {
  if (ends.any) return;
  spots.ends = &ends;
  for (const Cell cell : ends.cells) {
    add(spots, cell, 0);
  }
  std::ranges::sort(spots.listed);
}

void Feed::read_rows(Band& band) {
  RowStream& stream = *board_.stream;
  if (band.streamed.rows() == 0) band.streamed = BitGrid(height_, stream.cols());
  if (next_row_ == 0) {
    row_ahead_ = BitGrid(1, stream.cols());
    stream.read(row_ahead_, 0, 1, marks_);
  }
  std::copy_n(row_ahead_.row(0), row_ahead_.stride(), band.streamed.row(0));
  band.rows = 1 + stream.read(band.streamed, 1, height_ - 1, marks_);
  finished_ = band.rows < height_ || stream.read(row_ahead_, 0, 1, marks_) == 0;
  if (!finished_) return;
  box_.hi.row = next_row_ + band.rows - 1;
  check_cells_inside(*layout_.system, layout_.system->required, box_);
}

void Feed::deal(Spots& spots, const Band& band, std::vector<Spot>& out) const {
  out.clear();
  const Span rows{band.first_row, band.first_row + band.rows - 1};
  for (; spots.dealt < spots.listed.size() && spots.listed[spots.dealt].row <= rows.hi; ++spots.dealt) {
    out.push_back(spots.listed[spots.dealt]);
    out.back().row -= rows.lo;
  }
  if (spots.ends == nullptr || !(spots.ends->last_row || spots.ends->last_col)) return;
  const Cell last = board_.stream ? box_.hi : board_.box.hi;
  const Frame& frame = layout_.frame;
  for (const int axis : {0, 1}) {
    const int64_t edge = coordinate(last, axis);
    if (!(axis == 0 ? spots.ends->last_row : spots.ends->last_col) || !box_.span(axis).contains(edge))
      continue;
    // Each row lies in the edge, or crosses it once at most.
    const int64_t step = coordinate(frame.across(), axis);
    for (int64_t row = rows.lo; row <= rows.hi; ++row) {
      const int64_t gap = edge - coordinate(frame.to_board({row, 0}), axis);
      if (step == 0 ? gap != 0 : gap % step != 0) continue;
      const Span cols =
          overlap(frame.row_span(board_, row), step == 0 ? Span{0, kFar} : Span{gap / step, gap / step});
      for (int64_t col = cols.lo; col <= cols.hi; ++col) out.push_back({row - rows.lo, col});
    }
  }
  std::ranges::sort(out);
  out.erase(std::unique(out.begin(), out.end()), out.end());
}

void Feed::deal_marks(Band& band) {
  std::vector<Spot> unwanted;
  const auto awaits = [](const Spots& spots) { return spots.ends != nullptr && spots.ends->awaits_marks; };
  const bool has_start = take_marks(marks_.starts, band, awaits(origins_) ? band.origins : unwanted);
  const bool has_end = take_marks(marks_.ends, band, awaits(goals_) ? band.goals : unwanted);
  band.restarts = awaits(origins_) && has_start && !origins_.seen_mark;
  origins_.seen_mark = origins_.seen_mark || has_start;
  goals_.seen_mark = goals_.seen_mark || has_end;
  if (awaits(origins_) && !origins_.seen_mark && band.first_row == 0) band.origins.push_back({0, 0});
  if (awaits(goals_) && !goals_.seen_mark && finished_) band.goals.push_back({band.rows - 1, box_.hi.col});
}

bool Feed::next(Band& band) {
  if (finished_) return false;
  band.first_row = next_row_;
  if (board_.stream) {
    context_.report(board_.stream->share_read());
    read_rows(band);
  } else {
    if (const int64_t done = next_row_ - layout_.part.lo; done > 0)
      layout_.share.report(context_, static_cast<double>(done) / static_cast<double>(layout_.part.size()));
    band.rows = std::min(height_, layout_.part.hi + 1 - next_row_);
    finished_ = next_row_ + band.rows > layout_.part.hi;
  }
  next_row_ += band.rows;
  deal(origins_, band, band.origins);
  deal(goals_, band, band.goals);
  if (board_.stream) deal_marks(band);
  return true;
}

}  // namespace wc::sweep
