// One pass from the ends counts the routes on from each cell, and keeps only the rows between blocks. A batch
// of routes then walks from the starts together, and each block is counted again as the batch comes to it.
#include "engines/sampling/checkpoints.hpp"

#include <cmath>

#include "engines/general/general.hpp"
#include "engines/general/survey.hpp"
#include "engines/routes/selection.hpp"
#include "engines/sampling/onward_rows.hpp"

namespace wc::sampling {
namespace {

// A table this small is kept whole, and a batch of routes may take as much. Each is at most this share of the
// cap.
constexpr double kRoomyBytes = 192 << 20;
constexpr double kRoomyShare = 0.2;
// Rows are counted more often to stay under this, so that with a batch all fits a gigabyte.
constexpr double kModestBytes = 700 << 20;
constexpr double kRowsShare = 0.7;
constexpr double kSecondsPerCell = 30e-9;
constexpr double kSecondsPerLimb = 0.5e-9;

struct Layout {
  Strides strides;
  double bytes_per_count = 0;
  double bytes_per_route = 0;
  int64_t batch = 1;
};

// The fewest strides that hold at most `most_rows` rows. If there are none, those that hold the fewest.
Strides strides_within(const RowPass& pass, double most_rows) {
  const int64_t depth = std::max<int64_t>(pass.depth(), 1);
  Strides best{pass.rows()};
  for (size_t levels = 1; OnwardRows::most_rows(pass, best) > most_rows; ++levels) {
    const double root = std::pow(static_cast<double>(pass.rows()) / static_cast<double>(depth),
                                 1 / static_cast<double>(levels + 1));
    const auto ratio = static_cast<int64_t>(std::ceil(root));
    Strides strides{ratio * depth};
    while (strides.size() < levels && strides.back() < pass.rows() / ratio)
      strides.push_back(strides.back() * ratio);
    if (OnwardRows::most_rows(pass, strides) < OnwardRows::most_rows(pass, best)) best = strides;
    if (ratio <= 2) break;
  }
  return best;
}

Layout layout_of(const Question& question, const RowPass& pass, const Context& context) {
  Layout layout{.strides = {pass.rows()}};
  layout.bytes_per_count = general::most_bits(question, pass.reach()) / 8 + 64;
  const double steps = general::most_moves(question, pass.reach()) * (question.moves.has_rays() ? 2 : 1);
  layout.bytes_per_route = 4 * steps + 2 * layout.bytes_per_count + 128;
  const double whole = pass.nodes() * layout.bytes_per_count;
  if (!context.eager() && whole <= kRoomyBytes && context.fits(whole / kRoomyShare)) return layout;
  const double cap = context.eager() ? 0 : context.memory_cap();
  const double bytes_per_row = static_cast<double>(pass.cols()) * layout.bytes_per_count;
  for (const double room : {std::min(kModestBytes, kRowsShare * cap), kRowsShare * cap}) {
    layout.strides =
        strides_within(pass, std::min(room / bytes_per_row, static_cast<double>(pass.rows() - 1)));
    if (OnwardRows::most_rows(pass, layout.strides) * bytes_per_row <= room) break;
  }
  const double room = std::min(kRoomyBytes, kRoomyShare * cap);
  layout.batch = std::clamp<int64_t>(question.selection.sample.value_or(1), 1,
                                     3 + static_cast<int64_t>(room / layout.bytes_per_route));
  return layout;
}

// The routes of a batch, the one that is handed out, and the starts.
double bytes_of_routes(const Question& question, const RowPass& pass, const Layout& layout) {
  return static_cast<double>(layout.batch) * layout.bytes_per_route +
         3.0 * sizeof(Cell) * general::most_moves(question, pass.reach()) +
         static_cast<double>(question.start.cells.size()) * (layout.bytes_per_count + 128);
}

std::vector<Cell> places_of_starts(const Question& question, const RowPass& pass) {
  std::vector<Cell> places;
  for (const Cell start : question.start.cells) {
    if (pass.reach().contains(start)) places.push_back(pass.place(start));
  }
  std::ranges::sort(places);
  return places;
}

class CheckpointRoutes : public routes::RankedRoutes {
 public:
  CheckpointRoutes(Question question, Context& context)
      : question_(std::move(question)),
        pass_(*RowPass::of(question_)),
        layout_(layout_of(question_, pass_, context)),
        lease_(context.reserve(bytes_of_routes(question_, pass_, layout_), "the routes being drawn")),
        onward_(
            pass_, layout_.strides, places_of_starts(question_, pass_),
            [&](Cell place, const Integer& count) {
              starts_.push_back({pass_.cell(place.row, place.col), count});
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
    while (true) {
      // Rows only fall along a route, and the farthest column decides how much of each is counted.
      Cell farthest{-1, -1};
      for (const Walker& walker : walkers_) {
        if (!walker.arrived)
          farthest = {std::max(farthest.row, walker.place.row), std::max(farthest.col, walker.place.col)};
      }
      if (farthest.row < 0) return;
      const int64_t block = onward_.block_of(farthest.row);
      if (layout_.strides[0] < pass_.rows()) onward_.load(block, farthest.col, context);
      for (Walker& walker : walkers_) {
        for (; !walker.arrived && onward_.block_of(walker.place.row) == block; pulse(8)) advance(walker);
      }
    }
  }

  void unrank(Integer /*rank*/, Route& route, Context& /*context*/) override {
    const Walker& walker = walkers_[given_++];
    Cell place = walker.first;
    route.assign(1, pass_.cell(place.row, place.col));
    for (const uint16_t taken : walker.steps) {
      const RowPass::Step& step = pass_.steps()[taken];
      place = place - Cell{step.rows, step.cols};
      if (pass_.stands(place.col)) route.push_back(pass_.cell(place.row, place.col));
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
  static_assert(3 * kMostMoves <= UINT16_MAX);

  void advance(Walker& walker) const {
    walker.arrived = pass_.role(walker.place.row, walker.place.col).seed && --walker.rank < 0;
    if (walker.arrived) return;
    for (const RowPass::Step& step : pass_.steps_to(walker.place.col)) {
      const Cell next = walker.place - Cell{step.rows, step.cols};
      if (!pass_.contains(next.row, next.col) ||
          !routes::enter_or_skip(walker.rank, onward_.at(next.row, next.col), step.ways))
        continue;
      walker.place = next;
      return walker.steps.push_back(static_cast<uint16_t>(step.number));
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
bool fills_its_table(const Question& question, const Box& reach) {
  const auto has = [&](Cell step) { return std::ranges::count(question.moves, step, &Move::step) > 0; };
  const bool squarish = reach.rows() < 2 * reach.cols() && reach.cols() < 2 * reach.rows();
  return !question.board.drawn && !question.board.is_shaped() && question.board.closed.empty() && squarish &&
         has({0, 1}) && has({1, 0});
}

std::optional<Estimate> assess_checkpoints(const Question& question, const Context& context) {
  if (question.task != Task::routes || !routes::needs_ranks(question.selection)) return {};
  if (!question.rules.only(kStopAtEnd) || !question.start.is_listed()) return {};
  // The copies of a ray's move are listed before its longer moves, which a chain of nodes cannot tell.
  if (std::ranges::any_of(question.moves, [](const Move& move) { return move.ray && move.ways > 1; }))
    return {};
  const std::optional<RowPass> pass = RowPass::of(question);
  if (!pass) return {};
  const Layout layout = layout_of(question, *pass, context);
  const double counts = OnwardRows::most_rows(*pass, layout.strides) * static_cast<double>(pass->cols());
  const double batches = std::ceil(static_cast<double>(question.selection.sample.value_or(1)) /
                                   static_cast<double>(layout.batch));
  const double passes =
      layout.strides[0] < pass->rows() ? 1 + batches * static_cast<double>(layout.strides.size()) / 2 : 1;
  const double per_cell = kSecondsPerCell + layout.bytes_per_count / 16 *
                                                static_cast<double>(question.moves.size()) * kSecondsPerLimb;
  const double least_digits =
      fills_its_table(question, pass->reach()) ? static_cast<double>(pass->reach().cols()) / 32 : 0;
  const double fixed =
      static_cast<double>(pass->rows()) * OnwardRows::kBytesPerRow + bytes_of_routes(question, *pass, layout);
  // However often it counts the rows, it is preferred to an engine that keeps them all.
  const double seconds =
      std::min(1e-6 + passes * pass->nodes() * per_cell, 0.9 * general::estimate_states(question).seconds);
  return Estimate{.seconds = seconds,
                  .bytes = fixed + (counts + static_cast<double>(pass->cols())) * layout.bytes_per_count +
                           pass->bytes() + 2 * general::bytes_of_copy(question),
                  .least_bytes = fixed + counts * (sizeof(Integer) + least_digits)};
}

}  // namespace

const Engine kCheckpoints{
    .name = "checkpoints",
    .scope =
        "routes --nth and --sample from listed starts, with moves that only go forward and no other rule",
    .idea =
        "It counts the routes on from each cell, keeps a few rows, and counts the others again as a batch of "
        "routes walks through them. Each step skips the routes that come before the one wanted.",
    .assess = assess_checkpoints,
    .run = [](const Question& question, Context& context) {
      return Answer{.routes = routes::select(std::make_shared<CheckpointRoutes>(question, context),
                                             question.selection)};
    }};

}  // namespace wc::sampling
