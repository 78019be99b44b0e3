#include "engines/sampling/onward_rows.hpp"

namespace wc::sampling {
namespace {

// With the allocator's header. A number that shrinks keeps its memory.
double bytes_held(const std::vector<Integer>& row) {
  double bytes = 0;
  for (const Integer& count : row) {
    const int limbs = count.get_mpz_t()->_mp_alloc;
    bytes += limbs == 0 ? 0 : 8.0 * limbs + 24;
  }
  return bytes;
}

}  // namespace

OnwardRows::OnwardRows(const RowPass& pass, int64_t block_rows,
                       const std::function<void(Cell, const Integer&)>& at_start, Context& context)
    : pass_(pass), block_rows_(block_rows) {
  const double bare_row = static_cast<double>(pass.cols()) * sizeof(Integer) + sizeof(Row);
  charge(bare_row * static_cast<double>(block_rows), context);
  block_.assign(block_rows, Row(pass.cols()));
  checkpoints_.resize((pass.rows() + block_rows - 1) / block_rows);
  Pulse pulse(context);
  for (int64_t r = 0; r < pass.rows(); ++r) {
    for (int64_t back = 1; r % block_rows == 0 && back <= std::min(r, pass.depth()); ++back) {
      charge(bare_row + bytes_held(row(r - back)), context);
      checkpoints_[block_of(r)].push_back(row(r - back));
    }
    loaded_ = block_of(r);
    const double before = bytes_held(row(r));
    count_row(r, pass.cols(), pulse);
    charge(bytes_held(row(r)) - before, context);
    for (int64_t c = 0; c < pass.cols(); ++c) {
      if (at(r, c) != 0 && pass.role(r, c).sink) at_start(pass.cell(r, c), at(r, c));
    }
    // The digits, and so the time of a row, grow with its number.
    const double share = static_cast<double>(r) / static_cast<double>(pass.rows());
    context.report(share * (1 + share) / (blocks() > 1 ? 3 : 2));
  }
  loaded_cols_ = pass.cols();
}

void OnwardRows::charge(double more, Context& context) {
  context.resize(lease_, lease_.bytes() + more, "the counts that number the routes");
}

const OnwardRows::Row& OnwardRows::row(int64_t r) const {
  const int64_t within = r - loaded_ * block_rows_;
  return within >= 0 ? block_[within] : checkpoints_[loaded_][-within - 1];
}

void OnwardRows::count_row(int64_t r, int64_t cols, Pulse& pulse) {
  Row& counts = block_[r % block_rows_];
  std::vector<std::pair<RowPass::Step, const Integer*>> feeders;
  for (const RowPass::Step& step : pass_.steps()) {
    if (step.rows <= r) feeders.emplace_back(step, row(r - step.rows).data());
  }
  const Integer zero;
  for (int64_t c = 0; c < cols; ++c) {
    const RowPass::Role role = pass_.role(r, c);
    Integer& count = counts[c];
    // The first term is not copied, but added to the second.
    const Integer* sum = &zero;
    for (const auto& [step, terms] : feeders) {
      if (!role.fed || !pass_.contains(r, c - step.cols)) continue;
      const Integer& term = terms[c - step.cols];
      if (step.ways == 1 && sum == &zero) {
        sum = &term;
      } else if (step.ways == 1) {
        sum = &(count = *sum + term);
      } else {
        sum = &(count = *sum + term * step.ways);
      }
      pulse(1 + static_cast<int64_t>(mpz_size(term.get_mpz_t()) / 16));
    }
    if (sum != &count) count = *sum;
    if (role.seed) ++count;
  }
}

void OnwardRows::load(int64_t block, int64_t last_col, Context& context) {
  const int64_t cols = pass_.lag() == 0 ? last_col + 1 : pass_.cols();
  if (block == loaded_ && cols <= loaded_cols_) return;
  loaded_ = block;
  loaded_cols_ = 0;
  Pulse pulse(context);
  for (int64_t r = block * block_rows_; r < std::min((block + 1) * block_rows_, pass_.rows()); ++r) {
    pulse(cols);
    count_row(r, cols, pulse);
  }
  loaded_cols_ = cols;
}

}  // namespace wc::sampling
