// One pass from the ends counts the routes on from each cell, and keeps only the rows between blocks. A batch
// of routes then walks from the starts together, and each block is counted again as the batch comes to it.
#include "engines/sampling/checkpoints.hpp"

#include <cmath>

#include "engines/general/survey.hpp"
#include "engines/routes/selection.hpp"
#include "engines/sampling/onward_rows.hpp"

namespace wc::sampling {
namespace {

// A table this small is kept whole, and a batch of routes may take as much. Each is at most this share of the
// cap.
constexpr double kRoomyBytes = 192 << 20;
constexpr double kRoomyShare = 0.2;
constexpr double kSecondsPerCell = 30e-9;
constexpr double kSecondsPerLimb = 0.5e-9;

struct Layout {
  int64_t block_rows = 1;
  double rows_kept = 1;
  double bytes_per_count = 0;
  double bytes_per_route = 0;
  int64_t batch = 1;
};

Layout layout_of(const Question& question, const RowPass& pass, const Context& context) {
  Layout layout{.block_rows = pass.rows(), .rows_kept = static_cast<double>(pass.rows())};
  layout.bytes_per_count = general::most_bits(question, pass.reach()) / 8 + 64;
  layout.bytes_per_route = 4 * general::most_moves(question, pass.reach()) + 2 * layout.bytes_per_count + 128;
  const double whole = pass.reach().volume() * layout.bytes_per_count;
  if (!context.eager() && whole <= kRoomyBytes && context.fits(whole / kRoomyShare)) return layout;
  const auto rows = static_cast<double>(pass.rows());
  const auto depth = static_cast<double>(pass.depth());
  const double block_rows = std::clamp(std::ceil(std::sqrt(rows * depth)), 1.0, rows);
  layout.block_rows = static_cast<int64_t>(block_rows);
  layout.rows_kept = block_rows + std::floor(rows / block_rows) * depth;
  const double room = context.eager() ? 0 : std::min(kRoomyBytes, kRoomyShare * context.memory_cap());
  layout.batch = std::clamp<int64_t>(question.selection.sample.value_or(1), 1,
                                     3 + static_cast<int64_t>(room / layout.bytes_per_route));
  return layout;
}

class CheckpointRoutes : public routes::RankedRoutes {
 public:
  CheckpointRoutes(Question question, Context& context)
      : question_(std::move(question)),
        pass_(*RowPass::of(question_)),
        layout_(layout_of(question_, pass_, context)),
        lease_(
            context.reserve(static_cast<double>(layout_.batch) * layout_.bytes_per_route +
                                static_cast<double>(question_.start.cells.size()) * layout_.bytes_per_count,
                            "the routes being drawn")),
        onward_(
            pass_, layout_.block_rows,
            [&](Cell cell, const Integer& count) {
              starts_.push_back({cell, count});
            },
            context) {
    std::ranges::sort(starts_, {}, &Start::cell);
    for (Start& start : starts_) start.routes = total_ += start.routes;
  }

  [[nodiscard]] const Integer& total() const override { return total_; }
  [[nodiscard]] int64_t lookahead() const override { return layout_.batch; }

  void prepare(std::span<const Integer> ranks, Context& context) override {
    walkers_.clear();
    given_ = 0;
    for (const Integer& rank : ranks) {
      const auto start = std::ranges::upper_bound(starts_, rank, {}, &Start::routes);
      const Cell place = pass_.place(start->cell);
      walkers_.push_back(
          {place, place, start == starts_.begin() ? rank : Integer(rank - (start - 1)->routes)});
    }
    Pulse pulse(context);
    for (int64_t block = onward_.blocks(); block-- > 0;) {
      const auto is_here = [&](const Walker& walker) {
        return !walker.arrived && onward_.block_of(walker.place.row) == block;
      };
      int64_t last_col = -1;
      for (const Walker& walker : walkers_)
        last_col = std::max(last_col, is_here(walker) ? walker.place.col : -1);
      if (last_col >= 0) onward_.load(block, last_col, context);
      for (Walker& walker : walkers_) {
        for (; is_here(walker); pulse(8)) advance(walker);
      }
    }
  }

