// One pass forward finds the least and the greatest cost of the routes to each cell. One pass back keeps the
// part of that span which a later cell reads. On random costs this leaves about a fifth of the budget.
#include "engines/budget/windows.hpp"

#include "engines/general/survey.hpp"

namespace wc::budget {

Windows::Windows(const Question& question, const RowPass& pass, Context& context)
    : question_(question),
      pass_(pass),
      meaning_(question.rules.total_mod ? Meaning::remainder
               : question.rules.total   ? Meaning::exactly
                                        : Meaning::at_most),
      target_(question.rules.total_mod ? question.rules.remainder : general::cost_limit(question.rules)),
      ceiling_(general::cost_extremes(*question.board.costs).lo < 0 ? 2 * kFar
                                                                    : std::max<int64_t>(target_, 0)),
      roles_(pass.rows() * pass.cols()),
      windows_(roles_.size()) {
  Pulse pulse(context);
  const auto work = static_cast<int64_t>(pass.steps().size()) + 1;
  for (int64_t r = 0; r < pass.rows(); ++r) {
    for (int64_t c = 0; c < pass.cols(); ++c) {
      pulse(work);
      roles_[r * pass.cols() + c] = pass.role(r, c);
      windows_[r * pass.cols() + c] = possible(r, c);
    }
  }
  for (int64_t r = pass.rows(); r-- > 0;) {
    int64_t width = 0;
    for (int64_t c = pass.cols(); c-- > 0;) {
      pulse(work);
      width += narrow(r, c);
    }
    widest_row_ = std::max(widest_row_, width);
  }
}

int64_t Windows::shift(int64_t r, int64_t c) const {
  if (!pass_.stands(c)) return 0;
  const int64_t cost = question_.board.cost(pass_.cell(r, c));
  if (meaning_ != Meaning::remainder) return std::min(cost, ceiling_ + 1);
  const int64_t remainder = cost % *question_.rules.total_mod;
  return remainder < 0 ? remainder + *question_.rules.total_mod : remainder;
}

Span Windows::possible(int64_t r, int64_t c) const {
  Span before = role(r, c).seed ? Span{0, 0} : Span{};
  for (const RowPass::Step& step : pass_.steps_to(c)) {
    const int64_t row = r - step.rows;
    const int64_t col = c - step.cols;
    if (role(r, c).fed && pass_.contains(row, col) && role(row, col).feeds)
      before = hull(before, window(row, col));
  }
  if (before.empty()) return {};
  if (meaning_ == Meaning::remainder) return {0, *question_.rules.total_mod - 1};
  const int64_t cost = shift(r, c);
  return {before.lo + cost, std::min(before.hi + cost, ceiling_)};
}

Span Windows::demand(int64_t r, int64_t c) const {
  Span read;
  if (!role(r, c).feeds) return read;
  for (const RowPass::Step& step : pass_.steps_from(c)) {
    const int64_t row = r + step.rows;
    const int64_t col = c + step.cols;
    if (!pass_.contains(row, col) || !role(row, col).fed || window(row, col).empty()) continue;
    const int64_t cost = shift(row, col);
    read = hull(read, {window(row, col).lo - cost, window(row, col).hi - cost});
  }
  return read;
}

int64_t Windows::narrow(int64_t r, int64_t c) {
  Span& span = windows_[r * pass_.cols() + c];
  if (span.empty() || meaning_ == Meaning::remainder) return span.size();
  const Span read = demand(r, c);
  Span needed = role(r, c).sink ? hull(read, {target_, target_}) : read;
  if (meaning_ == Meaning::at_most && !needed.empty()) needed.lo = std::min(needed.lo, span.hi);
  span = overlap(span, needed);
  return span.empty() ? 0 : hull(span, read).size();
}

}  // namespace wc::budget
