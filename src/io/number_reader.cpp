// The files that go with a board: its costs, its closed cells and walls, and its spans.
#include <array>

#include "io/binary/npy.hpp"
#include "io/board_reader.hpp"
#include "io/list_rows.hpp"
#include "io/text/number_rows.hpp"

namespace wc::io {
namespace {

// A vector that grows holds its old items beside room for twice as many.
template <class Item>
void append_charged(std::vector<Item>& items, const Item& item, Lease& lease, Context& context) {
  if (items.size() == items.capacity())
    context.resize(lease, 3.0 * sizeof(Item) * static_cast<double>(items.size() + 1), "reading the list");
  items.push_back(item);
}

// The first row may be a judge's `n m`, and the last a row of sums. Which they are shows only at the end.
class ClosedCollector {
 public:
  ClosedCollector(int axes, const ReadOptions& options, const std::optional<Box>& box, Context& context)
      : axes_(axes), options_(options), box_(box), context_(context) {}

  void take(std::span<const int64_t> numbers, const std::function<std::string()>& place) {
    if (sum_place_) check_inside(list_.cells.back(), *sum_place_);
    sum_place_.reset();
    const Cell cell = cell_at(numbers);
    if (numbers.size() > axes_) {
      const Wall wall{cell, cell_at(numbers.subspan(axes_))};
      if (is_outside(wall.a) || is_outside(wall.b))
        check_inside(is_outside(wall.a) ? wall.a : wall.b, place());
      append_charged(list_.walls, wall, walls_lease_, context_);
    } else {
      if (rows_ == 0 && axes_ == 2 && box_ && box_->rows() == cell.row && box_->cols() == cell.row) {
        header_place_ = place();
      } else if (list_.cells.size() >= 2 && box_ && box_->lo.row >= 0 &&
                 sums_ == std::array<Int128, 3>{cell.row, cell.col, cell.z} && cell != Cell{}) {
        sum_place_ = place();
      } else if (is_outside(cell)) {
        check_inside(cell, place());
      }
      for (int axis = 0; axis < 3; ++axis) sums_[axis] += coordinate(cell, axis);
      append_charged(list_.cells, cell, cells_lease_, context_);
    }
    ++rows_;
  }

  ClosedList finish() && {
    if (sum_place_) settle_sums();
    if (header_place_) settle_header();
    const Cell first = int64_t{options_.one_based} * Cell{1, 1, axes_ == 3 ? 1 : 0};
    for (Cell& cell : list_.cells) cell = cell - first;
    for (Wall& wall : list_.walls) wall = {wall.a - first, wall.b - first};
    return std::move(list_);
  }

 private:
  [[nodiscard]] Cell cell_at(std::span<const int64_t> numbers) const {
    return {numbers[0], numbers[1], axes_ == 3 ? numbers[2] : 0};
  }
  [[nodiscard]] bool is_outside(Cell cell) const { return box_ && !box_->contains(cell); }

  void check_inside(Cell cell, const std::string& place, std::string_view advice = {}) const {
    if (!is_outside(cell)) return;
    bad_input("{}: the closed cell {} is outside the board, whose cells run from {} to {}{}", place,
              spell(cell, axes_), spell(box_->lo, axes_), spell(box_->hi, axes_), advice);
  }

  // Three cells of a small board often add up by chance.
  void settle_sums() const {
    check_inside(list_.cells.back(), *sum_place_,
                 "; it holds the sums of the rows above, so if it is their total, remove it");
    if (list_.cells.size() > 3)
      context_.warn(
          *sum_place_ +
          ": this row holds the sums of those above, and is read as a cell; if it is their total, remove it");
  }

  void settle_header() {
    const Cell first = list_.cells[0];
    const bool counts_the_rest = first.col == rows_ - 1;
    const bool is_judges = named_format(options_) == InputFormat::judge;
    if (counts_the_rest && is_judges) {
      context_.inform(*header_place_ + ": skipped as the board's side and the number of cells");
      list_.cells.erase(list_.cells.begin());
      return;
    }
    constexpr std::string_view kAdvice =
        "; if it is the board's side and the number of cells below, add --input-format judge";
    check_inside(first, *header_place_, counts_the_rest ? kAdvice : "");
    if (counts_the_rest) {
      context_.warn(
          fmt::format("{}: {} {} is read as a cell{}", *header_place_, first.row, first.col, kAdvice));
    } else if (is_judges) {
      context_.warn(fmt::format("{}: {} {} is read as a cell, because the rows below it number {}",
                                *header_place_, first.row, first.col, rows_ - 1));
    }
  }

  int axes_;
  const ReadOptions& options_;
  const std::optional<Box>& box_;
  Context& context_;
  ClosedList list_;
  int64_t rows_ = 0;
  std::array<Int128, 3> sums_{};
  std::optional<std::string> header_place_;
  /// Set while the last row holds the sums of those before it.
  std::optional<std::string> sum_place_;
  Lease cells_lease_;
  Lease walls_lease_;
};

}  // namespace

Costs read_costs(const Source& source, const ReadOptions& options, Context& context, const Box& board) {
  Input input(source, context);
  if (looks_like_npy(input.peek(8))) return costs_from_array(read_npy(input), input.name(), context);
  const Purpose purpose{context, Purpose::costs, named_format_of_tables(options),
                        nullptr, board.rows(),   board.cols()};
  input.decode_text();
  return Costs(read_number_table(input, purpose));
}

ClosedList read_closed(const Source& source, int axes, const ReadOptions& options, Context& context,
                       const std::optional<Box>& box) {
  ListForm form{{"row rows r i", "col cols column columns c j", "z"},
                axes == 3 ? "row, col and z" : "row and col",
                true};
  form.columns.resize(axes);
  ClosedCollector collector(axes, options, box, context);
  read_list_rows(source, form, options, context, std::bind_front(&ClosedCollector::take, &collector));
  return std::move(collector).finish();
}

std::vector<Span> read_spans(const Source& source, const ReadOptions& options, Context& context) {
  const int64_t least = options.one_based ? 1 : 0;
  const ListForm form{{"lo low left first from start min l", "hi high right last to end max r"}, "lo and hi"};
  std::vector<Span> spans;
  Lease lease;
  read_list_rows(source, form, options, context, [&](std::span<const int64_t> span, const auto& place) {
    if (span[0] < least || span[0] > span[1] || span[1] - least >= kFar)
      bad_input("{}: {} to {} is not a span of columns; give lo and hi with {} <= lo <= hi < 10^18", place(),
                span[0], span[1], least);
    append_charged(spans, {span[0] - least, span[1] - least}, lease, context);
  });
  if (spans.empty()) bad_input("{} is empty of spans; give a line 'lo hi' for each row", source.name);
  return spans;
}

}  // namespace wc::io
