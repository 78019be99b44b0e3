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
  return layout.system->task == Task::count && layout.system->end.any;
}

double Feed::bytes(const Layout& layout, int64_t height) {
  const System& system = *layout.system;
  const size_t spots = system.start.cells.size() + system.end.cells.size() + system.terms;
  const double edges =
      system.end.last_row || system.end.last_col ? layout.width + static_cast<double>(height) : 0;
  return (system.board.stream ? 2 : 1) *
             BitGrid::bytes_for(height + 2, static_cast<int64_t>(layout.width)) +
         4 * sizeof(Spot) * (static_cast<double>(spots + height) + edges);
}

Feed::Feed(const Layout& layout, int64_t height, Context& context)
    : layout_(layout),
      board_(layout.system->board),
      height_(height),
      context_(context),
      box_(layout.frame.box) {
  const System& system = *layout.system;
  list(origins_, layout.backward ? system.end : system.start);
  if (system.task == Task::series_along) {
    for (int64_t n = 0; n < system.terms; ++n) {
      const Cell goal = system.start.cells[0] + n * system.along;
      const Cell at = layout.frame.to_frame(goal);
      if (box_.contains(goal)) goals_.listed.push_back({at.row, at.col, n});
    }
    std::ranges::sort(goals_.listed);
  } else if (system.task == Task::count || (!layout.backward && layout.stops())) {
    list(goals_, system.end);
  }
}

void Feed::list(Spots& spots, const Ends& ends) const {
  if (ends.any) return;
  spots.ends = &ends;
  for (const Cell cell : ends.cells) {
    const Cell at = layout_.frame.to_frame(cell);
    if (box_.contains(cell)) spots.listed.push_back({at.row, at.col});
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
  check_cells_inside(*layout_.system, box_);
}

void Feed::deal(Spots& spots, const Band& band, std::vector<Spot>& out) const {
  out.clear();
  const Span rows{band.first_row, band.first_row + band.rows - 1};
  for (; spots.dealt < spots.listed.size() && spots.listed[spots.dealt].row <= rows.hi; ++spots.dealt) {
    out.push_back(spots.listed[spots.dealt]);
    out.back().row -= rows.lo;
  }
  if (spots.ends == nullptr || !(spots.ends->last_row || spots.ends->last_col)) return;
  const auto add_line = [&](Cell one_end, Cell other_end) {
    if (!box_.contains(one_end)) return;
    const Box line = Box::between(layout_.frame.to_frame(one_end), layout_.frame.to_frame(other_end));
    const Span part = overlap(rows, line.span(0));
    for_each_cell({{part.lo, line.lo.col}, {part.hi, line.hi.col}}, [&](Cell cell) {
      out.push_back({cell.row - rows.lo, cell.col});
    });
  };
  const Cell last = board_.stream ? box_.hi : board_.box.hi;
  if (spots.ends->last_row) add_line({last.row, box_.lo.col}, {last.row, box_.hi.col});
  if (spots.ends->last_col) add_line({box_.lo.row, last.col}, {box_.hi.row, last.col});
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
    if (next_row_ > 0) context_.report(static_cast<double>(next_row_) / layout_.rows);
    band.rows = std::min(height_, layout_.frame.rows() - next_row_);
    finished_ = next_row_ + band.rows == layout_.frame.rows();
  }
  next_row_ += band.rows;
  deal(origins_, band, band.origins);
  deal(goals_, band, band.goals);
  if (board_.stream) deal_marks(band);
  return true;
}

}  // namespace wc::sweep
