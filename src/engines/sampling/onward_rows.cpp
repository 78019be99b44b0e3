#include "engines/sampling/onward_rows.hpp"

#include <cmath>
#include <utility>

namespace wc::sampling {
namespace {

constexpr std::string_view kRowsOfCounts = "the counts that number the routes";

// With the allocator's header. A number that shrinks keeps its memory.
double bytes_held(const std::vector<Integer>& row) {
  auto bytes = static_cast<int64_t>(row.capacity() * sizeof(Integer));
  for (const Integer& count : row) {
    const int64_t limbs = count.get_mpz_t()->_mp_alloc;
    bytes += limbs == 0 ? 0 : 8 * limbs + 24;
  }
  return static_cast<double>(bytes);
}

}  // namespace

OnwardRows::OnwardRows(const RowPass& pass, Strides strides, const std::vector<Cell>& starts,
                       const std::function<void(Cell, const Integer&)>& at_start, Context& context)
    : pass_(pass),
      strides_(std::move(strides)),
      loaded_(block_of(pass.rows() - 1)),
      lease_(context.reserve(static_cast<double>(pass.rows()) * kBytesPerRow +
                                 static_cast<double>(pass.cols()) * sizeof(Integer),
                             kRowsOfCounts)),
      rows_(pass.rows()) {
  auto start = starts.begin();
  for (int64_t r = 0; r < pass.rows(); ++r) {
    advance_to(r, pass.cols(), context);
    for (; start != starts.end() && start->row == r; ++start) at_start(*start, at(r, start->col));
    // The digits, and so the time of a row, grow with its number.
    const double share = static_cast<double>(r) / static_cast<double>(pass.rows());
    context.report(share * (1 + share) / (loaded_ > 0 ? 2 + static_cast<double>(strides_.size()) : 2));
  }
}

double OnwardRows::most_rows(const RowPass& pass, const Strides& strides) {
  int64_t checkpoints = pass.rows() / strides.back() + 1;
  for (size_t level = 1; level < strides.size(); ++level)
    checkpoints += strides[level] / strides[level - 1] - 1;
  const double rows = static_cast<double>(strides[0]) +
                      static_cast<double>(checkpoints) * static_cast<double>(pass.depth()) + 2;
  return std::min(rows, static_cast<double>(pass.rows()));
}

bool OnwardRows::keeps(int64_t r) const {
  if (block_of(r) == loaded_) return true;
  const int64_t first = loaded_ * strides_[0];
  for (size_t level = 0; level < strides_.size(); ++level) {
    const int64_t checkpoint = (r / strides_[level] + 1) * strides_[level];
    if (checkpoint - r > pass_.depth()) continue;
    if (level + 1 == strides_.size()) return true;
    if (checkpoint <= first && checkpoint / strides_[level + 1] == first / strides_[level + 1]) return true;
  }
  return false;
}

bool OnwardRows::can_resume_at(int64_t r) const {
  return std::none_of(rows_.begin() + std::max<int64_t>(r - pass_.depth(), 0), rows_.begin() + r,
                      [](const Row& row) { return row.empty(); });
}

void OnwardRows::advance_to(int64_t r, int64_t cols, Context& context) {
  if (const int64_t unread = r - pass_.depth() - 1; unread >= 0 && !rows_[unread].empty() && !keeps(unread)) {
    spare_.push_back(std::exchange(rows_[unread], {}));
  }
  if (!rows_[r].empty()) return;
  // It stays among the spare rows until it is whole, so that a caller may go on after an interruption.
  if (spare_.empty()) spare_.emplace_back();
  Row& counts = spare_.back();
  const double before = bytes_held(counts);
  counts.reserve(cols);
  counts.resize(cols);
  count_row(r, counts, context);
  context.resize(lease_, lease_.bytes() + bytes_held(counts) - before, kRowsOfCounts);
  rows_[r] = std::move(counts);
  spare_.pop_back();
  held_.push_back(r);
}

void OnwardRows::count_row(int64_t r, Row& counts, Context& context) const {
  const Integer zero;
  Pulse pulse(context);
  for (int64_t c = 0; c < std::ssize(counts); ++c) {
    const RowPass::Role role = pass_.role(r, c);
    Integer& count = counts[c];
    // The first term is not copied, but added to the second.
    const Integer* sum = &zero;
    for (const RowPass::Step& step : pass_.steps_to(c)) {
      if (!role.fed || !pass_.contains(r - step.rows, c - step.cols)) continue;
      const Integer& term = (step.rows == 0 ? counts : rows_[r - step.rows])[c - step.cols];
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
    pulse();
  }
}

void OnwardRows::load(int64_t block, int64_t last_col, Context& context) {
  const int64_t cols = pass_.cols_feeding(last_col);
  loaded_ = block;
  std::erase_if(held_, [&](int64_t r) {
    if (!rows_[r].empty() && (!keeps(r) || std::ssize(rows_[r]) < cols))
      spare_.push_back(std::exchange(rows_[r], {}));
    return rows_[r].empty();
  });
  const int64_t first = block * strides_[0];
  const int64_t stride =
      *std::ranges::find_if(strides_, [&](int64_t each) { return can_resume_at(first / each * each); });
  for (int64_t r = first / stride * stride; r < std::min(first + strides_[0], pass_.rows()); ++r)
    advance_to(r, cols, context);
}

}  // namespace wc::sampling