  void unrank(Integer /*rank*/, Route& route, Context& /*context*/) override {
    const Walker& walker = walkers_[given_++];
    Cell place = walker.first;
    route.assign(1, pass_.cell(place.row, place.col));
    for (const uint16_t taken : walker.steps) {
      place = place - Cell{pass_.steps()[taken].rows, pass_.steps()[taken].cols};
      route.push_back(pass_.cell(place.row, place.col));
    }
  }

 private:
  struct Start {
    Cell cell;
    /// From this start and those before it.
    Integer routes;
  };
  struct Walker {
    Cell first;
    Cell place;
    /// Among the routes on from its place.
    Integer rank;
    std::vector<uint16_t> steps{};
    bool arrived = false;
  };
  static_assert(kMostMoves <= UINT16_MAX);

  void advance(Walker& walker) const {
    walker.arrived = pass_.role(walker.place.row, walker.place.col).seed && --walker.rank < 0;
    for (uint16_t taken = 0; !walker.arrived; ++taken) {
      const RowPass::Step& step = pass_.steps()[taken];
      const Cell next = walker.place - Cell{step.rows, step.cols};
      if (!pass_.contains(next.row, next.col) ||
          !routes::enter_or_skip(walker.rank, onward_.at(next.row, next.col), step.ways))
        continue;
      walker.place = next;
      return walker.steps.push_back(taken);
    }
  }

  Question question_;
  RowPass pass_;
  Layout layout_;
  Lease lease_;
  std::vector<Start> starts_;
  OnwardRows onward_;
  Integer total_;
  std::vector<Walker> walkers_;
  size_t given_ = 0;
};

// With nothing closed, unit moves both ways fill the table with counts whose length grows steadily.
bool fills_its_table(const Question& question, const RowPass& pass) {
  const auto has = [&](int64_t rows, int64_t cols) {
    return std::ranges::any_of(
        pass.steps(), [&](const RowPass::Step& step) { return step.rows == rows && step.cols == cols; });
  };
  const bool squarish = pass.rows() < 2 * pass.cols() && pass.cols() < 2 * pass.rows();
  return !question.board.drawn && !question.board.is_shaped() && squarish && has(0, 1) && has(1, 0);
}

std::optional<Estimate> assess_checkpoints(const Question& question, const Context& context) {
  if (question.task != Task::routes || !routes::needs_ranks(question.selection)) return {};
  if (!question.rules.only(kStopAtEnd) || !question.start.is_listed()) return {};
  const std::optional<RowPass> pass = RowPass::of(question);
  if (!pass) return {};
  const Layout layout = layout_of(question, *pass, context);
  const double counts = layout.rows_kept * static_cast<double>(pass->cols());
  const double batches = std::ceil(static_cast<double>(question.selection.sample.value_or(1)) /
                                   static_cast<double>(layout.batch));
  const double passes = layout.block_rows < pass->rows() ? 1 + batches / 2 : 1;
  const double per_cell = kSecondsPerCell + layout.bytes_per_count / 16 *
                                                static_cast<double>(question.moves.size()) * kSecondsPerLimb;
  const double least_digits = fills_its_table(question, *pass) ? static_cast<double>(pass->cols()) / 32 : 0;
  return Estimate{
      .seconds = 1e-6 + passes * pass->reach().volume() * per_cell,
      .bytes = (counts + static_cast<double>(question.start.cells.size())) * layout.bytes_per_count +
               static_cast<double>(layout.batch) * layout.bytes_per_route + 4096,
      .least_bytes = counts * (sizeof(Integer) + least_digits)};
}

}  // namespace

const Engine kCheckpoints{
    .name = "checkpoints",
    .scope =
        "routes --nth and --sample from listed starts, with jumps that only go forward and no other rule",
    .idea =
        "It counts the routes on from each cell, keeps a few rows, and counts the others again as a batch of "
        "routes walks through them. Each step skips the routes that come before the one wanted.",
    .assess = assess_checkpoints,
    .run = [](const Question& question, Context& context) {
      return Answer{.routes = routes::select(std::make_shared<CheckpointRoutes>(question, context),
                                             question.selection)};
    }};

}  // namespace wc::sampling
