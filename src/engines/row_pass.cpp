#include "engines/row_pass.hpp"

#include "engines/general/automaton.hpp"
#include "model/reach.hpp"

namespace wc {

RowPass::RowPass(const Question& question, const Box& reach, Cell down, Cell across)
    : question_(&question),
      reach_(reach),
      down_(down),
      across_(across),
      origin_{(down + across).row > 0 ? reach.lo.row : reach.hi.row,
              (down + across).col > 0 ? reach.lo.col : reach.hi.col},
      rows_(down.row != 0 ? reach.rows() : reach.cols()),
      cols_(down.row != 0 ? reach.cols() : reach.rows()) {}

void RowPass::add_step(int64_t from_layer, int64_t to_layer, Cell offset, uint64_t ways) {
  const Step step{offset.row, offset.col * width_ + to_layer - from_layer, ways, steps_.size()};
  steps_.push_back(step);
  layers_[from_layer].from.push_back(step);
  layers_[to_layer].to.push_back(step);
  depth_ = std::max(depth_, step.rows);
  lag_ = std::max(lag_, -step.cols);
}

bool RowPass::take_steps() {
  const auto offset_of = [&](const Move& move) { return turned(is_backward() ? -move.step : move.step); };
  const auto fits = [&](Cell offset) { return std::abs(offset.row) < rows_ && std::abs(offset.col) < cols_; };
  for (const Move& move : question_->moves) {
    if (!fits(offset_of(move))) continue;
    if (offset_of(move) < Cell{}) return false;
    width_ += move.ray ? 1 : 0;
  }
  if (cols_ > 4 * kFar / width_) return false;
  layers_.resize(width_);
  int64_t ray = 0;
  for (const Move& move : question_->moves) {
    const Cell offset = offset_of(move);
    if (!fits(offset)) continue;
    add_step(move.ray ? ++ray : 0, 0, offset, move.ways);
    if (!move.ray) continue;
    add_step(0, ray, {}, 1);
    add_step(ray, ray, offset, 1);
  }
  cols_ *= width_;
  return true;
}

std::optional<RowPass> RowPass::of(const Question& question) {
  if (!question.heading || question.board.axes != 2 || question.moves.has_guards()) return {};
  const Box reach = reach_of(question);
  if (reach.empty()) return {};
  const auto cells_kept = [](const RowPass& pass) { return Int128{pass.depth_ + 1} * pass.cols_; };
  std::optional<RowPass> best;
  for (const Cell down : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
    for (const int64_t sign : {1, -1}) {
      RowPass pass(question, reach, down, sign * Cell{down.col, down.row});
      if (pass.take_steps() && (!best || cells_kept(pass) < cells_kept(*best))) best = std::move(pass);
    }
  }
  return best;
}

RowPass::Role RowPass::role(int64_t r, int64_t c) const {
  const Question& question = *question_;
  const Cell here = cell(r, c);
  if (!question.board.is_open(here)) return {};
  if (!stands(c)) return {.fed = true, .feeds = true};
  const bool start = question.start.contains(here, question.board.box);
  const bool end = question.end.contains(here, question.board.box);
  const bool leads_on = !(end && question.rules.stop_at_end);
  if (is_backward())
    return {.seed = end, .fed = leads_on, .feeds = true, .sink = start || question.task == Task::departures};
  const bool sink = question.task == Task::series_along ? general::term_along(question, here).has_value()
                                                        : end || question.task == Task::arrivals;
  return {.seed = start, .fed = true, .feeds = leads_on, .sink = sink};
}

int64_t RowPass::slot(int64_t r, int64_t c) const {
  if (question_->task == Task::series_along) return *general::term_along(*question_, cell(r, c));
  return is_atlas(question_->task) ? question_->window.index(cell(r, c)) : 0;
}

}  // namespace wc
