#include "io/read_ahead.hpp"

#include <algorithm>
#include <cmath>

namespace wc::io {
namespace {

// A board this small costs nothing to hold, and every engine can take it as it is.
constexpr double kLargestDrawnBytes = 4 << 20;
constexpr int64_t kFirstRows = 8;
constexpr int64_t kEagerRows = 3;

class ReplayedStream : public RowStream {
 public:
  ReplayedStream(BitGrid top, Marks marks, Lease lease, std::shared_ptr<RowStream> rest)
      : top_(std::move(top)), marks_(std::move(marks)), lease_(std::move(lease)), rest_(std::move(rest)) {}

  [[nodiscard]] int64_t cols() const override { return rest_->cols(); }
  [[nodiscard]] std::optional<int64_t> rows() const override { return rest_->rows(); }
  [[nodiscard]] double share_read() const override { return rest_->share_read(); }
  [[nodiscard]] bool is_in_digits() const override { return rest_->is_in_digits(); }

  int64_t read(BitGrid& band, int64_t first, int64_t count, Marks& marks) override {
    const int64_t replayed = std::min(count, top_.rows() - passed_);
    if (replayed > 0) {
      std::copy_n(top_.row(passed_), replayed * top_.stride(), band.row(first));
      replay(marks_.starts, replayed, marks.starts);
      replay(marks_.ends, replayed, marks.ends);
      passed_ += replayed;
    }
    return replayed + (replayed < count ? rest_->read(band, first + replayed, count - replayed, marks) : 0);
  }

 private:
  void replay(const std::vector<Cell>& held, int64_t rows, std::vector<Cell>& to) const {
    to.insert(to.end(), std::lower_bound(held.begin(), held.end(), Cell{passed_, 0}),
              std::lower_bound(held.begin(), held.end(), Cell{passed_ + rows, 0}));
  }

  BitGrid top_;
  Marks marks_;
  Lease lease_;
  std::shared_ptr<RowStream> rest_;
  int64_t passed_ = 0;
};

}  // namespace

Board read_ahead(std::shared_ptr<RowStream> stream, Streaming streaming, Context& context) {
  const int64_t cols = stream->cols();
  const auto small_rows = static_cast<int64_t>(std::ceil(kLargestDrawnBytes / BitGrid::bytes_for(1, cols)));
  const int64_t most_rows = streaming == Streaming::never ? kFar : context.eager() ? kEagerRows : small_rows;
  if (streaming == Streaming::by_stated_height && *stream->rows() >= most_rows)
    return Board::from_stream(std::move(stream));

  BitGrid grid(0, cols);
  Marks marks;
  Lease lease;
  int64_t rows = 0;
  // One row more than a stated height shows that the stream has ended.
  const int64_t stated =
      stream->rows() ? std::min(*stream->rows() + 1, small_rows) : std::min(kFirstRows, small_rows);
  while (rows == grid.rows()) {
    if (rows == most_rows) {
      context.resize(lease, BitGrid::bytes_for(rows, cols), "reading the board");
      return Board::from_stream(std::make_shared<ReplayedStream>(std::move(grid), std::move(marks),
                                                                 std::move(lease), std::move(stream)));
    }
    const int64_t room = std::min(std::max(2 * rows, stated), most_rows);
    context.resize(lease, BitGrid::bytes_for(rows + room, cols), "reading the board");
    grid.resize_rows(room);
    rows += stream->read(grid, rows, room - rows, marks);
  }
  grid.resize_rows(rows);
  Board board = Board::from_drawing(cols == 0 ? BitGrid() : std::move(grid), std::move(marks));
  board.may_be_inverted = stream->is_in_digits();
  return board;
}

}  // namespace wc::io
